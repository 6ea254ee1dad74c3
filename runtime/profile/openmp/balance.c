// A phase lasts as long as its busiest thread, or its span. Floating work fills the gaps, as well
// as a greedy scheduler does.
#include "profile/openmp/balance.h"

#include "events/openmp/settings.h"
#include "profile/holds.h"
#include "profile/profiler.h"
#include "profile/timing.h"

typedef struct {
    Account *region, *blamed;
    unsigned threads, arrived;
    uint64_t span_before, span_after;
    uint64_t work;
    uint64_t loads[MOST_THREADS];
} Phase;

// The running thread's place in the team.
typedef struct {
    bool is_taken;
    unsigned number;
    uint64_t work_seen, fixed_seen; // when it last settled
    unsigned floating_depth;
    uint64_t floating, floating_since;
} Seat;

// The phase before, in the same region.
typedef struct {
    Account *loop; // NULL unless it had one, and all its work was in the loads
    uint64_t busiest;
    uint64_t loads[MOST_THREADS];
} Earlier;

static Phase phase;
static Earlier earlier;
static __thread Seat seat;

void balance_begin(Account *region, unsigned threads) {
    if (!profiler.schedules.threads)
        profiler.schedules.threads = settings_initial().threads;
    phase.region = phase.blamed = region;
    phase.threads = threads;
    earlier.loop = NULL;
    phase.span_before = phase.span_after = profiler_span();
    holds_begin_phase();
}

static uint64_t larger(uint64_t one, uint64_t other) {
    return one > other ? one : other;
}

// Without floating work, and with a core for each thread, the time is known and not just bounded.
static void weigh_phase(uint64_t busiest, uint64_t fixed) {
    Schedules *schedules = &profiler.schedules;
    uint64_t cores = larger(schedules->threads, 1), span = phase.span_after - phase.span_before;
    uint64_t usable = larger(phase.threads < cores ? phase.threads : cores, 1);
    uint64_t work = larger(phase.work, span);
    uint64_t least = larger(larger(busiest, span), work / usable);
    bool is_known = fixed == phase.work && phase.threads <= cores;
    uint64_t most = is_known ? least : larger(least, (work - span) / usable + span);
    int64_t delay = (int64_t)(most - ((work - span) / cores + span));
    schedules->idle += least - work / cores;
    schedules->delay += delay;
    schedules->work += phase.work;
    schedules->span += span;
    phase.blamed->delay += delay;
}

// With no barrier between two phases, they would last as long as the thread that is busiest in both
// together.
static void end_phase(void) {
    uint64_t busiest = 0, busiest_in_both = 0, fixed = 0;
    for (unsigned i = 0; i < phase.threads; i++) {
        busiest = larger(busiest, phase.loads[i]);
        fixed += phase.loads[i];
        busiest_in_both = larger(busiest_in_both, earlier.loads[i] + phase.loads[i]);
        earlier.loads[i] = phase.loads[i];
        phase.loads[i] = 0;
    }
    if (earlier.loop && fixed == phase.work)
        earlier.loop->barrier_wait += earlier.busiest + busiest - busiest_in_both;
    earlier.loop = fixed == phase.work && phase.blamed->kind == ACCOUNT_LOOP ? phase.blamed : NULL;
    earlier.busiest = busiest;
    weigh_phase(busiest, fixed);
    holds_end_phase(phase.span_after);
    phase.span_before = phase.span_after;
    phase.work = phase.arrived = 0;
    phase.blamed = phase.region;
}

void balance_end(void) {
    phase.span_after = profiler_span();
    end_phase();
}

static uint64_t own_work(void) {
    return profiler_work() - timing_arrears;
}

void balance_sit(unsigned number) {
    seat = (Seat){true, number, .work_seen = profiler_work(), .fixed_seen = own_work()};
}

void balance_stand(void) {
    balance_settle();
    seat.is_taken = false;
}

void balance_arrive(void) {
    balance_settle();
    phase.span_after = larger(phase.span_after, profiler_span());
    if (++phase.arrived == phase.threads)
        end_phase();
}

void balance_settle(void) {
    if (!seat.is_taken)
        return;
    phase.work += profiler_work() - seat.work_seen;
    phase.loads[seat.number] += balance_fixed_work() - seat.fixed_seen;
    seat.work_seen = profiler_work();
    seat.fixed_seen = balance_fixed_work();
}

void balance_blame(Account *loop) {
    if (seat.is_taken)
        phase.blamed = loop;
}

void balance_begin_floating(void) {
    if (!seat.floating_depth++)
        seat.floating_since = own_work();
}

void balance_end_floating(void) {
    if (!--seat.floating_depth)
        seat.floating += own_work() - seat.floating_since;
}

uint64_t balance_fixed_work(void) {
    return (seat.floating_depth ? seat.floating_since : own_work()) - seat.floating;
}

void balance_deal(uint64_t work) {
    if (!seat.is_taken)
        return;
    balance_settle();
    phase.loads[seat.number] -= work;
    uint64_t *lightest = phase.loads;
    for (uint64_t *load = phase.loads; load < phase.loads + phase.threads; load++)
        lightest = *load < *lightest ? load : lightest;
    *lightest += work;
}
