// What one core does to each cache line in one sample (samples.h).
#pragma once

#include "race/locks.h"
#include "race/paths.h"

enum {
    CACHE_LINE = 64,
    MOST_LINES = 1 << 11 // of a footprint; any more are left out
};

// One access of a sample.
typedef struct {
    uintptr_t address;
    uint64_t action; // as in check.h
    Path caller;
    Locks locks;
    uint16_t iteration; // changes with each, of any parallel loop
    uint8_t size;
    bool is_misdealt; // a real run would give neighbouring iterations to the same thread
} Logged;

// The reads or the writes of one line. The instruction that makes most of them stands for all.
typedef struct {
    uint64_t bytes, own_bytes; // a bit each: of all the accesses, and of that instruction's
    uint64_t action;
    Path caller;
    uint32_t previous; // stands for the line that the instruction came from; 0 if there is none
    uint16_t count, first, last; // the last two are places in the sample
    uint16_t lead;               // of the instruction over the others
    uint16_t iteration;          // of the latest
    uint8_t offset;              // of one of the instruction's accesses
    bool repeats;                // within one iteration
} Use;

typedef struct {
    uintptr_t address;
    uintptr_t lock; // that all of its accesses held, or 0
    Use reads, writes;
} Line;

typedef struct {
    Line *lines;
    uint32_t count;
    uint32_t length; // of the sample, in accesses
} Footprint;

#define ANY_WORKER UINTPTR_MAX

// Of the accesses that hold this worker's lock. It lasts until the next is made.
Footprint footprint_make(const Logged *log, uint32_t length, uintptr_t worker);
// Looks in the latest that was made. Returns NULL if that does not touch the line.
const Line *footprint_find(uintptr_t address);
// How many of its accesses this instruction stands for.
uint32_t footprint_count(const Footprint *footprint, uint64_t action);
