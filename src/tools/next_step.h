// The line that ends a report, and leads to the next tool:
//
//     next: to measure the speed-up, run: heddle scale sort.c -- 1000
#pragma once

#include "base/arguments.h"

#include <stdbool.h>

// `purpose` follows "to". `words` follow "heddle", and are quoted for a shell.
void next_step_format(Text *text, const char *purpose, const Arguments *words, bool color);
