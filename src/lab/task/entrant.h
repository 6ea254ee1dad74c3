// A variant within a task: its builds, and its runs.
#pragma once

#include "lab/statistics.h"
#include "project/outputs.h"
#include "project/plain_build.h"

// What a task's entrants share.
typedef struct {
    const Config *config;
    const json_t *plan;
    const Dataset *dataset;
    unsigned workers; // or 0, for all cores

    const char *pinning;
    char *private_folder;
    Scratch scratch;
    OutputRules rules;
    json_t *machine;
} Track;

// The caller sets the first four members, and closes it whatever this returns. (track.c)
bool track_open(Track *track, Failure *failure);
// Never 0.
unsigned track_workers(const Track *track);
void track_close(Track *track);

typedef struct {
    const Track *track;
    const Variant *variant;
    const json_t *kit;

    Arena arena;
    Overlays overlays;
    PlainBuild *build;
    const char *notes;   // the folder of cc/notes.h
    const char *rules;   // which sensors it has
    Arguments too_short; // the intervals that it is built without
    json_t *run_facts;   // "command", "environment" and "pinning", from its first run
    const char *setup;   // the key of its record, once that has been sent
    Times times;
    json_t *reached; // the timings of its first run
    bool is_out;     // it has failed, or was wrong
} Entrant;

typedef struct {
    Failure failure;
    RunCost cost;
    double started, others; // the time of day; and the cores that other programs kept busy
    Outputs outputs;
    const char *folder; // that it ran in
    json_t *timings;    // as in timers.h
} Outcome;

// Builds it, or builds it again without the intervals that are too short.
bool entrant_build(Entrant *entrant, Failure *failure);
Outcome entrant_run(Entrant *entrant);
// Returns whether the run found more intervals that are too short.
bool entrant_note_short(Entrant *entrant, const Outcome *outcome);
void entrant_free(Entrant *entrant);
void outcome_free(Outcome *outcome);
