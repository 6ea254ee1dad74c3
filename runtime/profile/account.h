// The figures of one place in the program.
//
// work       Instructions run.
// span       Instructions along the longest chain of strands that must run in order: the critical
//            path. The burdened span adds the cost of a steal wherever one could happen.
// outermost  Said of an invocation that is within no other from the same site. Only those add to a
//            site's work and span, so that recursion counts once.
// local      Spent in the callee itself, not in what it calls or spawns.
#pragma once

#include "profile/library.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ACCOUNT_PROGRAM, // what no site leads to: main's own code, and constructors
    ACCOUNT_CALL,
    ACCOUNT_SPAWN,
    ACCOUNT_LOOP,
    ACCOUNT_TEAM,  // an OpenMP parallel region
    ACCOUNT_NAMED, // a region that the user marked
} AccountKind;

typedef struct {
    const char *file, *function;
    const char *callee; // may be NULL
    unsigned line;
} Origin;

// Over some invocations. The local span is the callee's own part of each one's critical path. No
// figure needs the work and span of inner invocations, and they are left undefined.
typedef struct {
    uint64_t count, work, span, local_work, local_span;
} Sums;

typedef struct {
    Sums all;
    // path.c's: the ledger's share of the current stretch of path.
    uint64_t stretch;
    Sums *share;
    Sums on_span; // filled in at the end
} Ledger;

// Each invocation goes in one of its site's ledgers. Cilkprof's figures are sums of them.
typedef enum {
    NESTING_INNER,
    NESTING_TOP_SITE,   // outermost, but its caller is within another instance of itself
    NESTING_TOP_CALLER, // made by the outermost instance of its caller
    NESTING_COUNT,
} Nesting;

// Time outside counted code, as instructions.
typedef struct {
    bool wanted;         // the next call should be measured
    unsigned until_next; // short calls that may yet go unmeasured
    uint64_t samples, sampled;
    uint64_t withheld; // measured while the total was too small to count
    uint64_t charged;
} Timing;

typedef struct Account {
    Ledger ledgers[NESTING_COUNT];
    bool *active;           // the compiler may copy a site, and the copies share this
    unsigned *open_callees; // the active sites of the same function that have `has_callee`
    bool has_callee;        // false where the invocation is more of the function's own code

    AccountKind kind;
    const LibraryCost *model; // of a callee that does not count itself, if we have one
    bool maybe_foreign;       // the callee has no model, and is not known to count itself
    bool is_uncounted;        // the callee has a name, and is known not to count itself
    uint32_t alternatives;    // the changes that it is a part of; see alternatives.h
    Timing timing;

    // Of a loop. The last two are the work of one iteration, summed over the invocations.
    uint64_t iterations, tasks, heaviest, mean;
    // Of a call that takes a lock, while other tasks may run.
    uint64_t locks_taken, held;

    // Of an OpenMP construct. The delay is as in profiler.h's Schedules.
    const char *construct;
    unsigned threads;
    int64_t delay;
    uint64_t barrier_wait; // what would be saved if its threads went straight on to the next phase

    Origin origin;
    const void *address; // of a call
    struct Account *next;
} Account;
