// Recognises the notation in tokens, with no parser.
#pragma once

#include "front/token.h"

// The first section's '[', or name of a __sec_ function, from `first` to `last`; or NULL.
const Token *scan_for_section(const Token *first, const Token *last);
// What follows the words `#pragma WORD`, or NULL if the pragma is another.
const char *pragma_after(const Pragma *pragma, const char *word);
// The next `vector` in the attribute that starts at `keyword`, or NULL. `after` is the one before,
// or the keyword.
const Token *attribute_next_vector(const Token *keyword, const Token *after);
