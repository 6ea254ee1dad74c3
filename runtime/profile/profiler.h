// The profiler's state: the sites that the running strand is within. The work so far is the
// executable's clock, to which anything else that is charged is added.
#pragma once

#include "profile/costs.h"
#include "profile/path.h"

// The `stack` of a frame that only an event can end.
#define STACK_NONE UINTPTR_MAX

// The program's running totals when an invocation began.
typedef struct {
    uint64_t work, span;
    uint64_t unclaimed_work, unclaimed_span; // the parts that are local to open invocations
} Start;

// One invocation of a site.
typedef struct {
    Account *account;
    Ledger *ledger;
    uintptr_t stack;       // the stack pointer at a call
    uintptr_t quick_stack; // the same if hooks.S may end the call by itself, and otherwise 0
    Start start;           // an inner invocation has only the unclaimed parts
    // For a callee that may be foreign:
    uint64_t started; // in nanoseconds; 0 if this call is not measured
    uint64_t forks, calls;
} Frame;

typedef struct LoadedModule {
    const Module *module;
    uint64_t *seen_runs; // blocks.c's
    Ledger **ledgers;    // of the blocks that have been on some path
    struct LoadedModule *next;
} LoadedModule;

typedef enum __attribute__((packed)) {
    HEARING_NOTHING, // before the start, after the end, and in a hook, which a signal may interrupt
    HEARING_PLAINLY,
    HEARING_SLOWLY, // the clock must be set first, from libraries' clocks or from the time
} Hearing;

// How the time that OpenMP's schedules take, on so many threads, differs from the two bounds that
// work and span give. Each is summed over the phases between barriers.
typedef struct {
    unsigned threads;    // 0 if no team ran
    uint64_t idle;       // over W/P
    int64_t delay;       // over (W - S)/P + S
    uint64_t work, span; // of the phases
} Schedules;

typedef struct {
    Hearing hearing;
    Hearing usual_hearing;
    bool saw_threads, follows_openmp;
    bool in_time;          // the unit is the nanosecond
    uint64_t claimed;      // the work that is local to invocations that have ended
    uint64_t forks, calls; // for timing.c
    uint64_t steal_cost, split_cost;
    Frame *frames, *top, *last_frame;
    struct Region *innermost_region;
    unsigned teams; // of threads, that are running
    Account *accounts;
    Account *latest_modelled; // of the calls that have a fixed cost, and so no frame
    LoadedModule *modules;
    Schedules schedules;
    bool is_paused;     // outside a window, the clock stands still
    uint64_t paused_at; // its reading when the latest hook ended
} Profiler;

extern Profiler profiler __attribute__((visibility("hidden")));
extern _Thread_local bool is_profiled_thread __attribute__((visibility("hidden")));

void profiler_start(void);
Account *profiler_new_site(AccountKind kind, const Origin *origin);
void profiler_grow_frames(void);
// From now on, each hook sets the clock first.
void profiler_hear_slowly(void);

// clock.c's part of the hooks.
void clock_start(void);
void clock_set(void);
void clock_resume(void);
// The time until the next hook is not the program's.
void clock_pause(void);

static inline uint64_t profiler_work(void) {
    return __heddle_clock;
}

static inline uint64_t profiler_span(void) {
    return path_span();
}

// One of costs.h's, in the profile's unit.
static inline uint64_t profiler_cost(uint64_t instructions) {
    return profiler.in_time ? instructions / INSTRUCTIONS_PER_NANOSECOND : instructions;
}

// Adds work to the frame on top that follows all before it on the current path.
static inline void profiler_charge(uint64_t work) {
    __heddle_clock += profiler.is_paused ? 0 : work;
}

// The same, for work that is on no path.
static inline void profiler_charge_aside(uint64_t work) {
    __heddle_clock += work;
    paths.off_path += work;
}

static inline bool profiler_in_parallel(void) {
    return profiler.innermost_region || profiler.teams;
}

// Whether a hook can take its short way, from hook_begin_plainly to hook_end_plainly.
static inline bool hook_is_plain(void) {
    // In this order: there may be no thread-local storage yet.
    return profiler.hearing == HEARING_PLAINLY && is_profiled_thread;
}

static inline void hook_begin_plainly(void) {
    profiler.hearing = HEARING_NOTHING;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

static inline void hook_end_plainly(void) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    profiler.hearing = HEARING_PLAINLY;
}

// These serve in any state. The first returns false if the hook must do nothing.
bool hook_begin(void);
void hook_end(void);

static inline uint64_t profiler_unclaimed_work(void) {
    return profiler_work() - profiler.claimed;
}

static inline uint64_t profiler_unclaimed_span(void) {
    return profiler_span() - paths.now.claimed;
}

ALWAYS_INLINE Start profiler_mark(void) {
    return (Start){profiler_work(), profiler_span(), profiler_unclaimed_work(),
                   profiler_unclaimed_span()};
}

// The figures of one invocation that ends now.
ALWAYS_INLINE Sums profiler_since(const Start *start) {
    return (Sums){
        .count = 1,
        .work = profiler_work() - start->work,
        .span = profiler_span() - start->span,
        .local_work = profiler_unclaimed_work() - start->unclaimed_work,
        .local_span = profiler_unclaimed_span() - start->unclaimed_span,
    };
}

// For an invocation that begins now.
ALWAYS_INLINE Ledger *profiler_ledger(Account *account) {
    if (*account->active)
        return &account->ledgers[NESTING_INNER];
    return &account->ledgers[*account->open_callees ? NESTING_TOP_SITE : NESTING_TOP_CALLER];
}

static inline bool frame_is_inner(const Frame *frame) {
    return frame->ledger == &frame->account->ledgers[NESTING_INNER];
}

// These two bracket an outermost invocation.

ALWAYS_INLINE void account_activate(Account *account) {
    *account->open_callees += account->has_callee;
    *account->active = true;
}

ALWAYS_INLINE void account_deactivate(Account *account) {
    *account->open_callees -= account->has_callee;
    *account->active = false;
}

// As profiler_push, when the top frame is not the last and the account is in no alternative.
// hooks.S does the same.
ALWAYS_INLINE void profiler_push_quickly(Account *account, uintptr_t stack) {
    Start start = profiler_mark();
    Frame *frame = ++profiler.top;
    frame->account = account;
    frame->stack = stack;
    frame->quick_stack = 0;
    frame->start.unclaimed_work = start.unclaimed_work;
    frame->start.unclaimed_span = start.unclaimed_span;
    frame->ledger = profiler_ledger(account);
    if (*account->active)
        return;
    frame->start.work = start.work;
    frame->start.span = start.span;
    account_activate(account);
}

// As profiler_pop, when the path is not nearly full and the account is in no alternative. hooks.S
// does the same.
ALWAYS_INLINE void profiler_pop_quickly(void) {
    const Frame *frame = profiler.top--;
    Sums sums = profiler_since(&frame->start);
    profiler.claimed += sums.local_work;
    paths.now.claimed += sums.local_span;
    if (frame_is_inner(frame)) {
        path_record_quickly(frame->ledger, (Sums){1, 0, 0, sums.local_work, sums.local_span});
    } else {
        account_deactivate(frame->account);
        path_record_quickly(frame->ledger, sums);
    }
}

void profiler_push(Account *account, uintptr_t stack);
void profiler_pop(void);

// In bytes, which takes no division.
static inline size_t profiler_depth(void) {
    return (size_t)((char *)profiler.top - (char *)profiler.frames);
}

// Ends the calls that are within the innermost frame of an event, or above `depth` if that is
// higher. All but the last must be tail calls, or have been jumped out of. `just_returned` says
// that the program has done next to nothing since they really ended.
void calls_unwind(size_t depth, bool just_returned);
