// Recognises what is wrong at one site, and works out the program that mending it would give.
#include "tools/profile/advice.h"
#include "tools/profile/clauses.h"
#include "tools/profile/nesting.h"
#include "tools/profile/what_if.h"

#include <math.h>
#include <string.h>

// In instructions.
enum {
    // What the serial form of the same code saves, at -O2.
    SPAWN_COST = 27,
    LOOP_COST = 100,
    LOOP_TASK_COST = 55,
    // As the runtime charges them.
    OPENMP_TASK_COST = 300,
    OPENMP_CHUNK_COST = 50,

    TINY_TASK = 1000,
    TINY_LOOP = 50000,  // the work of one run of a parallel loop: a few steals' worth
    SHORT_CALL = 100,   // has little in it to optimise
    TINY_INLINED = 50,  // is a part of the loop around it
    AMPLE_TASK = 10000, // a new parallel loop is not cut finer than this

    MANY_CALLS = 100,
    LONG_RECURSION = 8,
};

// Library calls that wait, or whose order matters.
static const char *const ordered_calls[] = {
    "printf", "scanf", "puts",   "putc", "gets",  "getc",   "getline", "getdelim", "read", "write",
    "flush",  "sleep", "system", "rand", "fopen", "fclose", "send",    "recv",     "poll", "wait",
};

static double in_unit(const Study *study, double instructions) {
    return study->profile.in_time ? instructions / INSTRUCTIONS_PER_NANOSECOND : instructions;
}

static double mean(uint64_t total, uint64_t count) {
    return count ? (double)total / (double)count : 0;
}

static bool is_most_of(uint64_t part, uint64_t whole) {
    return part && part >= whole / 2;
}

static bool is_ordered(const ProfileSite *site) {
    for (size_t i = 0; site->foreign && i < COUNT_OF(ordered_calls); i++)
        if (strstr(site->callee, ordered_calls[i]))
            return true;
    return false;
}

static bool is_recursive(const Study *study, const ProfileSite *site) {
    return nesting_holds(study, site, site);
}

uint64_t site_tasks(const ProfileSite *site) {
    return site->kind == SITE_SPAWN ? site->count : site->tasks;
}

static uint64_t cost_of_tasks(const ProfileSite *site) {
    if (site->construct)
        return site_tasks(site) * (site->kind == SITE_SPAWN ? OPENMP_TASK_COST : OPENMP_CHUNK_COST);
    return site->kind == SITE_SPAWN ? site->count * SPAWN_COST
                                    : site->count * LOOP_COST + site->tasks * LOOP_TASK_COST;
}

uint64_t site_overhead(const Study *study, const ProfileSite *site) {
    uint64_t instructions = cost_of_tasks(site);
    // A recursive spawn's own rows leave out the calls that its parent makes directly.
    uint64_t most = is_recursive(study, site) ? study->profile.work : site->work;
    return (uint64_t)fmin(in_unit(study, (double)instructions), 0.9 * (double)most);
}

// One cut-off ends all the spawns of a recursion.
uint64_t site_overhead_with_siblings(const Study *study, const ProfileSite *site) {
    uint64_t overhead = site_overhead(study, site);
    if (site->kind != SITE_SPAWN)
        return overhead;
    LIST_EACH (other, &study->notable)
        if (*other != site && (*other)->kind == SITE_SPAWN &&
            strcmp((*other)->function, site->function) == 0 && nesting_holds(study, site, *other) &&
            nesting_holds(study, *other, site))
            overhead += site_overhead(study, *other);
    return (uint64_t)fmin((double)overhead, 0.9 * (double)study->profile.work);
}

static void propose(const Study *study, Proposals *proposals, Advice advice) {
    advice.place = advice.site->place;
    advice.scope = advice.scope ? advice.scope : advice.site;
    advice.gain = outlook_gain(study, advice.outlook);
    advice.gain_alone = fmax(advice.gain_alone, advice.gain);
    LIST_ADD(proposals, advice);
}

// OpenMP gives a region within another only one thread.
static bool is_in_openmp_loop(const Study *study, const ProfileSite *site) {
    LIST_EACH (loop, &study->notable)
        if ((*loop)->kind == SITE_LOOP && (*loop)->construct && nesting_holds(study, *loop, site))
            return true;
    return false;
}

static void propose_parallel(Study *study, Proposals *proposals, Advice advice, double kept) {
    const ProfileSite *scope = advice.scope ? advice.scope : advice.site;
    advice.outlook = outlook_if_parallel(study, scope, kept);
    advice.is_unlikely |= is_in_openmp_loop(study, scope);
    if (scope->kind == SITE_SERIAL_LOOP)
        clauses_collapse(study, &advice);
    Outlook alone = advice.outlook;
    alone.span = study->profile.span -
                 (uint64_t)fmin((double)scope->on_span * (1 - kept), (double)study->profile.span);
    advice.gain_alone = outlook_gain(study, alone);
    propose(study, proposals, advice);
}

// The least of a site's span that must stay: so much for each of its runs on the critical path.
static double least_kept(const Study *study, const ProfileSite *site, uint64_t runs) {
    return fmin(in_unit(study, AMPLE_TASK) * (double)runs / (double)(site->on_span + 1), 1);
}

// What is left of a serial loop's span if it is made parallel: one iteration of each run.
static double kept_of_loop(const Study *study, const ProfileSite *loop) {
    double kept = fmin(mean(loop->count, loop->iterations + !loop->iterations), 1);
    // In a recursion most runs are short, but those on the span are not.
    LIST_EACH (site, &study->notable)
        if (is_recursive(study, *site) && nesting_holds(study, *site, loop))
            kept = 0;
    return fmax(kept, least_kept(study, loop, loop->count_on_span));
}

// The site written directly in a loop that has most of its span, or NULL.
static const ProfileSite *bulk_of_loop(const Study *study, const ProfileSite *loop) {
    const ProfileSite *bulk = NULL;
    LIST_EACH (site, &study->notable)
        if (!site_is_loop(*site) && strcmp((*site)->function, loop->function) == 0 &&
            is_most_of((*site)->on_span, loop->on_span) && nesting_in_loop(study, loop, *site) &&
            (!bulk || (*site)->on_span > bulk->on_span))
            bulk = *site;
    return bulk;
}

static bool mostly_waits(const Study *study, const ProfileSite *loop) {
    uint64_t ordered = 0;
    LIST_EACH (site, &study->notable)
        if (is_ordered(*site) && nesting_holds(study, loop, *site))
            ordered += (*site)->on_span;
    return is_most_of(ordered, loop->on_span);
}

// The compiler makes loops of its own, out of recursion.
static bool is_written_as_loop(Study *study, const ProfileSite *loop) {
    LIST_EACH (site, &study->notable)
        if (!site_is_loop(*site) && strcmp((*site)->callee, loop->function) == 0 &&
            strcmp((*site)->function, loop->function) == 0)
            return layout_loop_step(&study->sources, loop->place) != STEP_UNKNOWN;
    return true;
}

// Spawns in the loop's own body do not count: they are how its iterations overlap.
static bool holds_parallel_code(const Study *study, const ProfileSite *loop) {
    LIST_EACH (site, &study->notable)
        if (site_is_parallel(*site) && nesting_holds(study, loop, *site) &&
            !nesting_holds(study, *site, loop) &&
            ((*site)->kind != SITE_SPAWN || !nesting_in_loop(study, loop, *site)))
            return true;
    return false;
}

static bool holds_array_loop(Study *study, const ProfileSite *loop) {
    LIST_EACH (site, &study->notable)
        if ((*site)->kind == SITE_SERIAL_LOOP && *site != loop &&
            nesting_holds(study, loop, *site) && (*site)->work >= loop->work / 4 &&
            layout_loop_step(&study->sources, (*site)->place) == STEP_SUBSCRIPTS)
            return true;
    return false;
}

// Each iteration does the same to the same data, so it probably needs the one before.
static bool goes_over_again(Study *study, const ProfileSite *loop) {
    LoopStep step = layout_loop_step(&study->sources, loop->place);
    return step == STEP_UNCOUNTED || step == STEP_REPEATS;
}

static bool is_tiny_inlined(const Study *study, const ProfileSite *site) {
    return site->inlined && mean(site->work, site->count) < in_unit(study, TINY_INLINED);
}

// A spawn in the loop whose children run beside its later iterations, or NULL.
static const ProfileSite *overlapping_spawn(const Study *study, const ProfileSite *loop) {
    LIST_EACH (site, &study->notable)
        if ((*site)->kind == SITE_SPAWN && nesting_in_loop(study, loop, *site) &&
            is_most_of((*site)->work, loop->work) &&
            (*site)->count_on_span <= loop->count_on_span + 1)
            return *site;
    return NULL;
}

static void look_at_spawning_loop(const Study *study, const ProfileSite *loop,
                                  const ProfileSite *spawn, Proposals *proposals) {
    if (spawn->count / (loop->count + !loop->count) < MANY_CALLS)
        return;
    Outlook outlook =
        outlook_if_parallel(study, loop, fmin(mean(spawn->on_span, loop->on_span), 1));
    outlook.burden = outlook_if_parallel(study, loop, 0).burden;
    // Steals overlap the tasks, so they hold the loop back only if they take about as long.
    if (!is_most_of(outlook_now(study).burden - outlook.burden, loop->work / study->cores))
        return;
    propose(
        study, proposals,
        (Advice){.fault = FAULT_SPAWNS_IN_LOOP, .site = spawn, .scope = loop, .outlook = outlook});
}

static void look_at_iterations(Study *study, const ProfileSite *loop, Proposals *proposals) {
    bool again = goes_over_again(study, loop), has_parallel = holds_parallel_code(study, loop);
    if (again && has_parallel)
        return;
    const ProfileSite *bulk = bulk_of_loop(study, loop);
    bool calls = bulk && !is_tiny_inlined(study, bulk);
    Advice advice = {
        .fault = calls ? FAULT_CALLS_IN_LOOP : FAULT_SERIAL_LOOP,
        .site = calls ? bulk : loop,
        .scope = loop,
        .is_unlikely = has_parallel || (again && holds_array_loop(study, loop)),
    };
    propose_parallel(study, proposals, advice, kept_of_loop(study, loop));
}

static void look_at_serial_loop(Study *study, const ProfileSite *loop, Proposals *proposals) {
    if (!is_written_as_loop(study, loop))
        return;
    if (is_most_of(loop->local_work, loop->work))
        propose(study, proposals,
                (Advice){.fault = FAULT_HOT_LOOP,
                         .site = loop,
                         .outlook = outlook_if_faster(study, loop, 0.5)});
    if (!loop->on_span || mostly_waits(study, loop))
        return;
    const ProfileSite *spawn = overlapping_spawn(study, loop);
    if (spawn)
        look_at_spawning_loop(study, loop, spawn, proposals);
    else
        look_at_iterations(study, loop, proposals);
}

// Of those that could be made parallel.
static const ProfileSite *outermost_loop_around(Study *study, const ProfileSite *site) {
    const ProfileSite *outermost = NULL;
    LIST_EACH (loop, &study->notable)
        if ((*loop)->kind == SITE_SERIAL_LOOP && nesting_in_loop(study, *loop, site) &&
            !goes_over_again(study, *loop) &&
            (!outermost || nesting_in_loop(study, *loop, outermost)))
            outermost = *loop;
    return outermost;
}

static Outlook without_overhead(const Study *study, const ProfileSite *site, Outlook outlook) {
    uint64_t overhead = site_overhead_with_siblings(study, site);
    double share = mean(overhead, study->profile.work);
    outlook.work -= overhead;
    if (site->kind == SITE_LOOP && is_most_of(site->on_span, outlook.span))
        outlook.span -= (uint64_t)(share * (double)outlook.span);
    return outlook;
}

static void look_at_grain(Study *study, const ProfileSite *site, Proposals *proposals) {
    const ProfileSite *outer = site->kind == SITE_LOOP ? outermost_loop_around(study, site) : NULL;
    if (outer && site->count >= MANY_CALLS &&
        mean(site->work, site->count) < in_unit(study, TINY_LOOP)) {
        Outlook outlook = outlook_if_parallel(study, outer, kept_of_loop(study, outer));
        outlook.work -= site_overhead(study, site);
        propose(
            study, proposals,
            (Advice){.fault = FAULT_TINY_LOOPS, .site = site, .scope = outer, .outlook = outlook});
    } else if (site_tasks(site) >= MANY_CALLS &&
               mean(site->work, site_tasks(site)) < in_unit(study, TINY_TASK)) {
        Advice advice = {.fault = FAULT_TINY_TASKS,
                         .site = site,
                         .outlook = without_overhead(study, site, outlook_now(study))};
        clauses_coarsen(study, &advice);
        propose(study, proposals, advice);
    }
}

static bool is_beside_spawn(const Study *study, const ProfileSite *call) {
    LIST_EACH (site, &study->profile.sites)
        if (site->kind == SITE_SPAWN && strcmp(site->function, call->function) == 0)
            return true;
    return false;
}

// A recursion that calls itself once is a chain, which spawns cannot shorten. One that branches
// names itself twice, or is in a loop.
static bool branches(Study *study, const ProfileSite *call) {
    if (nesting_loop_around(study, call))
        return true;
    LIST_EACH (site, &study->profile.sites)
        if (site != call && site->kind == SITE_CALL && strcmp(site->callee, call->callee) == 0 &&
            strcmp(site->function, call->function) == 0)
            return true;
    const char *first = strstr(layout_code(&study->sources, call->place), call->callee);
    return first && strstr(first + 1, call->callee);
}

// The call that starts a recursion holds all of it, even what the compiler has unrolled. But if
// parallel paths each start one, only the recursion's own call is on them all.
static const ProfileSite *entry_to(const Study *study, const ProfileSite *call) {
    const ProfileSite *entry = call;
    LIST_EACH (site, &study->notable)
        if (strcmp((*site)->callee, call->callee) == 0 && (*site)->on_span > entry->on_span)
            entry = *site;
    return study_insight(study, call)->span_if_gone < study_insight(study, entry)->span_if_gone
               ? call
               : entry;
}

static bool loops_explain_span(const Study *study, const ProfileSite *site) {
    uint64_t in_loops = 0;
    LIST_EACH (loop, &study->notable)
        if ((*loop)->kind == SITE_SERIAL_LOOP && nesting_holds(study, site, *loop))
            in_loops += (*loop)->on_span;
    return is_most_of(in_loops, site->on_span);
}

static void look_at_span(Study *study, const ProfileSite *site, Proposals *proposals) {
    if (!site->on_span || is_ordered(site))
        return;
    if (site->kind == SITE_CALL && is_recursive(study, site)) {
        if (site->count_on_span >= LONG_RECURSION && !is_beside_spawn(study, site) &&
            branches(study, site))
            propose_parallel(study, proposals,
                             (Advice){.fault = FAULT_SERIAL_RECURSION,
                                      .site = site,
                                      .scope = entry_to(study, site)},
                             least_kept(study, site, 1));
    } else if ((site->foreign || is_most_of(site->local_span, site->on_span)) &&
               !loops_explain_span(study, site)) {
        propose_parallel(study, proposals, (Advice){.fault = FAULT_SERIAL_CODE, .site = site},
                         least_kept(study, site, site->count_on_span));
    }
}

static void look_at_work(const Study *study, const ProfileSite *site, Proposals *proposals) {
    if (!(site->foreign || is_most_of(site->local_work, site->work)) ||
        is_tiny_inlined(study, site))
        return;
    bool is_short = mean(site->work, site->count) < in_unit(study, SHORT_CALL);
    bool too_many = site->count >= MANY_CALLS && (site->foreign || (is_short && !site->inlined));
    Fault fault = site->kind == SITE_LOOP ? FAULT_HOT_LOOP
                  : too_many              ? FAULT_MANY_CALLS
                                          : FAULT_HOT_CALLEE;
    propose(study, proposals,
            (Advice){.fault = fault, .site = site, .outlook = outlook_if_faster(study, site, 0.5)});
}

static void look_at_schedule(Study *study, const ProfileSite *site, Proposals *proposals) {
    Outlook outlook = outlook_now(study);
    if (site->delay <= 0 || !outlook.schedules.threads)
        return;
    outlook.schedules.delay -= site->delay;
    Advice advice = {.fault = FAULT_IDLE_THREADS, .site = site, .outlook = outlook};
    clauses_even_out(study, &advice);
    propose(study, proposals, advice);
}

void proposals_add(Study *study, const ProfileSite *site, Proposals *proposals) {
    if (site->kind == SITE_SERIAL_LOOP) {
        look_at_serial_loop(study, site, proposals);
        return;
    }
    if (site_is_parallel(site))
        look_at_grain(study, site, proposals);
    look_at_schedule(study, site, proposals);
    clauses_propose(study, site, proposals);
    look_at_span(study, site, proposals);
    look_at_work(study, site, proposals);
}
