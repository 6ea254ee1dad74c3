// A process that runs one tool for the engine, and reports to that tool's task.
#pragma once

#include "project/peer.h"
#include "watch/task.h"

typedef struct Worker Worker;

struct Worker {
    // Set by the caller.
    void *context;
    void (*on_news)(Worker *worker);
    // The callee takes over the result. The worker is free for another task once it is dismissed.
    void (*on_end)(Worker *worker, json_t *result);

    Peer *peer;      // NULL once its process has gone
    Task *task;      // NULL if it has been dismissed
    uint64_t digest; // of the files that its result will be about
    bool has_run;    // the build is done, so its mirror is whole

    // Private.
    json_t *end;      // its last event
    double spared_at; // when the files last changed while it was queued; or 0
};

// `option` says where it runs, or is NULL.
void worker_start(Worker *worker, uv_loop_t *loop, Task *task, uint64_t digest, const char *option);
// One that is still queued on this machine has read no file yet, and can take the new ones without
// losing its place. Returns false if it is too late for that.
bool worker_take_files(Worker *worker, uint64_t digest);
// Ends its run, if it has one. The task waits again.
void worker_dismiss(Worker *worker);
