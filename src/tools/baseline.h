// The faults that a project has accepted for now. Each line of a fault has a mark, which holds no
// line number and so survives edits elsewhere: {"kind", "variable", "function", "code", "file"}.
// The file is only for readers, so that a function may move. A fault is old if all its marks are.
// Equal lines of a function cannot be told apart, so a mark counts them, as "copies", and one more
// makes them all new.
#pragma once

#include "tools/suppress.h"

#define BASELINE_FILE "heddle-baseline.json"

// Adds the suspect's marks to the judge's result, and returns whether it is old.
bool baseline_mark(Judge *judge, const Suspect *suspect);
// Gives a baseline for Suppressions, an object whose values are the marks; or NULL, with the error
// set.
json_t *baseline_parse(const Text *text, json_error_t *error);
// Adds those of a baseline, which may be NULL, that the list lacks. Returns their number.
size_t baseline_add_missing(json_t *marks, json_t *baseline);
// A line for each distinct mark, in order, so that two versions compare and merge well. Returns
// their number.
size_t baseline_format(json_t *marks, Text *text);
