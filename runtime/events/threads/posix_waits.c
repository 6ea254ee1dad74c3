// Condition variables, semaphores and barriers. One that is shared between processes is left to
// libc, since the scheduler cannot see who will end its waits.
#include "events/threads/lock.h"
#include "events/threads/posix.h"
#include "events/wrap.h"

#include <errno.h>
#include <semaphore.h>

enum {
    // In glibc's pthread_cond_t.
    CONDITION_SHARED = 1,
    CONDITION_MONOTONIC = 2,
    POLL_TIME = 1000000, // nanoseconds
};

static clockid_t clock_of(const pthread_cond_t *condition) {
    return condition->__data.__wrefs & CONDITION_MONOTONIC ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

WRAP(int, pthread_cond_wait, pthread_cond_t *condition, pthread_mutex_t *mutex) {
    return posix_wait(condition, mutex, CLOCK_REALTIME, NULL, RETURN_ADDRESS());
}

WRAP(int, pthread_cond_timedwait, pthread_cond_t *condition, pthread_mutex_t *mutex,
     const struct timespec *deadline) {
    return posix_wait(condition, mutex, clock_of(condition), deadline, RETURN_ADDRESS());
}

WRAP(int, pthread_cond_clockwait, pthread_cond_t *condition, pthread_mutex_t *mutex,
     clockid_t clock, const struct timespec *deadline) {
    return posix_wait(condition, mutex, clock, deadline, RETURN_ADDRESS());
}

WRAP(int, pthread_cond_signal, pthread_cond_t *condition) {
    return posix_signal(condition);
}

WRAP(int, pthread_cond_broadcast, pthread_cond_t *condition) {
    return posix_broadcast(condition);
}

int posix_wait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock,
               const struct timespec *deadline, uintptr_t pc) {
    if (!thread_self() || condition->__data.__wrefs & CONDITION_SHARED)
        return deadline ? __real_pthread_cond_clockwait(condition, mutex, clock, deadline)
                        : __real_pthread_cond_wait(condition, mutex);
    pthread_testcancel();
    int error = posix_unlock_to_wait(mutex);
    if (error)
        return error;
    if (!thread_wait(WAIT_CONDITION, condition, clock_limit(clock, deadline), pc))
        error = clock_time_out(clock, deadline);
    thread_take_signal();
    posix_lock(mutex, CLOCK_REALTIME, NULL, pc);
    pthread_testcancel();
    return error;
}

int posix_signal(pthread_cond_t *condition) {
    if (thread_self())
        thread_signal(condition);
    return __real_pthread_cond_signal(condition);
}

int posix_broadcast(pthread_cond_t *condition) {
    while (thread_self() && thread_signal(condition)) {
    }
    return __real_pthread_cond_broadcast(condition);
}

// Lies in a sem_t, whose end glibc leaves alone.
typedef struct {
    char glibcs[sizeof(sem_t) - sizeof(unsigned)];
    unsigned unearned; // what is left of its first value: waits that need no post
} __attribute__((may_alias)) PosixSemaphore;

static void follow_posts(sem_t *semaphore) {
    unsigned *unearned = &((PosixSemaphore *)semaphore)->unearned;
    if (*unearned)
        --*unearned;
    else
        on_acquire(semaphore);
}

WRAP(int, sem_init, sem_t *semaphore, int shared, unsigned value) {
    if (thread_self())
        on_forget(semaphore);
    ((PosixSemaphore *)semaphore)->unearned = value;
    return __real_sem_init(semaphore, shared, value);
}

WRAP(int, sem_post, sem_t *semaphore) {
    if (thread_self()) {
        on_release(semaphore);
        thread_wake_one(semaphore);
    }
    return __real_sem_post(semaphore);
}

WRAP(int, sem_trywait, sem_t *semaphore) {
    int result = __real_sem_trywait(semaphore);
    if (thread_self() && result == 0)
        follow_posts(semaphore);
    else if (thread_self())
        thread_yield();
    return result;
}

// glibc keeps the flag after the 64-bit value.
static bool is_shared(const sem_t *semaphore) {
    return semaphore->__size[sizeof(uint64_t)];
}

static int wait_for_post(sem_t *semaphore, clockid_t clock, const struct timespec *deadline,
                         uintptr_t pc);

WRAP(int, sem_wait, sem_t *semaphore) {
    return wait_for_post(semaphore, CLOCK_REALTIME, NULL, RETURN_ADDRESS());
}

WRAP(int, sem_timedwait, sem_t *semaphore, const struct timespec *deadline) {
    return wait_for_post(semaphore, CLOCK_REALTIME, deadline, RETURN_ADDRESS());
}

WRAP(int, sem_clockwait, sem_t *semaphore, clockid_t clock, const struct timespec *deadline) {
    return wait_for_post(semaphore, clock, deadline, RETURN_ADDRESS());
}

static int wait_for_post(sem_t *semaphore, clockid_t clock, const struct timespec *deadline,
                         uintptr_t pc) {
    if (!thread_self())
        return deadline ? __real_sem_clockwait(semaphore, clock, deadline)
                        : __real_sem_wait(semaphore);
    int saved = errno;
    Nanoseconds limit = clock_limit(clock, deadline), start = scheduler_now();
    for (pthread_testcancel(); __real_sem_trywait(semaphore); pthread_testcancel()) {
        Nanoseconds waited = deadline ? scheduler_now() - start : 0;
        if (waited >= limit) {
            thread_yield();
            errno = clock_time_out(clock, deadline);
            return -1;
        }
        if (is_shared(semaphore))
            clock_sleep(POLL_TIME);
        else
            thread_wait(WAIT_SEMAPHORE, semaphore, limit - waited, pc);
    }
    follow_posts(semaphore);
    posix_offer_turn();
    errno = saved;
    return 0;
}

// Lies in a pthread_barrier_t. glibc leaves the place of `count` alone in one of its own.
typedef struct {
    Barrier barrier;
    char unused[sizeof(pthread_barrier_t) - sizeof(Barrier) - sizeof(unsigned)];
    unsigned count;
} __attribute__((may_alias)) PosixBarrier;

WRAP(int, pthread_barrier_init, pthread_barrier_t *barrier, const pthread_barrierattr_t *attributes,
     unsigned count) {
    int shared = PTHREAD_PROCESS_PRIVATE;
    if (attributes)
        pthread_barrierattr_getpshared(attributes, &shared);
    bool scheduled = thread_self() && shared == PTHREAD_PROCESS_PRIVATE && count;
    *(PosixBarrier *)barrier = (PosixBarrier){.count = scheduled ? count : 0};
    return scheduled ? 0 : __real_pthread_barrier_init(barrier, attributes, count);
}

WRAP(int, pthread_barrier_wait, pthread_barrier_t *barrier) {
    PosixBarrier *own = (PosixBarrier *)barrier;
    if (!own->count)
        return __real_pthread_barrier_wait(barrier);
    return barrier_wait(&own->barrier, own->count, RETURN_ADDRESS()) ? PTHREAD_BARRIER_SERIAL_THREAD
                                                                     : 0;
}

WRAP(int, pthread_barrier_destroy, pthread_barrier_t *barrier) {
    return ((PosixBarrier *)barrier)->count ? 0 : __real_pthread_barrier_destroy(barrier);
}
