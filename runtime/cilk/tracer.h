// Tells the tracer of each steal and what follows from it, if this program is being traced.
#pragma once

#include "cilk/loop.h"
#include "trace/cilk.h"

#pragma weak __heddle_trace_cilk
#pragma weak __heddle_trace_mute

// `at` is where the region's continuation stands, or NULL.
static inline void tracer_tell(Op op, const Region *region, const Context *at, int victim) {
    if (__heddle_trace_cilk)
        __heddle_trace_cilk(op, region, at ? loop_users_site(at) : NULL, at ? at->sp : NULL,
                            victim);
}

static inline void tracer_mute(bool is_muted) {
    if (__heddle_trace_mute)
        __heddle_trace_mute(is_muted);
}
