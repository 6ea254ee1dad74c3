// Finds where each line of a text went when the text was edited. The cost is n log n at worst.
#pragma once

#include "lsp/lines.h"

typedef enum {
    LINE_GONE,
    LINE_EDITED,
    LINE_SAME,
} Fate;

typedef struct {
    Fate fate;
    size_t line; // in the new text; for a line that is gone, the one that closed the gap
} Move;

// One move for each line of `before`. The caller frees them.
Move *diff_lines(const Lines *before, const Lines *after);

// Where `span`, which is within `line` of `before`, is after that line's move.
Span diff_follow(const Lines *before, const Lines *after, size_t line, Move move, Span span);
