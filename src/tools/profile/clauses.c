// Chooses the clause from the profile's figures, and works out what it would gain.
#include "tools/profile/clauses.h"

#include "tools/profile/legality.h"
#include "tools/profile/nesting.h"
#include "tools/profile/what_if.h"

#include <math.h>
#include <string.h>

// In instructions.
enum {
    // As the runtime charges them.
    BARRIER_COST = 100, // for each thread
    BARRIER_BURDEN = 2800,
    CRITICAL_COST = 50,

    // Measured over gcc and clang, which work out each index afresh in every iteration.
    COLLAPSED_LEVEL_COST = 15,
    // A loop this light was probably compiled to do several iterations at once, and no longer is.
    LIGHT_ITERATION = 64,
    USUAL_UNROLLING = 4,

    START_OF_LOOP = 200,
    AMPLE_CHUNK = 10000,
    CHUNKS_PER_THREAD = 8, // so that the last ones can fill the gaps
};

// Iterations are taken as even if the heaviest is within this many times the mean.
static const double even_enough = 1.25;

static uint64_t in_unit(const Study *study, uint64_t instructions) {
    return study->profile.in_time ? instructions / INSTRUCTIONS_PER_NANOSECOND : instructions;
}

static uint64_t minus(uint64_t from, uint64_t amount) {
    return from > amount ? from - amount : 0;
}

static bool is_openmp_for(const ProfileSite *site) {
    return site->kind == SITE_LOOP && site->construct;
}

// The text in its schedule clause, or NULL.
static const char *schedule_of(Study *study, const ProfileSite *loop) {
    return lexeme_clause(study->sources.arena,
                         excerpt_statement(&study->sources, loop->place).first, "schedule");
}

static bool is_dealt(const char *schedule) {
    return schedule && !strstr(schedule, "static") && !strstr(schedule, "auto");
}

// A power of two, large enough to hide the cost of dealing it if that leaves each thread several.
static uint64_t chunk_size(const Study *study, const ProfileSite *loop) {
    double iterations = (double)loop->iterations;
    double ample = (double)in_unit(study, AMPLE_CHUNK) * iterations / (double)(loop->work + 1);
    double most = iterations / (double)loop->count / (CHUNKS_PER_THREAD * study->cores);
    return (uint64_t)exp2(floor(log2(fmax(fmin(ample, most), 1))));
}

static void set_dynamic(Study *study, Advice *advice) {
    uint64_t size = chunk_size(study, advice->site);
    advice->clause.text =
        size == 1 ? "schedule(dynamic)"
                  : arena_format(study->sources.arena, "schedule(dynamic, %ju)", (uintmax_t)size);
}

// Where no barrier parts two static loops, the second may count on a thread's having the same
// iterations.
void clauses_even_out(Study *study, Advice *advice) {
    const ProfileSite *loop = advice->site;
    if (!is_openmp_for(loop) || loop->threads < study->cores)
        return;
    const char *schedule = schedule_of(study, loop);
    if (is_dealt(schedule) && !strstr(schedule, "guided") &&
        loop->iterations / (loop->tasks + !loop->tasks) <= chunk_size(study, loop))
        return;
    set_dynamic(study, advice);
    advice->clause.directive = loop->place;
    if (!is_dealt(schedule) && legality_lacks_a_barrier(&study->sources, loop->place))
        advice->clause.caveat = "A nowait here may rely on the static schedule, so run 'heddle "
                                "race' after the change.";
}

// The first iteration of a light loop looks heavy, since it bears the cost of starting.
static bool is_uneven(const Study *study, const ProfileSite *loop) {
    double mean = (double)loop->work / (double)(loop->iterations + 1);
    return loop->imbalance > even_enough &&
           (loop->imbalance - 1) * mean > (double)in_unit(study, START_OF_LOOP);
}

void clauses_coarsen(Study *study, Advice *advice) {
    const ProfileSite *loop = advice->site;
    if (!is_openmp_for(loop) || !is_dealt(schedule_of(study, loop)))
        return;
    advice->clause = (Clause){.text = "schedule(static)", .directive = loop->place};
    if (is_uneven(study, loop) && chunk_size(study, loop) > loop->iterations / loop->tasks)
        set_dynamic(study, advice);
}

static const ProfileSite *openmp_for_around(Study *study, Place place) {
    const ProfileSite *around = NULL;
    LIST_EACH (site, &study->notable)
        if (is_openmp_for(*site) && nesting_covers(study, *site, place) &&
            (!around || (*site)->place.line > around->place.line))
            around = *site;
    return around;
}

// A thread's part of an even loop is no smaller for being cut finer.
static bool has_few_iterations(const Study *study, const ProfileSite *loop) {
    return loop->iterations / loop->count < (uint64_t)CHUNKS_PER_THREAD * study->cores;
}

static uint64_t cost_of_collapse(const Study *study, const ProfileSite *inner, unsigned depth) {
    bool is_light = inner->work < inner->iterations * in_unit(study, LIGHT_ITERATION);
    uint64_t iterations = inner->iterations * (is_light ? USUAL_UNROLLING : 1);
    return in_unit(study, iterations * (depth - 1) * COLLAPSED_LEVEL_COST);
}

void clauses_collapse(Study *study, Advice *advice) {
    const ProfileSite *inner = advice->scope ?: advice->site,
                      *loop = openmp_for_around(study, inner->place);
    if (!loop)
        return;
    Collapse collapse = legality_of_collapse(&study->sources, loop->place, inner->place.line);
    advice->clause = (Clause){.directive = loop->place, .obstacle = collapse.obstacle};
    if (inner->place.line <= legality_last_collapsed_line(&study->sources, loop->place))
        advice->clause.obstacle = "the directive takes in this loop already";
    else if (!collapse.obstacle && !has_few_iterations(study, loop))
        advice->clause.obstacle = "the parallel loop has iterations enough already";
    advice->scope = inner;
    advice->fault = advice->clause.obstacle ? FAULT_SERIAL_LOOP : FAULT_FEW_ITERATIONS;
    advice->site = advice->clause.obstacle ? inner : loop;
    if (advice->clause.obstacle)
        return;
    advice->is_unlikely = false;
    advice->outlook.work += cost_of_collapse(study, inner, collapse.depth);
    advice->clause.text = arena_format(study->sources.arena, "collapse(%u)", collapse.depth);
    if (collapse.call)
        advice->clause.caveat = arena_format(
            study->sources.arena, "It may carry a dependence through %s, which is not looked into.",
            collapse.call);
}

static void add(const Study *study, Proposals *proposals, Advice advice) {
    advice.gain = advice.gain_alone = outlook_gain(study, advice.outlook);
    LIST_ADD(proposals, advice);
}

static void propose_nowait(Study *study, const ProfileSite *loop, Proposals *proposals) {
    Advice advice = {.fault = FAULT_NEEDLESS_BARRIER,
                     .place = loop->place,
                     .site = loop,
                     .scope = loop,
                     .outlook = outlook_now(study)};
    Nowait nowait = legality_of_nowait(&study->sources, loop->place);
    if (!advice.outlook.schedules.threads || !nowait.next_line)
        return;
    Outlook *outlook = &advice.outlook;
    outlook->schedules.delay -= (int64_t)loop->barrier_wait;
    outlook->burden = minus(outlook->burden, in_unit(study, loop->count * BARRIER_BURDEN));
    outlook->work =
        minus(outlook->work, in_unit(study, loop->count * loop->threads * BARRIER_COST));
    advice.clause =
        (Clause){.text = "nowait", .directive = loop->place, .next_line = nowait.next_line};
    if (nowait.shared)
        advice.clause.caveat = arena_format(
            study->sources.arena,
            "Both use '%s', each iteration its own element, so both must say schedule(static), "
            "with the same chunk size if any, and keep the same bounds.",
            nowait.shared);
    add(study, proposals, advice);
}

static void propose_reduction(Study *study, const ProfileSite *loop, const ProfileLock *lock,
                              Proposals *proposals) {
    const char *clauses = legality_of_reduction(&study->sources, loop->place, lock->place);
    if (!clauses)
        return;
    Clause clause = {.text = clauses, .directive = loop->place};
    const char *call = legality_unknown_call(&study->sources, lock->place);
    if (call)
        clause.caveat = arena_format(study->sources.arena,
                                     "It must be safe to call %s without the lock.", call);
    double all = 1;
    LIST_EACH (each, &study->profile.locks)
        all += (double)each->held;
    Outlook outlook = outlook_now(study);
    outlook.locked -= (uint64_t)((double)outlook.locked * (double)lock->held / all);
    outlook.work = minus(outlook.work, in_unit(study, lock->count * CRITICAL_COST));
    add(study, proposals,
        (Advice){.fault = FAULT_LOCKED_TOTAL,
                 .place = lock->place,
                 .lock = lock,
                 .outlook = outlook,
                 .clause = clause});
}

void clauses_propose(Study *study, const ProfileSite *site, Proposals *proposals) {
    if (!is_openmp_for(site))
        return;
    propose_nowait(study, site, proposals);
    LIST_EACH (lock, &study->profile.locks)
        if (openmp_for_around(study, lock->place) == site)
            propose_reduction(study, site, lock, proposals);
}
