// The timers of one run: a file that the lab makes, and that each process of the run maps. So they
// need no writing out, and survive _exit.
//
// An interval's time is that during which at least one thread is within it. Recursion and
// parallel calls are therefore not counted twice.
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

#define TIMERS_VARIABLE "HEDDLE_TIMERS"

enum {
    MOST_TIMERS = 2048,
    // An entry costs about 50 ns. A timer that has had this many, which took less than that on
    // average, stops for the rest of the run.
    TRIAL_ENTRIES = 1024,
    SHORTEST_ENTRY_NS = 2000,
    // A timer's state has the number of entries that are open in its low bits. Above them is the
    // time in ns, less the clock at the first of those entries. It wraps after 19 hours.
    OPEN_BITS = 18,
    OPEN_MASK = (1 << OPEN_BITS) - 1,
};

typedef struct {
    _Atomic uint64_t key; // 0: it is free
    _Atomic uint64_t state, entries;
    _Atomic uint32_t has_stopped;
    uint32_t line;
    char name[112], file[112]; // of a long file's name, the end
} Timer;

typedef struct {
    _Atomic uint64_t is_full;
    _Alignas(256) Timer timers[MOST_TIMERS];
} Timers;

static inline uint64_t timers_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t timer_elapsed(uint64_t state, uint64_t now) {
    return (state + (state & OPEN_MASK ? now << OPEN_BITS : 0)) >> OPEN_BITS;
}
