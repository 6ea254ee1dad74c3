// Decides which tool runs when. Those that answer each save run one at a time, so that each has the
// machine. The others, which a save does not cancel, take turns beside them.
#pragma once

#include "watch/link.h"
#include "watch/watcher.h"
#include "watch/worker.h"

typedef enum {
    FOR_SAVES,
    FOR_SNAPSHOTS,
    WORKERS,
} WorkerRole;

typedef struct {
    // Set by the caller.
    Board *board;
    Watcher *watcher;
    void *context;
    void (*on_work)(void *context); // a run has been called for, or has ended
    bool is_local;

    Link link;
    json_t *asked; // the tools that a face has asked for, as keys, though they are not enabled

    // Private.
    LIST(Task *) tasks;
    Worker workers[WORKERS];
    Failure problem;   // besides the watcher's
    uint64_t settings; // the watcher's, as last followed
    bool is_paused, is_closed;
    unsigned interruptions; // by files that are no part of the program, since all was last done
    json_t *restless;       // such a file, once there have been many; or NULL
    uv_timer_t settle, console;
} Scheduler;

void scheduler_open(Scheduler *scheduler, uv_loop_t *loop);
void scheduler_close(Scheduler *scheduler);

// Starts afresh, and runs only the tools that have no result for these files.
void scheduler_begin(Scheduler *scheduler);
// Takes a Scheduler.
void scheduler_follow_save(void *context);
// These two run even during a pause. The first leaves out the tools that run only by hand.
void scheduler_run_again(Scheduler *scheduler);
void scheduler_run_once(Scheduler *scheduler, const char *name);
// A pause ends every run. Those that a save started begin again after it.
void scheduler_pause(Scheduler *scheduler, bool is_paused);
// Whether a tool runs, or will without a save or a request.
bool scheduler_has_work(const Scheduler *scheduler);
// Brings the board up to date.
void scheduler_show(Scheduler *scheduler);
