// The workers of a process: the runtime's own threads, and guests.
#pragma once

#include "cilk/worker.h"

enum {
    MOST_RECORDS = 65536
};

// Thieves only read this. Records are reused and never freed, so a stale pointer is harmless.
typedef struct {
    Worker **workers;
    atomic_uint count;
    atomic_bool is_running;
    atomic_bool has_membarrier;
} Pool;

extern Pool pool;

// Makes the calling thread a worker if it is not one, and starts the pool if it is not running.
void pool_enter(void);
// Waits for the runtime's threads to finish what they are running, and ends them.
void pool_stop(void);

// Pairs with the release in record_add, so that this many of `workers` can be read.
static inline unsigned pool_size(void) {
    return atomic_load_explicit(&pool.count, memory_order_acquire);
}
