// Few locks are held at any one time, so a list of the holds is all the state that they need.
#include "events/threads/lock.h"

#include <stdlib.h>

enum {
    LOCK_TIME = 150 // nanoseconds
};

typedef struct {
    const volatile void *lock;
    Thread *thread;
    unsigned depth;
    bool shared;
    bool promised; // the thread is still to wake and take it
} Hold;

void *__libc_realloc(void *block, size_t size);

static Hold *holds;
static size_t hold_count, hold_capacity;

// The caller's latest hold if it has one, else any.
static Hold *find(const volatile void *lock) {
    Hold *other = NULL;
    for (size_t i = hold_count; i--;) {
        if (holds[i].lock != lock)
            continue;
        if (holds[i].thread == thread_self())
            return &holds[i];
        other = &holds[i];
    }
    return other;
}

static void add(Hold hold) {
    if (hold_count == hold_capacity) {
        hold_capacity = 2 * hold_capacity + 16;
        holds = __libc_realloc(holds, hold_capacity * sizeof *holds);
        if (!holds)
            abort();
    }
    holds[hold_count++] = hold;
}

static bool take(const volatile void *lock, HoldFlags flags, Nanoseconds limit, uintptr_t pc) {
    bool shared = flags & HOLD_SHARED;
    thread_spend(LOCK_TIME);
    on_lock_wanted(lock, flags, pc);
    Nanoseconds start = scheduler_now();
    for (Hold *hold; (hold = find(lock)) && !(shared && hold->shared);) {
        if (hold->promised && hold->thread == thread_self()) {
            *hold = holds[--hold_count];
            if (shared)
                thread_wake_all(lock);
            break;
        }
        Nanoseconds waited = limit == FOR_EVER ? 0 : scheduler_now() - start;
        if (waited >= limit) {
            thread_yield(); // the caller may well try again at once
            return false;
        }
        thread_wait_for(hold->thread, WAIT_LOCK, lock, limit - waited, pc);
    }
    add((Hold){lock, thread_self(), .shared = shared});
    on_lock(lock, flags, pc);
    return true;
}

bool lock_take(const volatile void *lock, bool shared, Nanoseconds limit, uintptr_t pc) {
    return take(lock, (shared ? HOLD_SHARED : 0) | (limit == FOR_EVER ? 0 : HOLD_TRIED), limit, pc);
}

void lock_take_as_atomic(const volatile void *lock, uintptr_t pc) {
    take(lock, HOLD_ATOMIC | HOLD_TRIED, FOR_EVER, pc);
}

static bool remove_hold(const volatile void *lock) {
    Hold *hold = find(lock);
    if (!hold)
        return false;
    *hold = holds[--hold_count];
    on_unlock(lock);
    return true;
}

bool lock_drop(const volatile void *lock) {
    return remove_hold(lock) && thread_wake_all(lock);
}

bool lock_is_any_held(void) {
    for (size_t i = 0; i < hold_count; i++)
        if (holds[i].thread == thread_self())
            return true;
    return false;
}

// A thread that takes the lock in a loop must not keep it from the others for ever. So it yields;
// or, if they might then only wait for its other locks, promises this one to the longest waiter.
void lock_give(const volatile void *lock) {
    if (!remove_hold(lock))
        return;
    Thread *heir = thread_wake_one(lock);
    if (!heir)
        return;
    thread_wake_all(lock);
    if (lock_is_any_held() && !find(lock))
        add((Hold){lock, heir, .promised = true});
    else
        thread_yield();
}

Thread *lock_holder(const volatile void *lock) {
    const Hold *hold = find(lock);
    return hold ? hold->thread : NULL;
}

unsigned *lock_depth(const volatile void *lock) {
    Hold *hold = find(lock);
    return hold && hold->thread == thread_self() ? &hold->depth : NULL;
}

void lock_destroy(const volatile void *lock) {
    while (find(lock))
        lock_drop(lock);
    on_lock_destroy(lock);
}

void lock_disown(const Thread *thread) {
    for (size_t i = 0; i < hold_count; i++)
        if (holds[i].thread == thread)
            holds[i].thread = NULL;
}

// The beacon that the threads will acquire as they next leave the barrier.
static const void *barrier_beacon(const Barrier *barrier) {
    return &barrier->phases[barrier->round % 2];
}

// The last to come hands each waiter its order, so none of them touches the barrier again, and it
// can be destroyed at once.
bool barrier_wait(Barrier *barrier, unsigned count, uintptr_t pc) {
    const void *beacon = barrier_beacon(barrier);
    on_barrier();
    on_release(beacon);
    if (++barrier->arrived < count) {
        thread_wait(WAIT_BARRIER, barrier, FOR_EVER, pc);
        thread_take_signal();
        return false;
    }
    on_acquire(beacon);
    on_forget(beacon);
    barrier->arrived = 0;
    barrier->round++;
    while (thread_signal(barrier)) {
    }
    return true;
}

void barrier_destroy(Barrier *barrier) {
    on_forget(barrier_beacon(barrier));
}
