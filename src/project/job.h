// A command that runs on a libuv loop, under limits. When a job ends, so has every process that it
// started.
#pragma once

#include "base/arguments.h"
#include "project/limits.h"
#include "project/scratch.h"

#include <uv.h>

typedef struct Job Job;

typedef enum {
    STREAM_OUTPUT,
    STREAM_ERRORS,
} Stream;

// The words need last only until job_start returns.
typedef struct {
    const char *file;
    Arguments arguments;   // the first is the name that the command sees as its own
    Arguments environment; // NAME=VALUE, over our own; of two, the later holds
    bool owns_environment; // ours is left out
    const char *folder;    // to run in; NULL: ours
    const int *lock;       // a descriptor to keep open until all its processes have ended; or NULL
    int input;             // a descriptor; -1 for none
    const char *spool;     // if not NULL, the input is replayed through this file
    const Scratch *scratch;
    Limits limits;

    void *context;
    void (*on_output)(void *context, Stream stream, const char *bytes, size_t length);
    // Called once, from the loop, even if the command could not start. The job is gone by then.
    void (*on_end)(void *context, Ending end);
} JobOptions;

// Has a command of Heddle's own start the job's, whose file and arguments follow `words`.
void job_put_under(JobOptions *options, const Arguments *words);

Job *job_start(uv_loop_t *loop, const JobOptions *options);
// Sends SIGTERM, and soon SIGKILL.
void job_cancel(Job *job);

// Runs it to its end, on a loop of its own, and gathers what it prints. Its callbacks are not used.
Ending job_run(JobOptions options, Text *output, Text *errors);
