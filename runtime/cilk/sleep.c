// A spawn's fast path does not look for sleepers. Instead, a worker that goes to sleep calls for
// the attention of all others, whose next spawn then wakes it.

#include "cilk/sleep.h"

#include "cilk/deque.h"
#include "cilk/pool.h"

#include <linux/futex.h>
#include <time.h>

// A spawn that had just passed its test when attention was called publishes its slot unseen. So a
// sleeper looks again a few times, at growing intervals, before it sleeps for good.
enum {
    FIRST_NAP_NANOSECONDS = 1000 * 1000,
    NAP_GROWTH = 8,
    NAPS = 4,
};

// Written only on falling asleep and waking, and alone in its cache line.
static struct { alignas(128) atomic_uint count; } sleepers;

bool sleep_could_help(const Worker *thief, const Worker *victim) {
    return deque_has_work(victim) && (!thief->is_guest || victim->strand.root == thief);
}

static bool mark_awake(Worker *worker) {
    if (!worker->is_asleep || !atomic_exchange(&worker->is_asleep, false))
        return false;
    sleepers.count--;
    return true;
}

bool sleep_wake(Worker *worker) {
    if (!mark_awake(worker))
        return false;
    system_call(SYS_futex, (long)&worker->is_asleep, FUTEX_WAKE_PRIVATE, 1, 0);
    return true;
}

void sleep_wake_thief(Worker *waker, const Worker *root) {
    if (!RELAXED_LOAD(&sleepers.count))
        return;
    unsigned count = pool_size(), start = worker_random_below(waker, count);
    for (unsigned i = 0; i < count; i++) {
        Worker *worker = pool.workers[(start + i) % count];
        if ((!worker->is_guest || worker == root) && sleep_wake(worker))
            return;
    }
}

// Calls for the attention of each busy worker, but stops at one that has work for `sleeper`.
static Worker *alert_workers(Worker *sleeper) {
    for (unsigned i = 0; i < pool_size(); i++) {
        Worker *other = pool.workers[i];
        if (!RELAXED_LOAD(&other->is_busy))
            continue;
        lock_take(&other->lock);
        if (other->thread)
            deque_call_attention(other, false);
        bool has_work = sleep_could_help(sleeper, other);
        lock_drop(&other->lock);
        if (has_work)
            return other;
    }
    return NULL;
}

static bool is_summoned(Worker *worker) {
    return worker->is_guest ? worker->finished_root != NULL : !pool.is_running;
}

Worker *sleep_until_needed(Worker *worker) {
    sleepers.count++;
    worker->is_asleep = true;
    // Pairs with the fence in deque_prepare_push. A summons is a sequentially consistent store.
    atomic_thread_fence(memory_order_seq_cst);
    Worker *victim = NULL;
    struct timespec nap = {.tv_nsec = FIRST_NAP_NANOSECONDS};
    for (int naps = 0; worker->is_asleep && !is_summoned(worker); naps++) {
        victim = alert_workers(worker);
        if (victim)
            break;
        system_call(SYS_futex, (long)&worker->is_asleep, FUTEX_WAIT_PRIVATE, true,
                    naps < NAPS ? (long)&nap : 0);
        if (naps < NAPS)
            nap.tv_nsec *= NAP_GROWTH;
    }
    mark_awake(worker);
    return victim;
}

void sleep_forget_sleepers(void) {
    sleepers.count = 0;
}
