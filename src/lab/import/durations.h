// Times as people write them: 1.5, 1,5 ms, 1.234,5, 2m3.5s and 1:02.5.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A unit's length in seconds; or 0 if that is none.
double unit_named(const char *name, size_t length);
// The decimal mark that a number must have been written with; or 0 if it could be either.
char duration_decimal_mark(const char *text);
// `unit` is 0 unless the text has its own, in which case `amount` is of those.
bool duration_parse(const char *text, char decimal_mark, double *amount, double *unit);
