// The parts of libstdc++ that start threads, wait or give order. They are compiled into that
// library, whose own calls of libc no wrapper sees. A C program links all this too, so it calls
// nothing of C++ except through weak symbols.
#include "events/threads/posix.h"
#include "events/wrap.h"

#include <errno.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>

typedef struct ThreadWork ThreadWork;

// std::thread::_State.
struct ThreadWork {
    const struct {
        void (*destroy)(ThreadWork *), (*destroy_and_free)(ThreadWork *), (*run)(ThreadWork *);
    } * methods;
};

typedef struct {
    char is_done, is_running;
} Guard;

extern char __libc_single_threaded __attribute__((weak));
void throw_system_error(int error) __asm__("_ZSt20__throw_system_errori") __attribute__((weak));

// While glibc says that there is one thread, std::shared_ptr counts with plain accesses.
__attribute__((constructor(101))) static void claim_threads(void) {
    if (&__libc_single_threaded)
        __libc_single_threaded = 0;
}

static void throw_if(int error) {
    if (error && throw_system_error)
        throw_system_error(error);
}

static void *run_thread(void *given) {
    ThreadWork *work = given;
    work->methods->run(work);
    work->methods->destroy_and_free(work);
    return NULL;
}

// The build finds a wrapper by the first line of its head.
// clang-format off
WRAP(void, _ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE,
     pthread_t *thread, ThreadWork **work) {
    // clang-format on
    int error = posix_create(thread, NULL, run_thread, *work, RETURN_ADDRESS());
    throw_if(error);
    *work = NULL;
}

WRAP(void, _ZNSt6thread4joinEv, pthread_t *thread) {
    throw_if(*thread ? posix_join(*thread, NULL, NULL, RETURN_ADDRESS()) : EINVAL);
    *thread = 0;
}

WRAP(void, _ZNSt6thread6detachEv, pthread_t *thread) {
    throw_if(*thread ? posix_detach(*thread) : EINVAL);
    *thread = 0;
}

// A std::unique_lock begins with its mutex's address.
WRAP(void, _ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE, pthread_cond_t *condition,
     pthread_mutex_t **lock) {
    posix_wait(condition, *lock, CLOCK_REALTIME, NULL, RETURN_ADDRESS());
}

WRAP(void, _ZNSt18condition_variable10notify_oneEv, pthread_cond_t *condition) {
    posix_signal(condition);
}

WRAP(void, _ZNSt18condition_variable10notify_allEv, pthread_cond_t *condition) {
    posix_broadcast(condition);
}

// The word is an atomic of the program's, which gives the order. Returns false after a time-out.
static bool wait_on_word(const unsigned *word, unsigned value, clockid_t clock,
                         const struct timespec *deadline, uintptr_t pc) {
    if (!thread_self()) {
        sched_yield();
        return true;
    }
    return *word != value || thread_wait(WAIT_CONDITION, word, clock_limit(clock, deadline), pc) ||
           !clock_time_out(clock, deadline);
}

// clang-format off
WRAP(bool, _ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_untilEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE,
     void *self, const unsigned *word, unsigned value, bool is_timed, long seconds, long rest) {
    // clang-format on
    (void)self;
    struct timespec deadline = {seconds, rest};
    return wait_on_word(word, value, CLOCK_REALTIME, is_timed ? &deadline : NULL, RETURN_ADDRESS());
}

// clang-format off
WRAP(bool, _ZNSt28__atomic_futex_unsigned_base26_M_futex_wait_until_steadyEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE,
     void *self, const unsigned *word, unsigned value, bool is_timed, long seconds, long rest) {
    // clang-format on
    (void)self;
    struct timespec deadline = {seconds, rest};
    return wait_on_word(word, value, CLOCK_MONOTONIC, is_timed ? &deadline : NULL,
                        RETURN_ADDRESS());
}

WRAP(void, _ZNSt28__atomic_futex_unsigned_base19_M_futex_notify_allEPj, unsigned *word) {
    if (thread_self())
        thread_wake_all(word);
}

// C++20's latches, barriers, semaphores and atomic waits make this call from their headers. A
// program without that library may be waiting for another process.
WRAP(long, syscall, long number, long a, long b, long c, long d, long e, long f) {
    if (number != SYS_futex || !throw_system_error || !thread_self())
        return __real_syscall(number, a, b, c, d, e, f);
    const unsigned *word = (const unsigned *)a;
    const struct timespec *deadline = (const struct timespec *)d;
    int command = (int)b & FUTEX_CMD_MASK;
    if (command == FUTEX_WAKE)
        thread_wake_all(word);
    if (command != FUTEX_WAIT_BITSET && (command != FUTEX_WAIT || deadline))
        return __real_syscall(number, a, b, c, d, e, f);
    clockid_t clock = b & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    if (wait_on_word(word, (unsigned)c, clock, deadline, RETURN_ADDRESS()))
        return 0;
    errno = ETIMEDOUT;
    return -1;
}

// Since gcc 16 they call that library instead, with this. An atomic that is no futex word is waited
// for through a proxy, which here counts all notices. The caller loads the atomic again afterwards.
typedef struct {
    unsigned flags;
    int order;
    uint64_t old;
    void *state;
    const unsigned *word;
    unsigned char size;
} AtomicWait;

typedef struct {
    uint64_t value;
    unsigned char has_value : 1, timed_out : 1;
} AtomicWaitResult;

enum {
    ATOMIC_WAIT_SPIN_ONLY = 8
};

static unsigned notices;

WRAP(bool, _ZNSt8__detail11__wait_args19_M_setup_proxy_waitEPKv, AtomicWait *wait) {
    wait->word = &notices;
    wait->size = sizeof notices;
    wait->old = __atomic_load_n(&notices, __ATOMIC_ACQUIRE);
    return true;
}

WRAP(AtomicWaitResult, _ZNSt8__detail11__wait_implEPKvRNS_16__wait_args_baseE, const void *atomic,
     const AtomicWait *wait) {
    (void)atomic;
    if (wait->flags & ATOMIC_WAIT_SPIN_ONLY)
        return (AtomicWaitResult){.timed_out = true};
    wait_on_word(wait->word, (unsigned)wait->old, CLOCK_MONOTONIC, NULL, RETURN_ADDRESS());
    return (AtomicWaitResult){0};
}

// clang-format off
WRAP(AtomicWaitResult, _ZNSt8__detail17__wait_until_implEPKvRNS_16__wait_args_baseERKNSt6chrono8durationIlSt5ratioILl1ELl1000000000EEEE,
     const void *atomic, const AtomicWait *wait, const long *nanoseconds) {
    // clang-format on
    (void)atomic;
    struct timespec deadline = {*nanoseconds / 1000000000, *nanoseconds % 1000000000};
    return (AtomicWaitResult){.timed_out =
                                  !wait_on_word(wait->word, (unsigned)wait->old, CLOCK_MONOTONIC,
                                                &deadline, RETURN_ADDRESS())};
}

WRAP(void, _ZNSt8__detail13__notify_implEPKvbRKNS_16__wait_args_baseE, const void *atomic) {
    __atomic_fetch_add(&notices, 1, __ATOMIC_RELEASE);
    if (thread_self()) {
        thread_wake_all(atomic);
        thread_wake_all(&notices);
    }
}

// A static local is made by whichever strand comes first. The others acquire its guard inline.
WRAP(int, __cxa_guard_acquire, Guard *guard) {
    while (__atomic_exchange_n(&guard->is_running, 1, __ATOMIC_ACQUIRE)) {
        if (thread_self())
            thread_wait(WAIT_ONCE, guard, FOR_EVER, RETURN_ADDRESS());
        else
            sched_yield();
    }
    bool is_done = guard->is_done;
    if (is_done)
        __atomic_store_n(&guard->is_running, 0, __ATOMIC_RELEASE);
    if (thread_self())
        (is_done ? on_acquire : on_once_begin)(guard);
    return !is_done;
}

static void leave_guard(Guard *guard) {
    __atomic_store_n(&guard->is_running, 0, __ATOMIC_RELEASE);
    if (thread_self()) {
        on_once_end(guard);
        thread_wake_all(guard);
    }
}

WRAP(void, __cxa_guard_release, Guard *guard) {
    __atomic_store_n(&guard->is_done, 1, __ATOMIC_RELEASE);
    leave_guard(guard);
}

WRAP(void, __cxa_guard_abort, Guard *guard) {
    leave_guard(guard);
}
