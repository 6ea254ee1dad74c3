// How fast an innermost loop goes through memory, read from its addresses' arithmetic.
#pragma once

#include "asm/listing.h"

// A stream is a set of neighbouring addresses that all move on by a constant in each iteration.
typedef struct {
    unsigned streams;
    unsigned bytes; // that they pass over in one iteration, together
} Strides;

// For the instructions of a loop with no other in it, in the order in which they run.
Strides strides_on_x86_64(const Instruction *first, const Instruction *end);
