// The lab's words:
//
//     variant   a way to build the program, under a nickname
//     interval  a timed part of it: a loop, a function, a region, or `total`
//     sweep     one request for runs, or one imported file
//     task      a sweep's work for one host, dataset and number of workers (task/task.h)
//     batch     tasks that were sent to a host together, with a folder there for their journals
//     cell      a variant within a task, to which runs belong
//     setup     the facts of a variant as it was built and run
//
// This carries out a sweep. It works in the project's root, which is the current folder.
#pragma once

#include "lab/store/store.h"

#include <uv.h>

typedef struct Lane Lane;

typedef struct {
    // Set by the caller.
    const Config *config;
    Store *store;
    Failure *failure; // the store's
    bool detaches;    // Slurm's jobs are left to run
    void *context;
    void (*on_progress)(void *context, const char *text);
    void (*on_news)(void *context, const char *text);          // a line that is to stay
    void (*on_trouble)(void *context, const Failure *failure); // the sweep goes on

    json_int_t id;
    bool is_stopping;

    // Private.
    Arena arena;
    json_t *request, *plan, *told;
    const char *lock_path;
    int lock;
    uv_loop_t *loop;
    LIST(Lane *) lanes;
} Sweep;

// A request has "variants", "datasets", "workers" and "hosts", and "runs", "budget", "warmups",
// "timeout", "pin", "depth" and "rules". This completes it from the config, and checks its names.
bool request_complete(json_t *request, const Config *config, Failure *failure);
// {"kits", "functions", "project", "commit"} over the request, for a task to read; or NULL.
json_t *plan_make(const json_t *request, const Config *config, Failure *failure);

// Starts a sweep, or takes up an interrupted one of the same request and sources. It takes over
// the request.
bool sweep_begin(Sweep *sweep, json_t *request, bool is_fresh);
// Takes up a sweep; for 0, the last that has something left to do.
bool sweep_reopen(Sweep *sweep, json_int_t id, bool retries);
void sweep_run(Sweep *sweep, uv_loop_t *loop);
// Ends its runs, and cancels its jobs. It can be taken up again.
void sweep_stop(Sweep *sweep);
// Ends a sweep for good, whichever process has it; for 0, the last that is unfinished.
bool sweep_cancel(Sweep *sweep, json_int_t id, uv_loop_t *loop);
// What a command should exit with.
Status sweep_status(const Sweep *sweep);
void sweep_free(Sweep *sweep);

// Whether some process is carrying it out.
bool sweep_is_held(const Store *store, const char *key);
// Takes in the runs that finished on this machine after their sweep was killed.
void sweeps_recover(Store *store);
