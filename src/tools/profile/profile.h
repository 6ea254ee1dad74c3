// A program's profile. Every quantity is in its unit: instructions, or nanoseconds.
#pragma once

#include "base/arena.h"
#include "base/diagnostic.h"

#include <stdint.h>

enum {
    INSTRUCTIONS_PER_NANOSECOND = 4 // with a clock, for code whose own time is not known
};

typedef enum {
    SITE_CALL,
    SITE_SPAWN,
    SITE_LOOP, // a parallel one
    SITE_TEAM, // an OpenMP parallel region
    SITE_SERIAL_LOOP,
    SITE_REGION, // named by the user; `callee` is its name
} SiteKind;

// Cilkprof's figures are over all of a site's invocations, or those on the critical path,
typedef enum {
    OVER_WORK,
    OVER_SPAN,
    OVER_COUNT,
} Over;

// and keep recursion from counting twice in one of three ways.
typedef enum {
    WAY_TOP_CALL_SITE, // invocations within no other from this site, with their callees
    WAY_TOP_CALLER,    // those made by the outermost instance of the caller, with their callees
    WAY_LOCAL,         // all invocations, without their callees
    WAY_COUNT,
} Way;

typedef struct {
    uint64_t work, span, count;
} SiteFigures;

// From `low` up to `high`, as the linker placed them in the executable.
typedef struct {
    uint64_t low, high;
} AddressRange;

typedef struct {
    SiteKind kind;
    Place place;
    const char *function; // that it is in
    const char *callee;   // empty if there is no name for it
    bool foreign;         // the callee was not counted, but timed or charged a fixed cost
    bool inlined;         // some or all of its calls were
    bool is_folded;       // into another row, by library.h
    uint64_t count, count_on_span;

    // Of a loop:
    uint64_t iterations; // over all its runs; for a serial loop, as it was compiled
    uint64_t tasks;      // into which a parallel one was cut
    double imbalance;    // the heaviest iteration of a parallel one over the mean; otherwise 0
    unsigned last_line;  // of a serial one
    Place within_loop;   // the innermost serial loop around any site; no file if there is none

    // Of an OpenMP construct:
    const char *construct; // as in "omp parallel for"; NULL for any other site
    unsigned threads;      // in its team
    int64_t delay;         // its part of the schedules'
    uint64_t barrier_wait; // what its threads would save by going straight on to the next phase

    // With all that the callee calls. An invocation within another from this site is not added
    // again.
    uint64_t work, span;
    uint64_t on_span; // its part of the program's span

    // The parts of the program's work and span that are in the callee's own code. Over calls,
    // spawns, parallel loops and the code outside them, these add up to the whole. Serial loops and
    // regions overlap the function that they are in.
    uint64_t local_work, local_span;
    uint64_t timed; // the part of the local work that was measured with a clock

    SiteFigures cilkprof[OVER_COUNT][WAY_COUNT];
    // A call instruction's return address, or all the code of a serial loop or an inlined call.
    LIST(AddressRange) code;
} ProfileSite;

// A place that takes a lock while other tasks may be running.
typedef struct {
    Place place;
    uint64_t count;
    uint64_t held; // in all
    size_t site;   // the index of its call, until the rows are merged
} ProfileLock;

// The instructions that came from one source line, wherever they were inlined.
typedef struct {
    Place place;
    uint64_t work;
    uint64_t on_span; // at least this much: the shortest strands are not looked into
} ProfileLine;

// One compiled copy of an innermost loop, whose addresses move on in each iteration.
typedef struct {
    Place place; // of the branch that closes it
    unsigned streams;
    uint64_t bytes; // that they passed over, in all
} ProfileSweep;

typedef struct {
    const char *spelling, *name;
    const char *real_path; // NULL if there is no such file
} ProfileFile;

// How the time that OpenMP's schedules take differs from the bounds that work and span give. It
// holds only for as many cores as there were threads.
typedef struct {
    unsigned threads; // 0 if no team ran
    uint64_t idle;    // over W/P
    int64_t delay;    // over (W - S)/P + S; less than 0 where that bound is known to be loose
} Schedules;

// A zeroed profile is empty. Its strings are in its arena.
typedef struct {
    Arena arena;
    bool in_time; // the unit is the nanosecond
    uint64_t work, span, burdened_span;
    uint64_t timed;
    bool has_threads;       // of its own, which are not followed
    const char *unfollowed; // why the run was given up, or NULL
    Place stopped_at;       // by a signal; no file if there was none
    // Summed over the parallel phases: for how long the busiest lock was held, and by how much that
    // exceeds the phase's span.
    uint64_t locked, lock_delay;
    Schedules schedules;
    uint64_t outside_work, outside_span; // in no site: main's own code
    LIST(ProfileSite) sites;             // most work first
    LIST(ProfileLine) lines;             // the same
    LIST(ProfileLock) locks;             // longest held first
    LIST(ProfileSweep) sweeps;
    uint64_t resident; // the most memory that it held, in bytes
    LIST(ProfileFile) files;
} Profile;

// How many times faster than on one core.
typedef struct {
    double least, most;
    double burdened; // the least, if every continuation is stolen
} Speedup;

// The compiler and the front end may spell one file in two ways. This gives the first spelling that
// it was asked about, always at one address.
const char *profile_file_name(Profile *profile, const char *spelling);
// For places whose files are named so.
static inline bool profile_same_line(Place one, Place other) {
    return one.line == other.line && one.file == other.file;
}

// Turns a row for each copy of a site or line that the compiler made into one for each in the
// source.
void profile_merge_rows(Profile *profile);
void profile_free(Profile *profile);

// 1 where there is no work.
double profile_parallelism(uint64_t work, uint64_t span);
Speedup profile_speedup(const Profile *profile, unsigned cores);
// Those that bear on so many cores.
Schedules profile_schedules(const Profile *profile, unsigned cores);
