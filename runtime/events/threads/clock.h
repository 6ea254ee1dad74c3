// Turns the program's deadlines into the scheduler's counted time.
#pragma once

#include "events/threads/scheduler.h"

#include <time.h>

// How long the caller means to wait. FOR_EVER if `deadline` is NULL.
Nanoseconds clock_limit(clockid_t clock, const struct timespec *deadline);
// A wait has run out by the count. Makes it true of the real clock too, and returns ETIMEDOUT.
int clock_time_out(clockid_t clock, const struct timespec *deadline);
// Lets the other threads run. Both the count and the real clock move on by at least `time`.
void clock_sleep(Nanoseconds time);

// The listener defines it: the program's call has stored a clock's reading here.
void on_clock_stored(const void *time, size_t size, uintptr_t pc);
