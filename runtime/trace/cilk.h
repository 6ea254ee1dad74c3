// What the Cilk scheduler tells the tracer, if that has been loaded. It does so only when work is
// stolen, so any program that Heddle has built can be traced, and a spawn costs no more.
#pragma once

#include "trace/vocabulary.h"

#include <stdbool.h>

__attribute__((visibility("default"))) void
__heddle_trace_cilk(Op op, const void *region, const void *site, const void *sp, int victim);
// Around the scheduler's own use of pthreads, which begins with the first spawn.
__attribute__((visibility("default"))) void __heddle_trace_mute(bool is_muted);
