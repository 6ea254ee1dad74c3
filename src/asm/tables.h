// The data that goes with added code, in the layout of runtime/profile/counted.h.
#pragma once

#include "asm/strides.h"
#include "base/text.h"

typedef LIST(const Instruction *) Calls;

// Says that the code at a LABEL_PIECE is so many instructions of a block, from one source line.
void tables_add_piece(Text *output, const Listing *listing, const Instruction *first, size_t block,
                      unsigned weight, bool forks, Strides strides);
// Says that control may pass from a block to the one that starts at instruction `target`.
void tables_add_edge(Text *output, size_t block, size_t target);
// All the rest, for the end of the file.
void tables_add(Text *output, const Listing *listing, const Calls *calls, size_t block_count);
