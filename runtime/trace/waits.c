// Stands in front of conditions, barriers, semaphores and joins.
#include "trace/log.h"
#include "trace/modules.h"

#include <pthread.h>
#include <semaphore.h>
#include <threads.h>

typedef const struct timespec *Deadline;

#define DEFINE_WAIT(name, kind, parameters, ...)                                                   \
    EXPORT int name parameters {                                                                   \
        uintptr_t site = CALLER;                                                                   \
        if (site)                                                                                  \
            log_begin(kind, site, (uintptr_t)object);                                              \
        int answer = REAL(name)(__VA_ARGS__);                                                      \
        if (site)                                                                                  \
            log_end(kind, 0);                                                                      \
        return answer;                                                                             \
    }

// The mutex is let go for as long as the wait lasts.
#define DEFINE_CONDITION_WAIT(name, parameters, ...)                                               \
    EXPORT int name parameters {                                                                   \
        uintptr_t site = CALLER;                                                                   \
        if (!site)                                                                                 \
            return REAL(name)(__VA_ARGS__);                                                        \
        log_end(KIND_HOLD, (uintptr_t)lock);                                                       \
        log_begin(KIND_CONDITION, site, (uintptr_t)object);                                        \
        int answer = REAL(name)(__VA_ARGS__);                                                      \
        log_end(KIND_CONDITION, 0);                                                                \
        log_begin(KIND_HOLD, site, (uintptr_t)lock);                                               \
        return answer;                                                                             \
    }

#define DEFINE_RELEASE(name, Object)                                                               \
    EXPORT int name(Object *object) {                                                              \
        if (CALLER)                                                                                \
            log_put(OP_RELEASE, KIND_NONE, (uintptr_t)object);                                     \
        return REAL(name)(object);                                                                 \
    }

DEFINE_CONDITION_WAIT(pthread_cond_wait, (pthread_cond_t * object, pthread_mutex_t *lock), object,
                      lock)
DEFINE_CONDITION_WAIT(pthread_cond_timedwait,
                      (pthread_cond_t * object, pthread_mutex_t *lock, Deadline end), object, lock,
                      end)
DEFINE_CONDITION_WAIT(pthread_cond_clockwait,
                      (pthread_cond_t * object, pthread_mutex_t *lock, clockid_t clock,
                       Deadline end),
                      object, lock, clock, end)
DEFINE_RELEASE(pthread_cond_signal, pthread_cond_t)
DEFINE_RELEASE(pthread_cond_broadcast, pthread_cond_t)

DEFINE_CONDITION_WAIT(cnd_wait, (cnd_t * object, mtx_t *lock), object, lock)
DEFINE_CONDITION_WAIT(cnd_timedwait, (cnd_t * object, mtx_t *lock, Deadline end), object, lock, end)
DEFINE_RELEASE(cnd_signal, cnd_t)
DEFINE_RELEASE(cnd_broadcast, cnd_t)

DEFINE_WAIT(pthread_barrier_wait, KIND_BARRIER, (pthread_barrier_t * object), object)

DEFINE_WAIT(sem_wait, KIND_SEMAPHORE, (sem_t * object), object)
DEFINE_WAIT(sem_timedwait, KIND_SEMAPHORE, (sem_t * object, Deadline end), object, end)
DEFINE_WAIT(sem_clockwait, KIND_SEMAPHORE, (sem_t * object, clockid_t clock, Deadline end), object,
            clock, end)
DEFINE_RELEASE(sem_post, sem_t)

DEFINE_WAIT(pthread_join, KIND_JOIN, (pthread_t object, void **result), object, result)
DEFINE_WAIT(pthread_timedjoin_np, KIND_JOIN, (pthread_t object, void **result, Deadline end),
            object, result, end)
DEFINE_WAIT(thrd_join, KIND_JOIN, (thrd_t object, int *result), object, result)
