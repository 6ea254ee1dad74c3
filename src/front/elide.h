// The serial elision of text that is already preprocessed, where macros can no longer make it.
#pragma once

#include "base/text.h"

#include <stdbool.h>

// `text` ends in a NUL at `length`. No token changes its line, and few their column.
void elide_keywords(const char *text, size_t length, bool is_cxx, Text *elided);
