// Stands in front of conditions, barriers, semaphores and joins.
#include "trace/log.h"
#include "trace/modules.h"

#include <pthread.h>
#include <semaphore.h>
#include <threads.h>

typedef const struct timespec *Deadline;

typedef struct {
    Kind kind;
    uintptr_t site;
    const void *lock; // that is let go for as long as the wait lasts; or NULL
} Wait;

static void begin_wait(const Wait *wait, uintptr_t object) {
    if (wait->lock)
        log_end(KIND_HOLD, (uintptr_t)wait->lock);
    log_begin(wait->kind, wait->site, object);
}

static void end_wait(void *record) {
    const Wait *wait = record;
    log_end(wait->kind, 0);
    if (wait->lock)
        log_begin(KIND_HOLD, wait->site, (uintptr_t)wait->lock);
}

// A cancellation ends a wait too.
#define DEFINE_WAIT_WITHOUT(lock, name, kind, parameters, ...)                                     \
    EXPORT int name parameters {                                                                   \
        Wait wait = {kind, USER_CALLER, lock};                                                     \
        __typeof__(&name) volatile real = REAL(name);                                              \
        if (!wait.site)                                                                            \
            return real(__VA_ARGS__);                                                              \
        int answer;                                                                                \
        begin_wait(&wait, (uintptr_t)object);                                                      \
        pthread_cleanup_push(end_wait, &wait);                                                     \
        answer = real(__VA_ARGS__);                                                                \
        pthread_cleanup_pop(true);                                                                 \
        return answer;                                                                             \
    }

#define DEFINE_WAIT(...) DEFINE_WAIT_WITHOUT(NULL, __VA_ARGS__)
#define DEFINE_CONDITION_WAIT(name, ...)                                                           \
    DEFINE_WAIT_WITHOUT(lock, name, KIND_CONDITION, __VA_ARGS__)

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
