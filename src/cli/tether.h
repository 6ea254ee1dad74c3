// Standard input as a sign that the Heddle which started this one still wants it. It is cut at an
// end of file; or, once a heartbeat has come, after a long silence, since a lost network may never
// end it.
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef struct {
    // Set by the caller.
    void *context;
    void (*on_cut)(void *context);

    bool is_started;
    uv_timer_t timer;
    uint64_t last_beat; // or 0
} Tether;

// It does not keep the loop alive.
void tether_start(Tether *tether, uv_loop_t *loop);
void tether_close(Tether *tether);
