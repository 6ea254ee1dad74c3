// Marks where each pass of a window's loop begins, for runtime/window.
#pragma once

#include "front/front.h"

typedef enum {
    PASSES_ABSENT, // the file has no such loop
    PASSES_MARKED,
    PASSES_REFUSED, // `diagnostics` says why
} PassesStatus;

// `window` is a name of front/outline.h's, or FILE:LINE. `text` is preprocessed C, and ends in a
// NUL at `length`. No token changes its line.
PassesStatus passes_mark(const char *text, size_t length, Dialect dialect, const char *window,
                         Text *marked, Diagnostics *diagnostics);
