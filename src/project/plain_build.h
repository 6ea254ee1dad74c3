// A project built in a mirror for a caller that times its own runs, and waits for each step.
#pragma once

#include "project/analysis.h"
#include "project/mirror/tree.h"

// It must not move once it has been made.
typedef struct {
    // Set by the caller, and borrowed. Only the overlays may change between builds.
    const Config *project;
    const char *name; // of its mirror
    Recipe recipe;
    const char *instrument; // a row of `heddle cc`; or NULL
    const Overlays *overlays;
    const Scratch *scratch;

    Config config;
    Tool tool;
    ToolConfig tool_config;
    Target target;
    Analysis analysis;
    Trial trial;

    const Arguments *launcher; // for job_put_under, if the caller sets it before a run
} PlainBuild;

// Builds what has changed since the last time, in this process or an earlier one.
bool plain_build_make(PlainBuild *build, Failure *failure);
// Undoes the last run, and fills a zeroed job. `run` has the keys for a run, over the recipe's.
// The caller frees the job's two lists, and then calls plain_build_end_run.
bool plain_build_prepare_run(PlainBuild *build, const Recipe *run, JobOptions *job,
                             Failure *failure);
// The failure's log is the run's standard error.
void plain_build_end_run(PlainBuild *build, Ending end, const Limits *limits, Failure *failure);
// The copy of the project's root.
const char *plain_build_root(const PlainBuild *build);
// The files that it was built from.
const Tree *plain_build_tree(const PlainBuild *build);
void plain_build_free(PlainBuild *build);
