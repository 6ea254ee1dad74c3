// Measures foreign calls and charges them as instructions. A timer is noisy, and span is a maximum,
// so noise would land on it. Hence a site is charged nothing until it has taken a millisecond in
// all, time in which another process had the core is left out, and short calls are charged their
// mean.
#include "profile/timing.h"

#include "profile/blocks.h"
#include "profile/regions.h"

#include <sys/resource.h>
#include <time.h>

enum {
    SMALLEST_TOTAL = 1000000 * INSTRUCTIONS_PER_NANOSECOND,
    SHORT_CALL = 1000 * INSTRUCTIONS_PER_NANOSECOND,
    SAMPLES_FOR_A_MEAN = 64,
    SAMPLING_PERIOD = 17,
    // In nanoseconds. Asking the kernel whether we lost the core is too slow for shorter calls.
    LONG_CALL = 100000,
};

// What the kernel said of this thread at some time.
typedef struct {
    uint64_t time, processor_time;
    long waits; // times that it gave up the core of its own accord
} Usage;

__thread uint64_t timing_arrears;
static Usage checkpoint;
static uint64_t cost_of_reading;

static uint64_t read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static uint64_t minus(uint64_t from, uint64_t amount) {
    return from > amount ? from - amount : 0;
}

uint64_t timing_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t timing_since(uint64_t then) {
    return minus(timing_now() - then, cost_of_reading);
}

static void take_checkpoint(void) {
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    checkpoint.waits = usage.ru_nvcsw;
    checkpoint.processor_time = read_clock(CLOCK_THREAD_CPUTIME_ID);
    checkpoint.time = read_clock(CLOCK_MONOTONIC);
}

void timing_start(void) {
    take_checkpoint();
    cost_of_reading = UINT64_MAX;
    for (int i = 0; i < 32; i++) {
        uint64_t before = read_clock(CLOCK_MONOTONIC);
        uint64_t cost = read_clock(CLOCK_MONOTONIC) - before;
        if (cost < cost_of_reading)
            cost_of_reading = cost;
    }
}

static bool has_short_mean(const Timing *timing) {
    return timing->samples >= SAMPLES_FOR_A_MEAN && timing->sampled < timing->samples * SHORT_CALL;
}

void timing_begin(Frame *frame) {
    Timing *timing = &frame->account->timing;
    frame->started = 0;
    frame->forks = profiler.forks;
    strand_end_slowly_next(); // which counts a fork, as the quick way does not
    frame->calls = profiler.calls;
    if (!timing->wanted)
        return;
    if (timing->until_next) {
        timing->until_next--;
        return;
    }
    timing->until_next = has_short_mean(timing) ? SAMPLING_PERIOD - 1 : 0;
    frame->started = read_clock(CLOCK_MONOTONIC);
    if (frame->started - checkpoint.time > LONG_CALL) {
        take_checkpoint();
        frame->started = checkpoint.time;
    }
}

// A call that waited is charged its wait. Any other can only have been kept from the core.
static uint64_t nanoseconds_since(uint64_t started) {
    uint64_t elapsed = timing_since(started);
    if (elapsed < LONG_CALL)
        return elapsed;
    Usage before = checkpoint;
    take_checkpoint();
    if (checkpoint.waits != before.waits)
        return elapsed;
    uint64_t used = checkpoint.processor_time - before.processor_time;
    return minus(elapsed, minus(checkpoint.time - before.time, used));
}

// What was withheld came in small parts. While tasks are running, those were not all on one path,
// nor in this iteration, nor on this thread.
static void charge_arrears(uint64_t work) {
    profiler_charge_aside(work);
    timing_arrears += work;
    if (profiler.innermost_region)
        profiler.innermost_region->work_at_fork += work;
}

static void charge(Account *account, uint64_t instructions) {
    Timing *timing = &account->timing;
    if (!timing->charged && timing->withheld + instructions < SMALLEST_TOTAL) {
        timing->withheld += instructions;
        return;
    }
    timing->charged += timing->withheld + instructions;
    if (profiler_in_parallel())
        charge_arrears(timing->withheld);
    else
        instructions += timing->withheld;
    timing->withheld = 0;
    profiler_charge(instructions);
}

// Code that was called back has counted itself, and its time and that of its hooks are within the
// call's.
static uint64_t measure(const Frame *frame, uint64_t counted) {
    Timing *timing = &frame->account->timing;
    if (frame->started) {
        uint64_t nanoseconds = nanoseconds_since(frame->started);
        uint64_t hooks = (profiler.calls - frame->calls) * HOOK_COST;
        uint64_t instructions = minus(nanoseconds * INSTRUCTIONS_PER_NANOSECOND, counted + hooks);
        if (nanoseconds >= LONG_CALL)
            return instructions;
        timing->samples++;
        timing->sampled += instructions;
        if (!has_short_mean(timing))
            return instructions;
    }
    return has_short_mean(timing) ? timing->sampled / timing->samples : 0;
}

void timing_end(const Frame *frame, bool just_returned) {
    Account *account = frame->account;
    uint64_t counted = profiler_work() - frame->start.work;
    // A call through a pointer is taken to be foreign if it counted nothing.
    account->timing.wanted = account->origin.callee[0] || !counted;
    // The time of a call that ran tasks is mostly the profiler's.
    if (account->timing.wanted && just_returned && profiler.forks == frame->forks)
        charge(account, measure(frame, counted));
}
