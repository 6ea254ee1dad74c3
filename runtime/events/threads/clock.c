// Sleeps and deadlines. Who wakes first is decided by counted time, so it is the same in every run;
// the sleeper then waits out what is left of the real time, so the program's clocks agree.
#include "events/threads/clock.h"

#include "events/wrap.h"

#include <errno.h>
#include <sched.h>
#include <sys/time.h>
#include <threads.h>
#include <unistd.h>

#define SECOND 1000000000L
#define MICROSECOND 1000L

// A deadline is nearly always the thread's last reading of the clock plus a constant. Measuring it
// from that reading, and not from the present, gives the constant exactly.
static __thread struct timespec last_readings[2];

static struct timespec *last_reading(clockid_t clock) {
    return &last_readings[clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE];
}

static void tell_stored(const void *time, size_t size, uintptr_t pc) {
    if (time)
        on_clock_stored(time, size, pc);
}

WRAP(int, clock_gettime, clockid_t clock, struct timespec *time) {
    int result = __real_clock_gettime(clock, time);
    if (result == 0)
        tell_stored(time, sizeof *time, RETURN_ADDRESS());
    if (result == 0 && clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID)
        *last_reading(clock) = *time;
    return result;
}

WRAP(int, gettimeofday, struct timeval *time, void *zone) {
    int result = __real_gettimeofday(time, zone);
    if (result == 0)
        tell_stored(time, sizeof *time, RETURN_ADDRESS());
    if (result == 0 && time)
        *last_reading(CLOCK_REALTIME) =
            (struct timespec){time->tv_sec, time->tv_usec * MICROSECOND};
    return result;
}

WRAP(int, timespec_get, struct timespec *time, int base) {
    int result = __real_timespec_get(time, base);
    if (result)
        tell_stored(time, sizeof *time, RETURN_ADDRESS());
    if (result == TIME_UTC)
        *last_reading(CLOCK_REALTIME) = *time;
    return result;
}

WRAP(time_t, time, time_t *result) {
    tell_stored(result, sizeof *result, RETURN_ADDRESS());
    *last_reading(CLOCK_REALTIME) = (struct timespec){__real_time(result), 0};
    return last_reading(CLOCK_REALTIME)->tv_sec;
}

static Nanoseconds between(struct timespec start, struct timespec end) {
    __int128 time = ((__int128)end.tv_sec - start.tv_sec) * SECOND + end.tv_nsec - start.tv_nsec;
    return time < 0 ? 0 : time < INT64_MAX ? (Nanoseconds)time : INT64_MAX;
}

Nanoseconds clock_limit(clockid_t clock, const struct timespec *deadline) {
    if (!deadline)
        return FOR_EVER;
    struct timespec start = *last_reading(clock);
    if (!start.tv_sec)
        __real_clock_gettime(clock, &start);
    return between(start, *deadline);
}

static void pass_time(Nanoseconds time) {
    Nanoseconds end = scheduler_now() + time;
    thread_yield();
    for (pthread_testcancel(); scheduler_now() < end; pthread_testcancel())
        thread_wait(WAIT_IDLE, last_readings, end - scheduler_now(), 0);
}

WRAP(int, clock_nanosleep, clockid_t clock, int flags, const struct timespec *time,
     struct timespec *left) {
    if (!thread_self() || !thread_has_company() || time->tv_sec < 0 || time->tv_nsec < 0 ||
        time->tv_nsec >= SECOND)
        return __real_clock_nanosleep(clock, flags, time, left);
    if (flags & TIMER_ABSTIME) {
        pass_time(clock_limit(clock, time));
        *last_reading(clock) = *time;
        return __real_clock_nanosleep(clock, flags, time, left);
    }
    struct timespec start, end;
    Nanoseconds length = between((struct timespec){0}, *time);
    __real_clock_gettime(CLOCK_MONOTONIC, &start);
    pass_time(length);
    __real_clock_gettime(CLOCK_MONOTONIC, &end);
    if (between(start, end) >= length)
        return 0;
    length -= between(start, end);
    struct timespec rest = {(time_t)(length / SECOND), (long)(length % SECOND)};
    return __real_clock_nanosleep(clock, 0, &rest, left);
}

int clock_time_out(clockid_t clock, const struct timespec *deadline) {
    if (!deadline || !deadline->tv_sec)
        return ETIMEDOUT;
    while (__real_clock_nanosleep(clock, TIMER_ABSTIME, deadline, NULL) == EINTR) {
    }
    *last_reading(clock) = *deadline;
    return ETIMEDOUT;
}

void clock_sleep(Nanoseconds time) {
    struct timespec length = {(time_t)(time / SECOND), (long)(time % SECOND)};
    __wrap_clock_nanosleep(CLOCK_MONOTONIC, 0, &length, NULL);
}

static int sleep_for(const struct timespec *time, struct timespec *left) {
    int error = __wrap_clock_nanosleep(CLOCK_MONOTONIC, 0, time, left);
    if (error)
        errno = error;
    return error ? -1 : 0;
}

WRAP(int, nanosleep, const struct timespec *time, struct timespec *left) {
    return sleep_for(time, left);
}

WRAP(int, thrd_sleep, const struct timespec *time, struct timespec *left) {
    return sleep_for(time, left) == 0 ? 0 : errno == EINTR ? -1 : -2;
}

WRAP(int, usleep, useconds_t microseconds) {
    long time = microseconds * MICROSECOND;
    return sleep_for(&(struct timespec){time / SECOND, time % SECOND}, NULL);
}

WRAP(unsigned, sleep, unsigned seconds) {
    struct timespec left = {0};
    return sleep_for(&(struct timespec){seconds, 0}, &left) ? (unsigned)left.tv_sec : 0;
}

WRAP(int, sched_yield, void) {
    if (!thread_self())
        return __real_sched_yield();
    thread_yield();
    return 0;
}

WRAP(void, thrd_yield, void) {
    __wrap_sched_yield();
}
