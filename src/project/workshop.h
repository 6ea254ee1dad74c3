// Where and how an analysis builds and runs its program. A trial's failure says why one of these
// returns false. Strings in a job's options live in the analysis's arena.
#pragma once

#include "project/analysis.h"

struct Workshop {
    bool (*prepare_build)(Trial *trial, JobOptions *job);
    bool (*prepare_run)(Trial *trial, JobOptions *job);
    // Both put a bad ending into words, in the trial's failure.
    void (*end_build)(Trial *trial, Ending end, const Limits *limits);
    void (*end_run)(Trial *trial, Ending end);
    // Has the tool read its records.
    void (*read)(Trial *trial, ToolRun *run);
    void (*close)(Trial *trial);
};

// For sources on the command line: builds in a private folder, and runs in the current one.
extern const Workshop loose_workshop;
// For a project: builds and runs in the tool's mirror.
extern const Workshop mirror_workshop;

// Adds the programs that a project's build has made, as paths from the folder of the run.
void mirror_add_programs(Trial *trial, Arena *arena, Arguments *programs);

Limits trial_build_limits(const Trial *trial);
// The row of `heddle cc` for the build that a trial now wants; NULL for a plain one.
const char *trial_instrument(const Trial *trial);
