// The life of a pthread. On a thread that is not scheduled, each call goes straight to libc.
#include "events/threads/lock.h"
#include "events/threads/posix.h"
#include "events/wrap.h"

#include <errno.h>

enum {
    TEST_TIME = 50, // nanoseconds
    BURST = 32,     // offers that are taken up in a row
};

static bool has_own_threads;

WRAP(int, pthread_create, pthread_t *handle, const pthread_attr_t *attributes,
     void *(*routine)(void *), void *argument) {
    return posix_create(handle, attributes, routine, argument, RETURN_ADDRESS());
}

// The new thread runs first, so that it is checked even if the program never waits for it.
int posix_create(pthread_t *handle, const pthread_attr_t *attributes, void *(*routine)(void *),
                 void *argument, uintptr_t pc) {
    if (!thread_self())
        return __real_pthread_create(handle, attributes, routine, argument);
    Thread *thread;
    int error = thread_create(&thread, attributes, routine, argument);
    if (error)
        return error;
    has_own_threads = true;
    *handle = thread_handle(thread);
    on_thread_fork(thread_state(thread), NULL, pc);
    thread_yield();
    return 0;
}

// Each draw follows the one before, so jobs are parallel only if their threads overlap, and one
// thread could empty a queue within its turn. A switch is slow, so a burst of them comes each time
// that the count of offers doubles.
void posix_offer_turn(void) {
    static __thread uint64_t offers, burst_start = BURST;
    if (!has_own_threads || !thread_self() || lock_is_any_held())
        return;
    if (++offers == 2 * burst_start)
        burst_start = offers;
    if (offers < burst_start + BURST) {
        thread_end_turn();
        thread_spend(0);
    }
}

static Thread *scheduled(pthread_t handle) {
    return thread_self() ? thread_find(handle) : NULL;
}

WRAP(int, pthread_join, pthread_t handle, void **result) {
    return posix_join(handle, result, NULL, RETURN_ADDRESS());
}

WRAP(int, pthread_timedjoin_np, pthread_t handle, void **result, const struct timespec *deadline) {
    return posix_join(handle, result, deadline, RETURN_ADDRESS());
}

WRAP(int, pthread_tryjoin_np, pthread_t handle, void **result) {
    int error = posix_join(handle, result, AT_ONCE, RETURN_ADDRESS());
    if (error == ETIMEDOUT && thread_self())
        thread_yield();
    return error == ETIMEDOUT ? EBUSY : error;
}

int posix_join(pthread_t handle, void **result, const struct timespec *deadline, uintptr_t pc) {
    Thread *thread = scheduled(handle);
    if (!thread)
        return __real_pthread_timedjoin_np(handle, result, deadline);
    int error = thread_join(thread, result, clock_limit(CLOCK_REALTIME, deadline), pc);
    return error == ETIMEDOUT ? clock_time_out(CLOCK_REALTIME, deadline) : error;
}

WRAP(int, pthread_detach, pthread_t handle) {
    return posix_detach(handle);
}

int posix_detach(pthread_t handle) {
    Thread *thread = scheduled(handle);
    return thread ? thread_detach(thread) : __real_pthread_detach(handle);
}

WRAP(int, pthread_cancel, pthread_t handle) {
    Thread *thread = scheduled(handle);
    if (!thread)
        return __real_pthread_cancel(handle);
    thread_cancel(thread);
    return 0;
}

WRAP(int, pthread_once, pthread_once_t *once, void (*routine)(void)) {
    return posix_once(once, routine, RETURN_ADDRESS());
}

// The states are glibc's, since a library may use the same object.
int posix_once(pthread_once_t *once, void (*routine)(void), uintptr_t pc) {
    enum {
        RUNNING = 1,
        DONE = 2
    };
    if (!thread_self())
        return __real_pthread_once(once, routine);
    while (*once & RUNNING)
        thread_wait(WAIT_ONCE, once, FOR_EVER, pc);
    if (*once & DONE) {
        on_acquire(once);
        return 0;
    }
    on_once_begin(once);
    int error = __real_pthread_once(once, routine);
    on_once_end(once);
    thread_wake_all(once);
    return error;
}

// A loop around it waits for another thread.
WRAP(void, pthread_testcancel, void) {
    if (thread_self())
        thread_spend(TEST_TIME);
    __real_pthread_testcancel();
}
