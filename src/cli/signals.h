// The signals that ask a command to stop, on a libuv loop.
#pragma once

#include <uv.h>

typedef struct {
    // Set by the caller.
    void *context;
    void (*on_stop)(void *context);

    int caught; // the signal, or 0
    uv_signal_t watchers[3];
} StopSignals;

// They do not keep the loop alive.
void signals_watch(StopSignals *signals, uv_loop_t *loop);
// From now on they have their usual effect.
void signals_release(StopSignals *signals);
void signals_close(StopSignals *signals);
