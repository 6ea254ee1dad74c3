// What a run of the race checker found, in terms of the source.
#pragma once

#include "base/text.h"
#include "race/format.h"
#include "tools/race/expression.h"
#include "tools/trail.h"

typedef enum {
    CONSTRUCT_SPAWN,
    CONSTRUCT_CILK_FOR,
    CONSTRUCT_THREAD,
    CONSTRUCT_IGNORED,
    CONSTRUCT_TEAM, // this and the rest are OpenMP's
    CONSTRUCT_LEAGUE,
    CONSTRUCT_LOOP,
    CONSTRUCT_SIMD,
    CONSTRUCT_SECTIONS,
    CONSTRUCT_SINGLE,
    CONSTRUCT_TASK,
} ConstructKind;

typedef struct {
    Place place;
    ConstructKind kind;
    const char *name; // as it is written: "cilk_for", "omp parallel for"
    bool reached;
} Construct;

typedef enum {
    NAMING_C,       // the name is that of a variable or field
    NAMING_BLOCK,   // it is "the block allocated at x.c:12"
    NAMING_LIBC,    // it is "the hidden state of strtok"
    NAMING_UNKNOWN, // it is some other phrase
} Naming;

// The memory that is raced on, or a lock.
typedef struct {
    Variable variable;
    Naming naming;
    Expression field; // of a block, as one access has it: `q->tail`
    uint64_t address; // 0: there is no such lock
    bool is_librarys; // a block that the C++ library allocated for the user
    bool is_on_stack;
} Subject;

typedef struct {
    Verb verb;
    bool locked, atomic;
    Calls trail;
    Call fork;          // that gave its thread work; no file for the first thread
    uint64_t iteration; // of the construct's loop, from 1; 0 if unknown
    Subject lock;       // the latest that it held
    Expression expression;
} Access;

// All the racing pairs on one variable or field. The first that the run met stands for them.
typedef struct {
    Subject subject;
    Access earlier, later;
    Construct construct; // that makes those two parallel
    Place progress;      // where the construct's function was at the later access
    LIST(Access) others; // other lines and verbs
    bool races_itself;   // some write races with the same line's
    Excuse excuse;
} Race;

// One thread's part in a deadlock.
typedef struct {
    WaitsFor kind;
    Subject wanted, held;
    Calls trail, taken; // to the wait, and to where it took what it holds
} Wait;

typedef struct {
    bool happened; // otherwise another schedule could lead to it
    LIST(Wait) waits;
    Excuse excuse;
} Deadlock;

// An access, with the memory that it touches.
typedef struct {
    Subject subject;
    Access access;
} Party;

// Two cores that keep using different bytes of one cache line.
typedef struct {
    Party writer, other;
    Construct construct;
    uint64_t transfers, length; // of a sample's accesses: those that contend, and all
    bool walks, repeats;        // as in race/format.h
    Excuse excuse;
} Sharing;

typedef enum {
    CAUSE_NONE,
    CAUSE_APPEND, // this and the next three are of a lock's order
    CAUSE_LAST_WRITER,
    CAUSE_LOCKED_UPDATE,
    CAUSE_LOCKED_SUM,
    CAUSE_REDUCTION,
    CAUSE_ATOMIC,
    CAUSE_REDUCER,
} Cause;

// A write whose outcome can differ between runs, though it does not race.
typedef struct {
    Cause cause; // until it is judged, the one that its record suggests
    Party party;
    Call rival;          // the parallel section's write
    Place guard;         // its own section's first read of what that wrote
    uint64_t key, flags; // as in race/format.h
    Excuse excuse;
} Variation;

// Strings live in the arena of the judge's result. All but the judge starts zeroed.
typedef struct {
    Judge *judge;
    LIST(Race) races;
    LIST(Deadlock) deadlocks;
    LIST(Sharing) sharings;
    LIST(Variation) variations;
    LIST(Construct) constructs;
    Names uninstrumented; // libraries and files
    Place stopped_at;
    Place ignored;      // a parallel directive in a file that was built without -fopenmp
    bool started;       // some process was instrumented
    bool has_threads;   // of its own
    bool seeks_varying; // the run was asked for variations
    bool has_doubts;    // that only a scattered run can settle
    bool is_coarse;     // the run assumed some order, to save time
    Text handovers;     // the keys of reads that it wrongly took for parts of bare updates
    const char *defect; // why the run does not cover all that it should, or NULL
} Races;

// Copes with records that are cut short. `scattered` holds those of a second run, or is empty;
// only its races count.
void races_read(Races *races, const Text *records, const Text *scattered);
void races_free(Races *races);

// These take the trails. `is_excused`: by Cilksan's calls.
void races_add_pair(Races *races, Race pair, bool is_excused);
void races_add_deadlock(Races *races, Deadlock deadlock);
void races_add_construct(Races *races, Construct construct);
void races_add_sharing(Races *races, Sharing sharing);
void races_add_variation(Races *races, Variation variation);
// Once all are in, drops those whose writes commute.
void races_judge_variations(Races *races);
// Finds the access's expression, and what that adds to the name of its memory.
void races_spell(Races *races, Party *party);
// Puts everything in source order.
void races_sort(Races *races);

void race_free(Race *race);
void deadlock_free(Deadlock *deadlock);
void sharing_free(Sharing *sharing);

Place access_place(const Access *access);
// The same, with the column of its expression.
Place access_column(const Access *access);
// Whether both are parts of one variable, or of blocks from one allocation.
bool subjects_are_one(const Subject *a, const Subject *b);
void subject_add_to_suspect(const Subject *subject, const Access *access, Suspect *suspect);
// `frontier.tail`, "the block allocated at x.c:12", or "the block allocated at x.c:12 (q->tail)".
const char *subject_name(const Subject *subject, Arena *arena);
// The same within a sentence, where C is quoted.
const char *subject_phrase(const Subject *subject, Arena *arena);
