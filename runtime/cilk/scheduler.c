#include "cilk/scheduler.h"

#include "cilk/deque.h"
#include "cilk/pool.h"
#include "cilk/region.h"
#include "cilk/sleep.h"

#include <time.h>

enum {
    // Waking a sleeper takes tens of microseconds, so short serial phases are spun through.
    SEARCH_NANOSECONDS = 300 * 1000,
    TRIES_PER_ROUND = 32,
    PAUSES_PER_TRY = 8,
};

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

// Returns only if there was nothing to steal.
static void try_steal(Worker *thief, Worker *victim) {
    if (!RELAXED_LOAD(&victim->is_busy) || !lock_try(&victim->lock))
        return;
    Slot *slot = sleep_could_help(thief, victim) ? deque_steal(victim) : NULL;
    if (!slot) {
        lock_drop(&victim->lock);
        return;
    }
    Strand strand = region_steal(thief, victim, slot);
    bool has_more = deque_has_work(victim);
    lock_drop(&victim->lock);
    if (has_more)
        sleep_wake_thief(thief, strand.root);
    region_run_stolen(thief, strand);
}

// Returns unless the worker is wanted for something other than stealing.
static void answer_summons(Worker *worker) {
    // Pairs with the store in region_finish_part.
    Region *finished = atomic_load_explicit(&worker->finished_root, memory_order_acquire);
    if (finished) {
        RELAXED_STORE(&worker->finished_root, NULL);
        region_run_synced(worker, finished);
    }
    if (!worker->is_guest && !RELAXED_LOAD(&pool.is_running))
        context_resume(&worker->exit);
}

static Worker *choose_victim(Worker *thief) {
    unsigned count = pool_size();
    unsigned at = worker_random_below(thief, count - 1);
    return pool.workers[pool.workers[at] == thief ? count - 1 : at];
}

static void search_round(Worker *worker) {
    for (int tries = 0; tries < TRIES_PER_ROUND; tries++) {
        answer_summons(worker);
        try_steal(worker, choose_victim(worker));
        for (int i = 0; i < PAUSES_PER_TRY; i++)
            processor_pause();
    }
}

void scheduler_find_work(Worker *worker) {
    RELAXED_STORE(&worker->is_busy, false);
    for (;;) {
        search_round(worker);
        for (int64_t start = nanoseconds(); nanoseconds() - start < SEARCH_NANOSECONDS;) {
            processor_yield();
            search_round(worker);
        }
        Worker *victim = sleep_until_needed(worker);
        if (victim)
            try_steal(worker, victim);
    }
}

// The runtime's own threads schedule on their native stacks. A guest's is a home, and in use.
static char *scheduler_stack_pointer(Worker *worker) {
    if (!worker->is_guest)
        return worker->exit.sp;
    if (!worker->guest_scheduler_stack)
        worker->guest_scheduler_stack = stack_take(&worker->stacks, NULL);
    return stack_top(worker->guest_scheduler_stack);
}

void scheduler_switch(Worker *worker, void (*then)(void *)) {
    stack_run(scheduler_stack_pointer(worker), then, worker);
}

static void begin_serving(void *worker) {
    scheduler_find_work(worker);
}

void scheduler_serve(Worker *worker) {
    context_suspend(&worker->exit, begin_serving, worker);
}
