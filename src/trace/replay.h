// What the parts of the replay share. An event happens at the timeline's `raw`.
#pragma once

#include "trace/timeline.h"

// replay.c, and replay_kernel.c
void replay_event(Timeline *timeline, uint32_t track, const Event *event);
void replay_kernel_event(Timeline *timeline, const Event *event);
void replay_exit(Timeline *timeline, Thread *thread);
void replay_vacate_processors(Timeline *timeline);

// thread.c: intervals and states, which begin and end at the thread's present time.

static inline uint64_t thread_now(const Timeline *timeline, const Thread *thread) {
    return timeline->is_compensated ? thread->clock : timeline->raw;
}

static inline void timeline_add_bar(const Timeline *timeline, BarRow *row, Bar bar) {
    if (!timeline->keeps_no_bars)
        row_add(row, bar);
}

// Whether it waits or is idle, so that only another thread can move it on.
static inline bool thread_is_at_rest(const Thread *thread) {
    return !thread->is_active;
}

void thread_begin(Timeline *timeline, Thread *thread);
void thread_end(Timeline *timeline, Thread *thread);
void thread_open(Timeline *timeline, Thread *thread, Open open);
// Ends the interval at a depth, and those within it move up. `cause` is a thread, or 0.
void thread_close(Timeline *timeline, Thread *thread, size_t depth, uint32_t cause);
// Ends all from a depth inwards.
void thread_close_from(Timeline *timeline, Thread *thread, size_t depth);
// To be called once its standing or its intervals have changed.
void thread_settle(Timeline *timeline, Thread *thread);

// order.c: the clocks. Each of the first three moves a thread up to the present event.

// For an event that no other thread caused.
void order_advance(Timeline *timeline, Thread *thread);
// For one that follows the object's releases. Returns whether it had to wait for them.
bool order_acquire(Timeline *timeline, Thread *thread, const Object *object);
// For one that is another thread's doing.
void order_follow(Timeline *timeline, Thread *thread, double shift, uint64_t clock);
void order_release(const Timeline *timeline, const Thread *thread, Object *object);
// It is valid until the next call.
Object *order_find(Timeline *timeline, const Thread *thread, uint64_t address);
void order_forget_objects(Timeline *timeline);
