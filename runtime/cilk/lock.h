// Spin locks for short sections. A waiter soon yields, since workers may outnumber processors.
// The acquire in lock_try pairs with the release in lock_drop. On AArch64 neither is a full fence.
#pragma once

#include "cilk/arch.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <sys/syscall.h>

typedef struct {
    atomic_bool held;
} Lock;

static inline void processor_yield(void) {
    system_call(SYS_sched_yield, 0, 0, 0, 0);
}

static inline bool lock_try(Lock *lock) {
    return !atomic_load_explicit(&lock->held, memory_order_relaxed) &&
           !atomic_exchange_explicit(&lock->held, true, memory_order_acquire);
}

static inline void lock_take(Lock *lock) {
    for (unsigned tries = 0; !lock_try(lock); tries++) {
        if (tries < 200)
            processor_pause();
        else
            processor_yield();
    }
}

static inline void lock_drop(Lock *lock) {
    atomic_store_explicit(&lock->held, false, memory_order_release);
}
