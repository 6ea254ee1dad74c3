// Mutexes, spin locks and read-write locks. A scheduled thread does its waiting in lock.h, and then
// takes the real lock too, which keeps out libraries' threads and other processes.
#include "events/threads/lock.h"
#include "events/threads/posix.h"
#include "events/wrap.h"

#include <errno.h>

enum {
    MUTEX_TYPE_BITS = 3
};

void posix_renew(const volatile void *lock) {
    if (thread_self())
        lock_destroy(lock);
}

static int take(const volatile void *lock, bool shared, clockid_t clock,
                const struct timespec *deadline, uintptr_t pc) {
    if (!thread_self())
        return 0;
    on_lock_object(lock, pc);
    return lock_take(lock, shared, clock_limit(clock, deadline), pc)
               ? 0
               : clock_time_out(clock, deadline);
}

// After the real unlock, or a real lock that failed.
static int give(const volatile void *lock, int error) {
    if (thread_self())
        lock_give(lock);
    posix_offer_turn();
    return error;
}

static int keep_unless(int error, const volatile void *lock) {
    return error && error != EOWNERDEAD ? give(lock, error) : error;
}

static int busy_if_late(int error) {
    return error == ETIMEDOUT ? EBUSY : error;
}

WRAP(int, pthread_mutex_init, pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
    posix_renew(mutex);
    return __real_pthread_mutex_init(mutex, attributes);
}

WRAP(int, pthread_mutex_destroy, pthread_mutex_t *mutex) {
    int error = __real_pthread_mutex_destroy(mutex);
    if (!error)
        posix_renew(mutex);
    return error;
}

WRAP(int, pthread_mutex_lock, pthread_mutex_t *mutex) {
    return posix_lock(mutex, CLOCK_REALTIME, NULL, RETURN_ADDRESS());
}

WRAP(int, pthread_mutex_trylock, pthread_mutex_t *mutex) {
    int error = posix_lock(mutex, CLOCK_REALTIME, AT_ONCE, RETURN_ADDRESS());
    return error == EDEADLK ? EBUSY : busy_if_late(error);
}

WRAP(int, pthread_mutex_timedlock, pthread_mutex_t *mutex, const struct timespec *deadline) {
    return posix_lock(mutex, CLOCK_REALTIME, deadline, RETURN_ADDRESS());
}

WRAP(int, pthread_mutex_clocklock, pthread_mutex_t *mutex, clockid_t clock,
     const struct timespec *deadline) {
    return posix_lock(mutex, clock, deadline, RETURN_ADDRESS());
}

WRAP(int, pthread_mutex_unlock, pthread_mutex_t *mutex) {
    return posix_unlock(mutex);
}

static int lock_really(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *deadline) {
    return deadline ? __real_pthread_mutex_clocklock(mutex, clock, deadline)
                    : __real_pthread_mutex_lock(mutex);
}

// The count of further holds, if the caller holds a mutex that knows its owner.
static unsigned *own_depth(const pthread_mutex_t *mutex) {
    int type = mutex->__data.__kind & MUTEX_TYPE_BITS;
    bool knows_owner = type == PTHREAD_MUTEX_RECURSIVE || type == PTHREAD_MUTEX_ERRORCHECK;
    return knows_owner && thread_self() ? lock_depth(mutex) : NULL;
}

int posix_lock(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *deadline,
               uintptr_t pc) {
    unsigned *depth = own_depth(mutex);
    if (depth) {
        int error = lock_really(mutex, clock, deadline);
        *depth += !error;
        return error;
    }
    int error = take(mutex, false, clock, deadline, pc);
    return error ? error : keep_unless(lock_really(mutex, clock, deadline), mutex);
}

int posix_unlock_to_wait(pthread_mutex_t *mutex) {
    const unsigned *depth = lock_depth(mutex);
    if (!depth || *depth)
        return posix_unlock(mutex);
    lock_drop(mutex);
    return __real_pthread_mutex_unlock(mutex);
}

int posix_unlock(pthread_mutex_t *mutex) {
    unsigned *depth = own_depth(mutex);
    int error = __real_pthread_mutex_unlock(mutex);
    if (error)
        return error;
    if (!depth || !*depth)
        return give(mutex, 0);
    --*depth;
    return 0;
}

WRAP(int, pthread_spin_init, pthread_spinlock_t *lock, int shared) {
    posix_renew(lock);
    return __real_pthread_spin_init(lock, shared);
}

WRAP(int, pthread_spin_lock, pthread_spinlock_t *lock) {
    take(lock, false, CLOCK_REALTIME, NULL, RETURN_ADDRESS());
    return __real_pthread_spin_lock(lock);
}

WRAP(int, pthread_spin_trylock, pthread_spinlock_t *lock) {
    if (take(lock, false, CLOCK_REALTIME, AT_ONCE, RETURN_ADDRESS()))
        return EBUSY;
    return keep_unless(__real_pthread_spin_trylock(lock), lock);
}

WRAP(int, pthread_spin_unlock, pthread_spinlock_t *lock) {
    return give(lock, __real_pthread_spin_unlock(lock));
}

WRAP(int, pthread_rwlock_init, pthread_rwlock_t *lock, const pthread_rwlockattr_t *attributes) {
    posix_renew(lock);
    return __real_pthread_rwlock_init(lock, attributes);
}

WRAP(int, pthread_rwlock_destroy, pthread_rwlock_t *lock) {
    posix_renew(lock);
    return __real_pthread_rwlock_destroy(lock);
}

WRAP(int, pthread_rwlock_unlock, pthread_rwlock_t *lock) {
    return give(lock, __real_pthread_rwlock_unlock(lock));
}

static int take_rwlock(pthread_rwlock_t *lock, bool shared, clockid_t clock,
                       const struct timespec *deadline, uintptr_t pc);

WRAP(int, pthread_rwlock_rdlock, pthread_rwlock_t *lock) {
    return take_rwlock(lock, true, CLOCK_REALTIME, NULL, RETURN_ADDRESS());
}

WRAP(int, pthread_rwlock_wrlock, pthread_rwlock_t *lock) {
    return take_rwlock(lock, false, CLOCK_REALTIME, NULL, RETURN_ADDRESS());
}

WRAP(int, pthread_rwlock_tryrdlock, pthread_rwlock_t *lock) {
    return busy_if_late(take_rwlock(lock, true, CLOCK_REALTIME, AT_ONCE, RETURN_ADDRESS()));
}

WRAP(int, pthread_rwlock_trywrlock, pthread_rwlock_t *lock) {
    return busy_if_late(take_rwlock(lock, false, CLOCK_REALTIME, AT_ONCE, RETURN_ADDRESS()));
}

WRAP(int, pthread_rwlock_timedrdlock, pthread_rwlock_t *lock, const struct timespec *deadline) {
    return take_rwlock(lock, true, CLOCK_REALTIME, deadline, RETURN_ADDRESS());
}

WRAP(int, pthread_rwlock_timedwrlock, pthread_rwlock_t *lock, const struct timespec *deadline) {
    return take_rwlock(lock, false, CLOCK_REALTIME, deadline, RETURN_ADDRESS());
}

WRAP(int, pthread_rwlock_clockrdlock, pthread_rwlock_t *lock, clockid_t clock,
     const struct timespec *deadline) {
    return take_rwlock(lock, true, clock, deadline, RETURN_ADDRESS());
}

WRAP(int, pthread_rwlock_clockwrlock, pthread_rwlock_t *lock, clockid_t clock,
     const struct timespec *deadline) {
    return take_rwlock(lock, false, clock, deadline, RETURN_ADDRESS());
}

static int take_rwlock(pthread_rwlock_t *lock, bool shared, clockid_t clock,
                       const struct timespec *deadline, uintptr_t pc) {
    int error = take(lock, shared, clock, deadline, pc);
    if (error)
        return error;
    if (deadline)
        error = shared ? __real_pthread_rwlock_clockrdlock(lock, clock, deadline)
                       : __real_pthread_rwlock_clockwrlock(lock, clock, deadline);
    else
        error = shared ? __real_pthread_rwlock_rdlock(lock) : __real_pthread_rwlock_wrlock(lock);
    return keep_unless(error, lock);
}
