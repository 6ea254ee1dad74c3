// Fixed costs for common calls to libc and the compiler's own library. They are too short to time,
// and a fixed cost is the same on every run.
#pragma once

#include <stdint.h>

// What a call costs besides its fixed part. Arguments are numbered from 1.
typedef enum {
    RULE_FIXED,
    RULE_BYTES_IN_2,
    RULE_BYTES_IN_3,
    RULE_BYTES_1_TIMES_2,
    RULE_STRING_1,
    RULE_STRING_2,
    RULE_BOTH_STRINGS,
    RULE_STRING_1_UP_TO_2,
    RULE_FIND_IN_STRING,
    RULE_FIND_IN_BYTES,
    RULE_COMPARE_STRINGS,
    RULE_COMPARE_STRINGS_UP_TO_3,
    RULE_COMPARE_BYTES,
    // These cost their fixed part, and the profiler needs to know of them.
    RULE_LOCKS_1,
    RULE_UNLOCKS_1,
    RULE_STARTS_THREADS,
    RULE_ENDS_PROCESS,    // without running destructors
    RULE_WAITS_FOR_RANKS, // for a time that is no work, even by the clock
    // These are OpenMP's, and are charged to the code that calls them.
    RULE_OPENMP,
    RULE_STARTS_TEAM,
} CostRule;

typedef struct {
    const char *names; // separated by spaces; one that ends in * is a prefix
    unsigned instructions;
    CostRule rule;
} LibraryCost;

// NULL if the function has no model.
const LibraryCost *library_find(const char *name);
// Called just before the function, with its first three arguments.
uint64_t library_cost(const LibraryCost *model, const uintptr_t *arguments);
