// Recognises the notation in tokens, with no parser.
#pragma once

#include "front/token.h"

// The first section's '[', or name of a __sec_ function, from `first` to `last`; or NULL.
const Token *scan_for_section(const Token *first, const Token *last);
bool scan_has_unreduced_section(const Token *first, const Token *last);
// Whether it begins a vector attribute or an __assume_aligned.
bool scan_is_hint(const Token *token);
// Whether it is the first half of a `::`.
bool scan_is_scope_operator(const Token *token);
// What follows the words `#pragma WORD`, or NULL if the pragma is another.
const char *pragma_after(const Pragma *pragma, const char *word);
// The next `vector` in the attribute that starts at `keyword`, or NULL. `after` is the one before,
// or the keyword.
const Token *attribute_next_vector(const Token *keyword, const Token *after);
