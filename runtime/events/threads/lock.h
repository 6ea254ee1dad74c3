// Locks and barriers for scheduled threads. They tell the listener all that it needs to hear.
#pragma once

#include "events/threads/scheduler.h"

// A lock is any address, and needs no setting up. Returns false if `limit`, which may be 0, passes
// first. A thread that waits for a lock that it holds is in a deadlock.
bool lock_take(const volatile void *lock, bool shared, Nanoseconds limit, uintptr_t pc);
// For the one lock that guards what the program means to be atomic.
void lock_take_as_atomic(const volatile void *lock, uintptr_t pc);
void lock_give(const volatile void *lock);
// The same, but the caller keeps its turn. Returns whether any thread was waiting.
bool lock_drop(const volatile void *lock);
// The caller if it holds the lock, else any thread that does, else NULL.
Thread *lock_holder(const volatile void *lock);
// Whether the caller holds any lock.
bool lock_is_any_held(void);
// The count of the caller's further holds of a recursive lock, which starts at 0; NULL if it has
// none.
unsigned *lock_depth(const volatile void *lock);
// The address is no longer that lock.
void lock_destroy(const volatile void *lock);
// The thread has ended. What it holds stays locked.
void lock_disown(const Thread *thread);

// Starts as zeroes. The addresses of `phases` are beacons.
typedef struct {
    unsigned arrived, round;
    char phases[2];
} Barrier;

// Waits until `count` threads have come. Returns true in the last of them.
bool barrier_wait(Barrier *barrier, unsigned count, uintptr_t pc);
void barrier_destroy(Barrier *barrier);
