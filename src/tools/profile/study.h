// A profile, and all that is worked out from it: what changes would gain, which are worth making,
// and how it differs from the last.
#pragma once

#include "base/text.h"
#include "tools/profile/layout.h"
#include "tools/profile/profile.h"
#include "tools/tool.h"

// The figures of a site at an earlier time.
typedef struct {
    bool known;
    unsigned line;
    uint64_t work, on_span, count;
} Earlier;

// What has been learnt about a site.
typedef struct {
    // The program's span if the site took half as long, and no time at all. Unless `exact`, these
    // suppose that no other path takes over.
    uint64_t span_if_halved, span_if_gone;
    bool exact;
    Earlier earlier;
    uint64_t locked;    // the part of the profile's that is known to be in the site
    uint64_t footprint; // in bytes, of one run of a loop that is probably bound by memory; or 0
} Insight;

typedef enum {
    STRATEGY_OPTIMIZE_CONTENTS,
    STRATEGY_REDUCE_CALLS,
    STRATEGY_PARALLELIZE_CONTENTS,
    STRATEGY_PARALLELIZE_CALLS,
    STRATEGY_COARSEN,
} Strategy;

// What is wrong at a site. Each has one strategy.
typedef enum {
    FAULT_TINY_LOOPS,       // a serial loop starts many short parallel ones
    FAULT_TINY_TASKS,       // of a spawn or a parallel loop
    FAULT_SERIAL_LOOP,      // is on the span
    FAULT_CALLS_IN_LOOP,    // the same, and it does little but make this call
    FAULT_SPAWNS_IN_LOOP,   // which hands them out one steal at a time
    FAULT_SERIAL_RECURSION, // branches, and could spawn
    FAULT_SERIAL_CODE,      // a callee's own code, or a library's, is on the span
    FAULT_IDLE_THREADS,     // an OpenMP schedule shares the work out unevenly
    FAULT_FEW_ITERATIONS,   // in an OpenMP loop, while the loop within it has more
    FAULT_NEEDLESS_BARRIER, // after an OpenMP loop
    FAULT_LOCKED_TOTAL,     // a critical section does what a reduction would
    FAULT_LONG_LOCK,
    FAULT_MANY_CALLS,
    FAULT_HOT_CALLEE,
    FAULT_HOT_LOOP,
} Fault;

// The program as it would be after a change.
typedef struct {
    uint64_t work, span;
    uint64_t burden; // what the burdened span has over the span
    uint64_t locked;
    Schedules schedules;
} Outlook;

// What to write in an OpenMP directive. Any of it may be missing.
typedef struct {
    const char *text;
    Place directive;
    const char *caveat;   // a sentence
    const char *obstacle; // why there is no `collapse` for a loop within a parallel one
    unsigned next_line;   // of the loop that a `nowait` lets threads go on to
} Clause;

typedef struct {
    Fault fault;
    Place place;
    const ProfileSite *site;  // NULL for a lock
    const ProfileSite *scope; // all that the change affects: the site, or one around it
    const ProfileLock *lock;  // that a reduction replaces
    Clause clause;
    bool is_unlikely; // to be open, as where a loop looks like steps that must be taken in order
    Outlook outlook;
    double gain;       // how many times as fast the whole program would be
    double gain_alone; // the same, if no other path took over
} Advice;

typedef LIST(struct Study *) Studies;

typedef struct Study {
    Profile profile;
    unsigned rank;
    const char *rank_suffix; // of its files: see events/rank.h
    Studies ranks;           // all of them, if there are several and this one limits the run
    unsigned cores;          // of the machine that it is judged for
    const ToolSettings *settings;
    Sources sources;

    Insight *insights; // one for each site
    // The sites large enough to deserve advice, and which of them hold which.
    LIST(const ProfileSite *) notable;
    bool *holds;
    LIST(const ProfileSite *) carried; // by the second run
    bool second_run_failed;

    LIST(Advice) advice; // best first
    struct {
        bool known;
        uint64_t work, span;
    } earlier;
} Study;

static inline Insight *study_insight(const Study *study, const ProfileSite *site) {
    return &study->insights[site - study->profile.sites.items];
}

// Reads a finished run's records, and gives each site its bounds. On failure returns NULL, and sets
// the result's failure. Under MPI, the study is that of the rank which limits the run.
Study *study_new(const ToolRun *run, Result *result);
// Adds what a rank wrote at a path, after what any program without a rank did: a script may have
// run that before the launcher.
void study_read_files(const char *path, const char *rank_suffix, Text *text);
// Says where or why a run that did not finish was stopped, if its records tell.
void study_place_the_stop(const ToolRun *run, Result *result);
// For the run whose records are to be read.
void study_add_variables(const ToolSettings *settings, unsigned cores, Arena *arena,
                         Arguments *variables);
// Takes a Study.
void study_free(void *state);
