// A trace, replayed: what each thread and processor was doing, as rows of bars.
//
//   label      What a bar is of: a kind, and a place in the source.
//   standing   What the kernel has done with a thread.
//   state      What a thread's time counts as. It follows from its standing and what it has open.
//   raw        A time as it was measured.
//   clock      A time with the cost of recording taken out. `shift` is the difference.
#pragma once

#include "base/arena.h"
#include "base/diagnostic.h"
#include "base/map.h"
#include "trace/file.h"
#include "trace/levels.h"
#include "trace/row.h"

#include <jansson.h>

enum {
    DEEPEST_ROW = 32 // what is nested deeper is counted, but has no bars
};

typedef enum {
    STATE_WORK,
    STATE_WAIT,
    STATE_BLOCKED, // in the kernel, for no wait that we know: input, output or sleep
    STATE_IDLE,
    STATE_DESCHEDULED,
    STATE_COUNT, // before its start and after its end
} State;

typedef struct {
    Kind kind;
    const char *name; // a sensor's own; or else that of its function, if that is known
    Place place;
    uint64_t count, total; // of its intervals, with a recursion's time counted once
    uint64_t waiting, longest_wait, blocked, blocks;
    uint32_t holder, holder_label; // who most often handed over the lock that it waits for
    uint64_t holder_lead;
} Label;

typedef struct {
    uint32_t label, frame;
    Kind kind;
    uint64_t object, start;
} Open;

typedef LIST(Open) Opens;

typedef enum {
    ARROW_FORK,
    ARROW_STEAL,
    ARROW_HAND_OVER,
    ARROW_WAKE,
    ARROW_KINDS,
} ArrowKind;

typedef enum {
    GAP_PAUSED,
    GAP_LOST,
} GapKind;

typedef struct {
    uint32_t number;
    int id, process;  // the kernel's
    const char *name; // the kernel's, or NULL
    uint32_t routine; // its label, or 0
    bool is_recorder, is_pool, has_events, has_children, has_begun, has_ended;
    uint64_t start, end;
    uint64_t spent[STATE_COUNT], lock_wait, unplaced_block;
    uint64_t switches, preemptions, migrations, steals;

    LIST(BarRow) depths;        // a value is a label, and above it the thread that was waited for
    BarRow states[STATE_COUNT]; // but for work, which is all the rest
    BarRow arrows;              // that end here; see arrow_value
    BarRow gaps;

    // Where the replay stands.
    Opens open;
    State state;
    uint64_t state_since;
    uint32_t charged; // the label that this state's time goes to
    Op standing;      // OP_RUN, OP_PREEMPT or OP_BLOCK
    int processor;    // -1 before it has run
    bool lacks_strand, is_active;
    uint64_t raw, clock; // of its latest event
    double shift, cost, own_cost;
    uint64_t displaced_since; // by the recorder; or 0
} Thread;

typedef struct {
    BarRow row;      // a value is a thread
    uint32_t thread; // that is on it, or 0
    uint64_t since;
    uint32_t preempted; // the last that left it, if that was unwillingly
} Processor;

typedef struct {
    uint64_t raw, clock; // the latest of its releases, by each measure
    uint32_t releaser, label;
    Opens saved; // the sensors of a continuation that waits at its sync
} Object;

// Zeroed, but for the two options, it is empty.
typedef struct {
    bool is_compensated; // its bars are by the threads' clocks
    bool keeps_no_bars;

    Arena arena;
    json_t *facts; // about the run as a whole
    LIST(Label) labels;
    LIST(Thread *) threads; // by number; NULL where there is none
    LIST(Processor) processors;
    Levels levels;
    uint64_t raw, clock; // how far it has got
    uint64_t events, dropped, paused;
    uint64_t crowded; // the time with more threads wanting to run than there are cores
    bool is_finished;

    // Where the replay stands.
    LIST(Thread *) living;
    LIST(Object) objects;
    Map object_numbers;
    double shift; // of the last thread that was at work
    unsigned cores, runnable, most_runnable;
    uint64_t runnable_since;
    Bytes round;
    LIST(size_t) run_ends;
} Timeline;

// Returns false if the block makes no sense.
bool timeline_take_block(Timeline *timeline, BlockType type, const void *payload, size_t length);
// Ends all that is still open. No block may follow.
void timeline_finish(Timeline *timeline);
void timeline_free(Timeline *timeline);

static inline uint64_t timeline_now(const Timeline *timeline) {
    return timeline->is_compensated ? timeline->clock : timeline->raw;
}

// NULL if there is none.
static inline Thread *timeline_thread(const Timeline *timeline, uint64_t number) {
    return number < timeline->threads.count ? timeline->threads.items[number] : NULL;
}

static inline uint64_t arrow_value(ArrowKind kind, uint32_t from, uint64_t delay) {
    return (earlier(delay, UINT64_C(1) << 44) * MOST_THREADS + from) * ARROW_KINDS + kind;
}

typedef struct {
    ArrowKind kind;
    uint32_t from;
    uint64_t start, end;
} Arrow;

static inline Arrow arrow_of(Bar bar) {
    uint64_t delay = earlier(bar.value / ARROW_KINDS / MOST_THREADS, bar.end);
    return (Arrow){bar.value % ARROW_KINDS, bar.value / ARROW_KINDS % MOST_THREADS, bar.end - delay,
                   bar.end};
}
