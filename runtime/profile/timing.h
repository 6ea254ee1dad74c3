// Time in foreign code: that which neither counts itself nor has a fixed cost.
#pragma once

#include "profile/profiler.h"

void timing_start(void);
// In nanoseconds. The second leaves out the cost of asking.
uint64_t timing_now(void);
uint64_t timing_since(uint64_t then);
// Both are for the frame on top. `just_returned` is as for calls_unwind.
void timing_begin(Frame *frame);
void timing_end(const Frame *frame, bool just_returned);

// Of the running thread's work, what other tasks and threads may have done.
extern __thread uint64_t timing_arrears;
