// What a target's Fortran sources need: flags, and an order in which modules precede their users.
#pragma once

#include "base/arguments.h"

#include <stdbool.h>

typedef struct {
    bool any, openmp, mpi;
} FortranSurvey;

// Moves the Fortran sources of `words` among their own places, no more than it must.
FortranSurvey target_order_fortran(Arguments *words);
// Whether other sources may have to wait for this one.
bool target_defines_module(const char *source, const Arguments *flags);
