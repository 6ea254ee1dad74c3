// Holds an analysis on this machine to its site's caps on runs and disk. That on memory is one of a
// run's limits.
#pragma once

#include "project/analysis.h"
#include "project/turn.h"

typedef struct {
    // Set by the caller.
    Analysis *analysis;
    const bool *is_cancelled;
    void *context;
    void (*on_queued)(void *context, const char *queue); // as for event_from_queue

    // Private.
    Turn turn;
    uv_timer_t gauge;
    bool is_over_disk;
} Warden;

// Waits for a turn, and runs the analysis to its end. The warden must outlast the loop.
void warden_run(Warden *warden, uv_loop_t *loop, Failure *refusal);
