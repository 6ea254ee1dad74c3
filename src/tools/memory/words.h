// Says what a fault is, and what to try.
#pragma once

#include "tools/memory/faults.h"

// As C, or "the block allocated at x.c:12"; NULL if it is unknown.
const char *fault_variable(const Fault *fault, Arena *arena);
// One line, with no full stop.
const char *fault_message(const Fault *fault, Arena *arena);
// One or two sentences.
const char *fault_fix(const Fault *fault, Arena *arena);
const char *fault_fix_in_fortran(const Fault *fault, Arena *arena);
