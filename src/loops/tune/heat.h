// A heat is one build of the program, with one candidate in each nest and a timer around it.
#pragma once

#include "loops/tune.h"
#include "project/plain_build.h"

typedef struct {
    LIST(size_t) picks;     // for each contest
    const char *executable; // of sources on the command line
    bool is_out;
} Heat;

typedef struct {
    Tuning *tuning;
    Scratch scratch;
    size_t built;
    const char *folder; // of the last run

    // A project has one mirror, in which each heat's file is built in its turn.
    PlainBuild project;
    Overlays overlays;
} Track;

// Builds it if need be. `seconds` has room for each contest.
bool heat_run(Track *track, Heat *heat, Limits limits, Outputs *outputs, double *seconds,
              Failure *failure);
void track_free(Track *track);
