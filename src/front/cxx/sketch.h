// As much of a syntax tree as the marks for OpenMP need, for a file of C++.
#pragma once

#include "front/syntax.h"

// Stands in for unit_parse. The root has the user's functions that hold a directive, each with its
// symbol and its body. Within them it knows blocks, loops with their counters, and simple updates.
// Any other statement is SKIPPED, and its children are the statements that were found in it.
void cxx_sketch(Unit *unit, const char *text, size_t length);
