// Chooses the stretches of a run that sharing.h looks at, and logs their accesses one by one.
//
// share    Work that a real run would give to one core: a thread's part of a region, a loop or the
//          time between two barriers; a quarter of an outermost cilk_for; a task near the root.
// sample   The next few thousand accesses of a share.
// age      How far into its share a sample begins. Parallel samples of one age stand for what two
//          cores would be doing at the same moment.
#pragma once

#include "race/streams.h"

enum {
    SAMPLE_LENGTH = 1 << 14, // accesses
    SAMPLE_AGES = 8
};

// Of one thread. A zeroed one is in no share.
typedef struct {
    uintptr_t origin; // names the place where its share began
    uint32_t ticks;   // since then
    uint32_t age;
    uint32_t wanted; // accesses that are yet to be logged
    bool is_loop;
} Sampling;

// The running strand is about to learn of others, or to end, so its sample must end first.
void samples_end(void);
// The running strand begins a share, at the place that `origin` stands for.
void samples_begin_share(uintptr_t origin);
// The same for both the running thread and one that it gives work.
void samples_fork(Sampling *other, uintptr_t origin);
// As samples_end and samples_begin_share, but a sample that follows workers' numbers goes on.
void samples_end_task(void);
void samples_begin_task(uintptr_t origin);
// Bracket a change of the running thread.
void samples_suspend(void);
void samples_resume(void);
// The running strand has made some thousands of accesses.
void samples_tick(void);
// The running strand has been told its worker's number.
void samples_note_worker(void);

void samples_log(uintptr_t address, uint64_t action, size_t size);

INLINE void samples_hear(uintptr_t address, uint64_t action, size_t size) {
    if (UNLIKELY(streams.sampling))
        samples_log(address, action, size);
}
