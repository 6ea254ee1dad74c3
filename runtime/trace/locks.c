// Stands in front of the locks of pthreads and C11. A lock is tried first, so that only a real wait
// is recorded as one.
#include "trace/log.h"
#include "trace/modules.h"

#include <errno.h>
#include <pthread.h>
#include <threads.h>

// The owner of a robust mutex may have died, and the caller has it all the same.
static int note_taken(int error, uintptr_t site, const volatile void *lock) {
    if (site && (!error || error == EOWNERDEAD))
        log_begin(KIND_HOLD, site, (uintptr_t)lock);
    return error;
}

#define DEFINE_LOCK(name, try_name, busy, parameters, ...)                                         \
    EXPORT int name parameters {                                                                   \
        uintptr_t site = USER_CALLER;                                                              \
        if (!site)                                                                                 \
            return REAL(name)(__VA_ARGS__);                                                        \
        int error = REAL(try_name)(lock);                                                          \
        if (error == (busy)) {                                                                     \
            log_begin(KIND_LOCK, site, (uintptr_t)lock);                                           \
            error = REAL(name)(__VA_ARGS__);                                                       \
            log_end(KIND_LOCK, 0);                                                                 \
        }                                                                                          \
        return note_taken(error, site, lock);                                                      \
    }

#define DEFINE_TRY(name, Lock)                                                                     \
    EXPORT int name(Lock *lock) {                                                                  \
        return note_taken(REAL(name)(lock), USER_CALLER, lock);                                    \
    }

// The event comes first, so that it is earlier than the next holder's.
#define DEFINE_UNLOCK(name, Lock)                                                                  \
    EXPORT int name(Lock *lock) {                                                                  \
        if (!thread_log.is_muted)                                                                  \
            log_end(KIND_HOLD, (uintptr_t)lock);                                                   \
        return REAL(name)(lock);                                                                   \
    }

#define DEFINE_POSIX_LOCK(Lock, lock_name, try_name, timed_name, clock_name)                       \
    DEFINE_LOCK(lock_name, try_name, EBUSY, (Lock * lock), lock)                                   \
    DEFINE_LOCK(timed_name, try_name, EBUSY, (Lock * lock, const struct timespec *end), lock, end) \
    DEFINE_LOCK(clock_name, try_name, EBUSY,                                                       \
                (Lock * lock, clockid_t clock, const struct timespec *end), lock, clock, end)      \
    DEFINE_TRY(try_name, Lock)

DEFINE_POSIX_LOCK(pthread_mutex_t, pthread_mutex_lock, pthread_mutex_trylock,
                  pthread_mutex_timedlock, pthread_mutex_clocklock)
DEFINE_UNLOCK(pthread_mutex_unlock, pthread_mutex_t)

DEFINE_POSIX_LOCK(pthread_rwlock_t, pthread_rwlock_rdlock, pthread_rwlock_tryrdlock,
                  pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock)
DEFINE_POSIX_LOCK(pthread_rwlock_t, pthread_rwlock_wrlock, pthread_rwlock_trywrlock,
                  pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock)
DEFINE_UNLOCK(pthread_rwlock_unlock, pthread_rwlock_t)

DEFINE_LOCK(pthread_spin_lock, pthread_spin_trylock, EBUSY, (pthread_spinlock_t * lock), lock)
DEFINE_TRY(pthread_spin_trylock, pthread_spinlock_t)
DEFINE_UNLOCK(pthread_spin_unlock, pthread_spinlock_t)

DEFINE_LOCK(mtx_lock, mtx_trylock, thrd_busy, (mtx_t * lock), lock)
DEFINE_LOCK(mtx_timedlock, mtx_trylock, thrd_busy, (mtx_t * lock, const struct timespec *end), lock,
            end)
DEFINE_TRY(mtx_trylock, mtx_t)
DEFINE_UNLOCK(mtx_unlock, mtx_t)
