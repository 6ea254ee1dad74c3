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
// The case that is running; NULL if the project has no targets.
const Case *trial_case(const Trial *trial);
// That case's, or the project's or the command's.
RunWindow trial_window(const Trial *trial);

// For analysis.c, in cases.c.

// Chooses the cases, by the analysis's names and the kind of tool.
bool cases_choose(Trial *trial, Failure *failure);
// "solver", or "solver on small".
const char *case_name(const Case *each, Arena *arena);
// Notes that the faults which are new in its result came from the running case.
void cases_note_origins(Trial *trial);
// Adds those to the trial's result, and names the case that failed or that stands for the others.
void cases_explain(Trial *trial);

// In runs.c.

// Runs the trial's program as often as its cases and its tool ask, and then the next trial's.
void trial_run(Trial *trial);
// For a tool that asks to run the program as it is built for no tool. (analysis.c)
void trial_build_plainly(Trial *trial);
void analysis_finish(Analysis *analysis);
