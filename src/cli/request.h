// One analysing command, while it runs: here or on a remote host, for a person or for another
// Heddle.
#pragma once

#include "cli/console.h"
#include "cli/options.h"
#include "project/analysis.h"
#include "project/remote/errand.h"

typedef struct {
    const char *command;
    Options options;
    Config config;
    Analysis analysis;
    Failure refusal; // why the analysis never started
    Console console;
    Text transcript; // the end of what the build and the program printed, for a report
    Remote remote;
    bool has_told_end; // the remote's last event has been passed on
    int caught;        // the signal that asked us to stop, or 0

    // Private.
    Errand errand;
    bool is_cancelled;
} Request;

// Returns when the analysis has its results, or the refusal is set.
void request_run(Request *call);
void request_free(Request *call);
// Prints an event, and frees it. It may be NULL.
void request_tell(json_t *event);
