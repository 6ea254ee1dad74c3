// The state of an OpenMP program, common to gcc's entry points and clang's.
//
// team     The threads of a parallel region. Outside any, and in a `target` or in each of `teams`,
//          there is an initial team of one.
// member   One thread's part in a team, with its implicit task.
// task     Implicit or explicit. An explicit task runs at once, on the thread that makes it.
// piece    Work that might go to any thread: an iteration, a section or a single block.
//
// Only one thread runs at a time, and none is suspended here unless it waits. So nothing is locked.
#pragma once

#include "events/threads/lock.h"

typedef struct Task Task;
typedef struct Team Team;
typedef struct Group Group;
typedef struct Dependences Dependences;
typedef struct Common Common;
typedef void Routine(void *argument);

// Numbered as omp_sched_t is.
typedef enum {
    SCHEDULE_RUNTIME,
    SCHEDULE_STATIC,
    SCHEDULE_DYNAMIC,
    SCHEDULE_GUIDED,
    SCHEDULE_AUTO,
} Schedule;

// The control variables, which each task inherits.
typedef struct {
    unsigned threads, thread_limit, max_active_levels;
    Schedule schedule;
    int chunk;
    bool dynamic;
} Settings;

// The counter goes from `first` by `step`, modulo 2^64.
typedef struct {
    uint64_t first, step, count;
} Range;

// A member's progress through a worksharing loop.
typedef struct {
    Range range;
    uint64_t chunk_size; // 0: one block a thread
    uint64_t chunk_count, round;
    uint64_t chunk;     // the one being run, if `has_chunk`
    uint64_t turn_base; // how many chunks the team's earlier ordered loops had
    unsigned serial;    // counts the team's loops
    bool is_static, is_ordered, has_chunk;
    bool spares_first;        // the first chunk goes to thread 1
    bool is_misdealt;         // its chunks are smaller than a real runtime's might be
    bool is_watched, is_last; // a watcher gives the chunks, and says if this is the loop's last
} Loop;

typedef struct {
    Team *team;
    unsigned number;
    Loop loop;
    Common *common, *doacross; // of the construct that it is in
    unsigned commons, singles; // how many it has met; the singles since the last barrier

    uintptr_t stack_top;  // the stack below this is its own
    long blocks_before;   // how many heap blocks its thread had when it began
    unsigned inner_loops; // `loop` constructs that are open within a piece
    bool in_pieces;       // the listener takes its pieces to be parallel
    bool is_distinct;     // it may have storage of its own anywhere
    bool leads_teams;     // from within a piece; its later pieces are in order
} Member;

struct Task {
    Member *member;
    Task *parent; // for an implicit task, the one that began the region
    Settings settings;
    Group *group; // the innermost taskgroup, which may be an ancestor's
    Dependences *dependences;
    unsigned number; // the thread that it is told it runs on, if `has_number`
    bool has_number, is_explicit, is_deferred, is_final;
    bool has_children, has_unwaited, has_orphans;
    char children, orphans; // beacons; orphans are descendants that their parents left running
};

enum {
    ORDERED_BEACONS = 8
};

struct Team {
    const Site *site; // NULL if the code has no marks
    Task *parent;     // NULL for a thread's first team
    unsigned size, level, active_level;
    unsigned league_number, league_size; // as in `teams`; the size is 0 outside that
    uintptr_t lock_space;                // sets its locks apart from those of other teams
    unsigned first_thread, first_worker; // see team_thread_id

    Routine *routine;
    void *argument;
    Group *group;     // of its task reductions
    unsigned working; // members but the first; also the beacon of the region's end
    Barrier barrier;

    Common *commons;
    void *broadcast; // for copyprivate
    uint64_t turn;   // the chunk whose ordered regions may run
    char ordered[ORDERED_BEACONS];
    uint64_t tasks_numbered;
};

extern __thread Task *running_task;
Task *team_begin_first(void);

static inline Task *task_current(void) {
    return running_task ? running_task : team_begin_first();
}

static inline Member *member_current(void) {
    return task_current()->member;
}

// Deals things out one each a round. Varying where a round starts keeps things that are a fixed
// distance apart from always meeting on one thread.
static inline unsigned round_start(uint64_t round, unsigned size) {
    return (unsigned)(round * 0x9E3779B97F4A7C15U >> 40) % size;
}
