// Puts advice into words: what to do, and the figures that lead to it.
#include "base/path.h"
#include "tools/profile/advice.h"
#include "tools/profile/nesting.h"
#include "tools/profile/what_if.h"
#include "tools/profile/wording.h"

#include <string.h>

typedef struct {
    Study *study;
    const Advice *advice;
    const ProfileSite *site;
    Arena *arena;
} Case;

static const char *callee_of(const ProfileSite *site) {
    if (site->kind == SITE_LOOP)
        return "this loop's tasks";
    if (site->construct)
        return site->kind == SITE_TEAM              ? "this parallel region"
               : strstr(site->construct, "section") ? "this section"
                                                    : "this task";
    return *site->callee              ? site->callee
           : site->kind == SITE_SPAWN ? "the spawned block"
                                      : "the function behind this pointer";
}

static const char *of_work(Case it, uint64_t part) {
    return word_share(it.arena, part, it.study->profile.work);
}

static const char *of_span(Case it, uint64_t part) {
    return word_share(it.arena, part, it.study->profile.span);
}

static const char *each(Case it, uint64_t total, uint64_t count) {
    return word_amount(it.arena, &it.study->profile, count ? total / count : 0);
}

// A place, as seen from the advice's own.
static const char *near(Case it, Place place) {
    return strcmp(place.file, it.advice->place.file) == 0
               ? arena_format(it.arena, "line %u", place.line)
               : word_place(it.arena, place);
}

static bool is_openmp(Case it) {
    LIST_EACH (site, &it.study->profile.sites)
        if (site_is_parallel(site))
            return site->construct;
    return false;
}

static bool has_parallel_code(Case it) {
    LIST_EACH (site, &it.study->profile.sites)
        if (site_is_parallel(site))
            return true;
    return false;
}

// A serial program has yet to choose its model.
static const char *parallel_loop(Case it) {
    return is_openmp(it)           ? "an omp parallel for"
           : has_parallel_code(it) ? "a cilk_for"
                                   : "a cilk_for or an omp parallel for";
}

static const char *why_tiny_loops(Case it) {
    return arena_format(
        it.arena,
        "This parallel loop is started %s, one after another, with only %s to share out each "
        "time. Make it serial, and make the loop at %s parallel if its iterations are independent.",
        word_times(it.arena, it.site->count), each(it, it.site->work, it.site->count),
        near(it, it.advice->scope->place));
}

static const char *why_tiny_tasks(Case it) {
    const char *remedy =
        it.advice->clause.text ? arena_format(it.arena, "Give it %s", it.advice->clause.text)
        : it.site->kind == SITE_LOOP && it.site->construct
            ? "Run it on one thread when it is this short, with an if clause"
        : it.site->kind == SITE_LOOP
            ? "Give each task more iterations, and run short loops serially"
        : nesting_holds(it.study, it.site, it.site)
            ? "Below some size of problem, call a version that does not spawn"
            : "Spawn larger batches, or use a parallel loop, which makes them for you";
    uint64_t own = site_overhead(it.study, it.site);
    uint64_t all = site_overhead_with_siblings(it.study, it.site);
    const char *siblings =
        all > own ? arena_format(it.arena, ", or %s with the recursion's others", of_work(it, all))
                  : "";
    return arena_format(it.arena,
                        "This line makes %s tasks of only %s each, and making them is about %s of "
                        "the work%s. %s.",
                        word_count(it.arena, site_tasks(it.site)),
                        each(it, it.site->work, site_tasks(it.site)), of_work(it, own), siblings,
                        remedy);
}

static bool is_in_parallel_recursion(Case it) {
    LIST_EACH (site, &it.study->notable)
        if ((*site)->kind == SITE_SPAWN && nesting_holds(it.study, *site, *site) &&
            nesting_holds(it.study, *site, it.site))
            return true;
    return false;
}

// Nothing here knows whether the iterations are independent, so the next loop in is named too.
static const char *inner_choice(Case it) {
    const ProfileSite *outer = it.advice->scope, *best = NULL;
    LIST_EACH (site, &it.study->notable)
        if ((*site)->kind == SITE_SERIAL_LOOP && *site != outer &&
            nesting_holds(it.study, outer, *site) && (*site)->on_span >= outer->on_span / 2 &&
            (!best || (*site)->on_span > best->on_span))
            best = *site;
    return best ? arena_format(it.arena, " If they are not, try the loop within it at %s.",
                               near(it, best->place))
                : "";
}

// OpenMP gives a region within another only one thread, so the usual remedy would do nothing.
static const char *why_nested_loop(Case it) {
    return arena_format(
        it.arena,
        "The loop at %s runs on one thread of the omp for at %s, and is %s of the "
        "span. Do not use collapse as it stands: %s. Give the parallel loop more and "
        "lighter iterations, or move the directive to a loop that has them.",
        near(it, it.advice->scope->place), near(it, it.advice->clause.directive),
        of_span(it, it.advice->scope->on_span), it.advice->clause.obstacle);
}

static const char *why_serial_loop(Case it) {
    if (is_in_parallel_recursion(it))
        return arena_format(it.arena,
                            "This loop is %s of the work, and %s of the span: at the top of "
                            "the recursion it runs on one core while the others wait. Split its "
                            "large runs into parts that can run in parallel.",
                            of_work(it, it.site->work), of_span(it, it.site->on_span));
    return arena_format(
        it.arena,
        "This loop runs one iteration at a time, and is %s of the span. Make it %s "
        "if its iterations are independent, with a %s for any total; '%s' can tell.%s",
        of_span(it, it.site->on_span), parallel_loop(it), is_openmp(it) ? "reduction" : "reducer",
        path_has_extension(it.site->place.file, ".c .h .cilk") ? "heddle loops show"
                                                               : "heddle race",
        inner_choice(it));
}

static const char *why_calls_in_loop(Case it) {
    return arena_format(it.arena,
                        "The loop at %s makes these %s calls one after another, and is %s of the "
                        "span. Make it %s if the calls are independent.%s",
                        near(it, it.advice->scope->place), word_count(it.arena, it.site->count),
                        of_span(it, it.advice->scope->on_span), parallel_loop(it),
                        inner_choice(it));
}

static const char *why_spawns_in_loop(Case it) {
    return arena_format(
        it.arena,
        "The loop at %s hands out these %s tasks one at a time, each after a steal, "
        "which cannot keep every core fed. Make it %s, which splits its range.",
        near(it, it.advice->scope->place), word_count(it.arena, it.site->count), parallel_loop(it));
}

static const char *why_serial_recursion(Case it) {
    return arena_format(it.arena,
                        "The branches of this recursion run one after another, and are %s of the "
                        "span. If they are independent, %s, down to some size of problem.",
                        of_span(it, it.advice->scope->on_span),
                        is_openmp(it) ? "make them tasks" : "spawn all but the last");
}

static const char *why_serial_code(Case it) {
    if (it.site->kind == SITE_LOOP)
        return arena_format(
            it.arena,
            "The longest of this loop's tasks make up %s of the span. Cut it finer, "
            "or divide what its heaviest iterations do.",
            of_span(it, it.site->on_span));
    return arena_format(it.arena, "This %s runs on one core, and is %s of the span. %s.",
                        it.site->construct ? "code" : "call", of_span(it, it.site->on_span),
                        it.site->foreign ? "Call it on parts of the data in parallel, or use a "
                                           "parallel routine in its place"
                                         : "Divide what it does into parts that run in parallel");
}

static const char *why_idle_threads(Case it) {
    const char *cores = word_cores(it.arena, it.study->cores);
    if (it.site->threads < it.study->cores)
        return arena_format(it.arena, "This runs on only %u threads, of %s. Let it have them all.",
                            it.site->threads, cores);
    uint64_t time = (uint64_t)outlook_time(it.study, outlook_now(it.study));
    return arena_format(
        it.arena,
        "On %s, some threads get more work here than others, and waiting for them "
        "is at least %s of the time. %s.",
        cores, word_share(it.arena, (uint64_t)it.site->delay, time),
        it.advice->clause.text       ? arena_format(it.arena, "Give it %s", it.advice->clause.text)
        : it.site->kind == SITE_LOOP ? "Start its heaviest iterations first, or divide them"
                                     : "Share it out evenly, as with an omp for or tasks");
}

static const char *why_few_iterations(Case it) {
    return arena_format(it.arena,
                        "This loop has only %s iterations to share among %s. Add %s to share out "
                        "those of the loop at %s too. They must be independent: check with 'heddle "
                        "race' after the change.",
                        word_count(it.arena, it.site->iterations / it.site->count),
                        word_cores(it.arena, it.study->cores), it.advice->clause.text,
                        near(it, it.advice->scope->place));
}

static const char *why_needless_barrier(Case it) {
    return arena_format(it.arena,
                        "The threads wait for each other after this loop, %s, and that is about %s "
                        "of the time. Add nowait, so that they go straight on to the loop at line "
                        "%u. Neither loop may then use what another thread writes in the other, "
                        "even through a pointer or a call: run 'heddle race' after the change.",
                        word_times(it.arena, it.site->count),
                        word_share(it.arena, (uint64_t)(1e6 - 1e6 / it.advice->gain), 1000000),
                        it.advice->clause.next_line);
}

static const char *why_locked_total(Case it) {
    return arena_format(
        it.arena,
        "This critical section is entered %s, by one thread at a time, only to keep "
        "a running result. Remove the directive, and add %s to the one at %s. "
        "Nothing that the loop calls may use that result, and a floating-point sum "
        "may round differently.",
        word_times(it.arena, it.advice->lock->count), it.advice->clause.text,
        near(it, it.advice->clause.directive));
}

static const char *why_long_lock(Case it) {
    return arena_format(it.arena,
                        "This lock is held for %s of the work, and only one core can hold it at a "
                        "time. Do less under it, or give each task data of its own; the gain is "
                        "for half as long.",
                        of_work(it, 2 * (it.study->profile.locked - it.advice->outlook.locked)));
}

static const char *why_many_calls(Case it) {
    return arena_format(it.arena,
                        "This call takes only %s, but is made %s: %s of the work. Move it out of "
                        "loops, keep its results, or do more in each call; the gain is for half as "
                        "many.",
                        each(it, it.site->work, it.site->count),
                        word_times(it.arena, it.site->count), of_work(it, it.site->work));
}

static const char *hottest_loop(Case it) {
    const ProfileSite *best = NULL;
    LIST_EACH (site, &it.study->notable)
        if ((*site)->kind == SITE_SERIAL_LOOP && nesting_holds(it.study, it.site, *site) &&
            (*site)->work >= it.site->work / 2 && (!best || (*site)->work < best->work))
            best = *site;
    return best ? arena_format(it.arena, ", mostly in the loop at %s", near(it, best->place)) : "";
}

static const char *why_hot_code(Case it) {
    const char *subject = site_is_loop(it.site) ? "This loop"
                          : it.site->construct  ? "Its code"
                                                : "This call";
    return arena_format(it.arena, "%s is %s of the work%s. %s; the gain is for twice as fast.",
                        subject, of_work(it, it.site->work), hottest_loop(it),
                        it.site->foreign
                            ? "Ask less of it, or use a faster routine"
                            : "Look for a better algorithm, or less to do in each step");
}

const char *advice_title(const Advice *advice, Arena *arena) {
    const ProfileSite *site = advice->site;
    switch (advice->fault) {
    case FAULT_TINY_LOOPS:
    case FAULT_TINY_TASKS:
        return arena_format(arena, "coarsen the tasks in %s", site->function);
    case FAULT_SERIAL_LOOP:
        return arena_format(arena, "parallelize the loop in %s", site->function);
    case FAULT_CALLS_IN_LOOP:
    case FAULT_SPAWNS_IN_LOOP:
    case FAULT_SERIAL_RECURSION:
        return arena_format(arena, "parallelize the calls to %s", callee_of(site));
    case FAULT_SERIAL_CODE:
        return arena_format(arena, "parallelize the contents of %s", callee_of(site));
    case FAULT_IDLE_THREADS:
        return arena_format(arena, "balance the threads in %s", site->function);
    case FAULT_FEW_ITERATIONS:
        return arena_format(arena, "collapse the loops in %s", site->function);
    case FAULT_NEEDLESS_BARRIER:
        return arena_format(arena, "add nowait to the loop in %s", site->function);
    case FAULT_LOCKED_TOTAL:
        return "make this critical section a reduction";
    case FAULT_LONG_LOCK:
        return "do less under this lock";
    case FAULT_MANY_CALLS:
        return arena_format(arena, "make fewer calls to %s", callee_of(site));
    case FAULT_HOT_CALLEE:
        return arena_format(arena, "optimize %s", callee_of(site));
    default:
        return arena_format(arena, "optimize the loop in %s", site->function);
    }
}

static const char *second_path(Case it) {
    const Advice *advice = it.advice;
    if (advice->gain_alone < 1.1 * advice->gain)
        return "";
    return arena_format(it.arena,
                        " Another path takes over once the span is %s shorter; with that mended "
                        "too, the gain would be up to %s.",
                        of_span(it, what_if_slack(it.study, advice->scope)),
                        word_gain(it.arena, advice->gain_alone));
}

static const char *memory_doubt(Case it) {
    const ProfileSite *loop = advice_memory_limit(it.study, it.advice);
    return loop
               ? arena_format(it.arena,
                              " The loop at %s is probably bound by memory, so expect less, unless "
                              "the change also moves less data.",
                              near(it, loop->place))
               : "";
}

const char *advice_reason(Study *study, const Advice *advice, Arena *arena) {
    static const char *(*const reasons[])(Case) = {
        [FAULT_TINY_LOOPS] = why_tiny_loops,
        [FAULT_TINY_TASKS] = why_tiny_tasks,
        [FAULT_SERIAL_LOOP] = why_serial_loop,
        [FAULT_CALLS_IN_LOOP] = why_calls_in_loop,
        [FAULT_SPAWNS_IN_LOOP] = why_spawns_in_loop,
        [FAULT_SERIAL_RECURSION] = why_serial_recursion,
        [FAULT_SERIAL_CODE] = why_serial_code,
        [FAULT_IDLE_THREADS] = why_idle_threads,
        [FAULT_FEW_ITERATIONS] = why_few_iterations,
        [FAULT_NEEDLESS_BARRIER] = why_needless_barrier,
        [FAULT_LOCKED_TOTAL] = why_locked_total,
        [FAULT_LONG_LOCK] = why_long_lock,
        [FAULT_MANY_CALLS] = why_many_calls,
        [FAULT_HOT_CALLEE] = why_hot_code,
        [FAULT_HOT_LOOP] = why_hot_code,
    };
    Case it = {study, advice, advice->site, arena};
    const char *caveat = advice->clause.caveat;
    return arena_format(arena, "%s%s%s%s%s",
                        advice->clause.obstacle ? why_nested_loop(it) : reasons[advice->fault](it),
                        caveat ? " " : "", caveat ?: "", second_path(it), memory_doubt(it));
}
