// Stands in front of the creation of threads, so that each begins with an event.
#include "trace/log.h"
#include "trace/modules.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <threads.h>

// Its address is the object that orders the new thread after its creator.
typedef struct {
    void *routine, *argument;
    bool is_pool;
    uintptr_t site; // of a std::thread, whose routine is always the library's; otherwise 0
} Start;

// Returns NULL if the thread is to start unseen.
static Start *announce(void *routine, void *argument, const void *caller) {
    int saved_errno = errno;
    Start *start = shared ? mmap(NULL, sizeof *start, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                          : MAP_FAILED;
    errno = saved_errno;
    if (start == MAP_FAILED)
        return NULL;
    uintptr_t site = modules_site_of(caller), user = modules_user_site_of(caller, NULL);
    *start = (Start){routine, argument, !site, user == site ? 0 : user};
    log_put(OP_RELEASE, KIND_NONE, (uintptr_t)start);
    return start;
}

// A site is a return address, so the routine's own is one byte in.
static Start begin_thread(Start *record) {
    Start start = *record;
    if (start.is_pool)
        log_put(OP_POOL, KIND_NONE, (uintptr_t)record);
    else
        log_begin(KIND_THREAD, start.site ?: modules_site_of((char *)start.routine + 1),
                  (uintptr_t)record);
    munmap(record, sizeof *record);
    return start;
}

static void *run_posix_thread(void *record) {
    Start start = begin_thread(record);
    return ((void *(*)(void *))start.routine)(start.argument);
}

static int run_c11_thread(void *record) {
    Start start = begin_thread(record);
    return ((thrd_start_t)start.routine)(start.argument);
}

static int note_created(int error, Start *start) {
    if (error)
        munmap(start, sizeof *start);
    return error;
}

EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*routine)(void *), void *argument) {
    Start *start = announce((void *)routine, argument, __builtin_return_address(0));
    if (!start)
        return REAL(pthread_create)(thread, attributes, routine, argument);
    return note_created(REAL(pthread_create)(thread, attributes, run_posix_thread, start), start);
}

EXPORT int thrd_create(thrd_t *thread, thrd_start_t routine, void *argument) {
    Start *start = announce((void *)routine, argument, __builtin_return_address(0));
    if (!start)
        return REAL(thrd_create)(thread, routine, argument);
    return note_created(REAL(thrd_create)(thread, run_c11_thread, start), start);
}
