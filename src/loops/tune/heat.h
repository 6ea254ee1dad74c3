// A heat is one build of the program, with one candidate in each nest and a timer around it.
#pragma once

#include "loops/tune.h"

typedef struct {
    LIST(size_t) picks; // for each contest
    const char *executable;
    bool is_out;
} Heat;

typedef struct {
    Tuning *tuning;
    Scratch scratch;
    size_t built;
} Track;

bool heat_build(Track *track, Heat *heat, Failure *failure);
// `seconds` has room for each contest.
bool heat_run(Track *track, const Heat *heat, Limits limits, Outputs *outputs, double *seconds,
              Failure *failure);
