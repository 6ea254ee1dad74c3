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

// Strings live in the arena of the judge's result. All but the judge starts zeroed.
typedef struct {
    Judge *judge;
    LIST(Race) races;
    LIST(Deadlock) deadlocks;
    LIST(Construct) constructs;
    Names uninstrumented; // libraries and files
    Place stopped_at;
    bool started;       // some process was instrumented
    bool has_threads;   // of its own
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
// Puts everything in source order.
void races_sort(Races *races);

void race_free(Race *race);
void deadlock_free(Deadlock *deadlock);

Place access_place(const Access *access);
// `frontier.tail`, "the block allocated at x.c:12", or "the block allocated at x.c:12 (q->tail)".
const char *subject_name(const Subject *subject, Arena *arena);
// The same within a sentence, where C is quoted.
const char *subject_phrase(const Subject *subject, Arena *arena);
