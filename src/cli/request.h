// One analysing command, while it runs: here or on a remote host, for a person or for another
// Heddle.
#pragma once

#include "cli/console.h"
#include "cli/options.h"
#include "cli/warden.h"
#include "project/analysis.h"
#include "project/remote/errand.h"

typedef struct {
    const char *command;
    const char *remote_command; // that a remote Heddle is given, if that is another
    Options options;
    Config config;
    Analysis analysis;
    Failure refusal; // why the analysis never started
    Console console;
    Text transcript; // the end of what the build and the program printed, for a report
    Remote remote;
    bool has_told_end; // the remote's last event has been passed on
    bool has_verdict;  // in a last trial that has no tool, whose faults alone count
    int caught;        // the signal that asked us to stop, or 0

    // Private.
    Errand errand;
    Warden warden;
    const SlurmConfig *slurm; // if it is to be a job that we submit
    bool has_told_queue;
    json_t *told; // the faults that were named while the run went on
    bool is_cancelled;
} Request;

// Returns when the analysis has its results, or the refusal is set.
void request_run(Request *call);
void request_free(Request *call);
// Adds the trial that has the verdict, and gives its empty result.
Result *request_add_verdict(Request *call);
// Prints an event, and frees it. It may be NULL.
void request_tell(json_t *event);
