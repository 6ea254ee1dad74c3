// Waits for descriptors, signals and child processes. A thread that blocked in one would keep its
// turn from the thread that it waits for, so it makes attempts that cannot block, and sleeps in
// between. What precedes the sending of a signal precedes the end of a later wait for one.
#include "events/threads/clock.h"
#include "race/hooks_descriptors.h"
#include "race/hooks_libc.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MICROSECOND = 1000,
    MILLISECOND = 1000000,
    SECOND = 1000000000,
    PAUSE = MILLISECOND,
};

// Returns at once, with 0 if the wait is not over. Handlers may run, as `mask` allows.
typedef int Attempt(void *call, const sigset_t *mask);

int __real_ppoll(struct pollfd *, nfds_t, const struct timespec *, const sigset_t *);
int __real_pselect(int, fd_set *, fd_set *, fd_set *, const struct timespec *, const sigset_t *);
int __real_epoll_pwait(int, struct epoll_event *, int, int, const sigset_t *);
int __real_sigtimedwait(const sigset_t *, siginfo_t *, const struct timespec *);

static const struct timespec at_once;
static bool signals; // a beacon, and whether it has been released

static bool shares_turns(void) {
    return thread_self() && thread_has_company();
}

static Nanoseconds limit_of(const struct timespec *time) {
    bool is_near = time && (uint64_t)time->tv_sec < INT64_MAX / SECOND;
    return is_near ? (Nanoseconds)time->tv_sec * SECOND + (Nanoseconds)time->tv_nsec : FOR_EVER;
}

static Nanoseconds limit_of_milliseconds(int time) {
    return time < 0 ? FOR_EVER : (Nanoseconds)time * MILLISECOND;
}

// Signals are blocked between the attempts, so that each one interrupts the wait, as it should.
static int wait_in_turns(Attempt *attempt, void *call, Nanoseconds limit, const sigset_t *mask) {
    sigset_t all, own;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &own);
    int result;
    while (!(result = attempt(call, mask ? mask : &own))) {
        Nanoseconds pause = limit < PAUSE ? limit : PAUSE;
        clock_sleep(pause);
        if (!limit)
            break;
        limit -= limit == FOR_EVER ? 0 : pause;
    }
    int saved = errno;
    pthread_sigmask(SIG_SETMASK, &own, NULL);
    errno = saved;
    return result;
}

static int wait_for_descriptors(Attempt *attempt, void *call, Nanoseconds limit,
                                const sigset_t *mask) {
    int ready = wait_in_turns(attempt, call, limit, mask);
    if (ready > 0)
        descriptors_follow_senders();
    return ready;
}

typedef struct {
    struct pollfd *files;
    nfds_t count;
} Poll;

static int attempt_poll(void *call, const sigset_t *mask) {
    const Poll *poll = call;
    return __real_ppoll(poll->files, poll->count, &at_once, mask);
}

WRAP(int, poll, struct pollfd *files, nfds_t count, int time) {
    if (!shares_turns())
        return __real_poll(files, count, time);
    return wait_for_descriptors(attempt_poll, &(Poll){files, count}, limit_of_milliseconds(time),
                                NULL);
}

WRAP(int, ppoll, struct pollfd *files, nfds_t count, const struct timespec *time,
     const sigset_t *mask) {
    if (!shares_turns())
        return __real_ppoll(files, count, time, mask);
    return wait_for_descriptors(attempt_poll, &(Poll){files, count}, limit_of(time), mask);
}

typedef struct {
    int count;
    fd_set *sets[3], wanted[3];
} Select;

// Each attempt empties the sets.
static int attempt_select(void *call, const sigset_t *mask) {
    Select *select = call;
    for (int i = 0; i < 3; i++)
        if (select->sets[i])
            *select->sets[i] = select->wanted[i];
    return __real_pselect(select->count, select->sets[0], select->sets[1], select->sets[2],
                          &at_once, mask);
}

static int select_in_turns(Select select, Nanoseconds limit, const sigset_t *mask) {
    for (int i = 0; i < 3; i++)
        if (select.sets[i])
            select.wanted[i] = *select.sets[i];
    return wait_for_descriptors(attempt_select, &select, limit, mask);
}

WRAP(int, pselect, int count, fd_set *reads, fd_set *writes, fd_set *errors,
     const struct timespec *time, const sigset_t *mask) {
    if (!shares_turns() || count > FD_SETSIZE)
        return __real_pselect(count, reads, writes, errors, time, mask);
    return select_in_turns((Select){count, .sets = {reads, writes, errors}}, limit_of(time), mask);
}

WRAP(int, select, int count, fd_set *reads, fd_set *writes, fd_set *errors, struct timeval *time) {
    if (!shares_turns() || count > FD_SETSIZE)
        return __real_select(count, reads, writes, errors, time);
    Nanoseconds limit =
        limit_of(time ? &(struct timespec){time->tv_sec, time->tv_usec * MICROSECOND} : NULL);
    int ready = select_in_turns((Select){count, .sets = {reads, writes, errors}}, limit, NULL);
    if (time && !ready)
        *time = (struct timeval){0};
    return ready;
}

typedef struct {
    int file;
    struct epoll_event *events;
    int count;
} Epoll;

// With no time to wait, epoll_pwait does not look for signals.
static int attempt_epoll(void *call, const sigset_t *mask) {
    const Epoll *epoll = call;
    return __real_epoll_pwait(epoll->file, epoll->events, epoll->count, 0, NULL)
               ?: __real_ppoll(NULL, 0, &at_once, mask);
}

WRAP(int, epoll_pwait, int file, struct epoll_event *events, int count, int time,
     const sigset_t *mask) {
    if (!shares_turns())
        return __real_epoll_pwait(file, events, count, time, mask);
    return wait_for_descriptors(attempt_epoll, &(Epoll){file, events, count},
                                limit_of_milliseconds(time), mask);
}

WRAP(int, epoll_wait, int file, struct epoll_event *events, int count, int time) {
    return __wrap_epoll_pwait(file, events, count, time, NULL);
}

static void before_signalling(void) {
    if (shares_turns()) {
        signals = true;
        on_release(&signals);
    }
}

static void follow_signallers(void) {
    if (signals && thread_self())
        on_acquire(&signals);
}

WRAP(int, kill, pid_t process, int number) {
    before_signalling();
    return __real_kill(process, number);
}

WRAP(int, pthread_kill, pthread_t thread, int number) {
    before_signalling();
    return __real_pthread_kill(thread, number);
}

// The handler must follow the sender too.
static int attempt_handler(void *call, const sigset_t *mask) {
    (void)call;
    follow_signallers();
    return __real_ppoll(NULL, 0, &at_once, mask);
}

WRAP(int, sigsuspend, const sigset_t *mask) {
    follow_signallers();
    return shares_turns() ? wait_in_turns(attempt_handler, NULL, FOR_EVER, mask)
                          : __real_sigsuspend(mask);
}

WRAP(int, pause, void) {
    follow_signallers();
    return shares_turns() ? wait_in_turns(attempt_handler, NULL, FOR_EVER, NULL) : __real_pause();
}

typedef struct {
    const sigset_t *wanted;
    siginfo_t *details;
} Sigwait;

static int attempt_sigwait(void *call, const sigset_t *mask) {
    const Sigwait *wait = call;
    int number = __real_sigtimedwait(wait->wanted, wait->details, &at_once);
    if (number > 0 || errno != EAGAIN)
        return number;
    sigset_t others;
    sigorset(&others, mask, wait->wanted);
    return __real_ppoll(NULL, 0, &at_once, &others);
}

WRAP(int, sigtimedwait, const sigset_t *wanted, siginfo_t *details, const struct timespec *time) {
    int number = shares_turns() ? wait_in_turns(attempt_sigwait, &(Sigwait){wanted, details},
                                                limit_of(time), NULL)
                                : __real_sigtimedwait(wanted, details, time);
    if (number > 0)
        follow_signallers();
    if (!number)
        errno = EAGAIN;
    return number ?: -1;
}

WRAP(int, sigwaitinfo, const sigset_t *wanted, siginfo_t *details) {
    return __wrap_sigtimedwait(wanted, details, NULL);
}

WRAP(int, sigwait, const sigset_t *wanted, int *result) {
    int number;
    while ((number = __wrap_sigtimedwait(wanted, NULL, NULL)) < 0)
        if (errno != EINTR)
            return errno;
    *result = number;
    return 0;
}

WRAP(pid_t, waitpid, pid_t process, int *status, int options) {
    while (shares_turns() && !(options & WNOHANG)) {
        pid_t child = __real_waitpid(process, status, options | WNOHANG);
        if (child)
            return child;
        clock_sleep(PAUSE);
    }
    return __real_waitpid(process, status, options);
}

WRAP(pid_t, wait, int *status) {
    return __wrap_waitpid(-1, status, 0);
}
