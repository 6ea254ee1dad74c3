// The head of a profile, for someone who has never heard of work or span: the figures, each with
// what it means, and the advice.
#include "tools/profile/advice.h"
#include "tools/profile/bandwidth.h"
#include "tools/profile/nesting.h"
#include "tools/profile/present.h"
#include "tools/profile/ranks.h"
#include "tools/profile/what_if.h"
#include "tools/profile/wording.h"

#include <string.h>

enum {
    ADVICE_SHOWN = 3,
    MEMORY_FRACTION = 50, // of the work, for a loop that is bound by memory to be a finding
};

// Steals are mentioned if they could take the speed-up below this much of the least expected.
static const double notable_burden = 0.9;
// Beside other tools' findings, smaller gains than this are noise.
static const double notable_gain = 1.1;
// The whole run's gain is mentioned if other ranks take it below this much of one rank's.
static const double notable_loss = 0.9;

static bool ran_in_parallel(const Profile *profile) {
    LIST_EACH (site, &profile->sites)
        if (site_is_parallel(site))
            return true;
    return profile->span < profile->work;
}

static void describe_speedup(const Study *study, Result *result) {
    Arena *arena = &result->arena;
    Speedup speedup = profile_speedup(&study->profile, study->cores);
    const char *least = word_ratio(arena, speedup.least), *most = word_ratio(arena, speedup.most);
    const ProfileSite *limit = bandwidth_limit(study, NULL);
    result_add_figure(result, arena_format(arena, "on %s", word_cores(arena, study->cores)),
                      strcmp(least, most) == 0
                          ? arena_format(arena, "%s times as fast", most)
                          : arena_format(arena, "%s to %s times as fast", least, most),
                      limit ? arena_format(arena, "probably less: memory holds back %s",
                                           word_place(arena, limit->place))
                            : "as on one, if memory keeps up; try --cores N");
    if (speedup.burdened < notable_burden * speedup.least)
        result_add_figure(
            result, "at worst",
            arena_format(arena, "%s times as fast", word_ratio(arena, speedup.burdened)),
            "tasks this small cost much to move between cores");
}

static void describe_lock(const Profile *profile, Result *result) {
    if (!profile->locks.count || profile->locked < profile->work / 100)
        return;
    Arena *arena = &result->arena;
    result_add_figure(
        result, "locked",
        arena_format(arena, "%s of the work", word_share(arena, profile->locked, profile->work)),
        arena_format(arena, "one core at a time: %s",
                     word_place(arena, profile->locks.items[0].place)));
}

static void describe_schedules(const Study *study, Result *result) {
    const ProfileSite *worst = NULL;
    LIST_EACH (site, &study->profile.sites)
        if (site->delay > (worst ? worst->delay : 0))
            worst = site;
    uint64_t time = (uint64_t)outlook_time(study, outlook_now(study));
    if (!worst || !outlook_now(study).schedules.threads || (uint64_t)worst->delay < time / 50)
        return;
    Arena *arena = &result->arena;
    result_add_figure(
        result, "uneven",
        arena_format(arena, "%s of the time", word_share(arena, (uint64_t)worst->delay, time)),
        arena_format(arena, "is waiting for the busiest thread: %s",
                     word_place(arena, worst->place)));
}

static void describe_timed(const Profile *profile, Result *result) {
    const ProfileSite *most = NULL;
    LIST_EACH (site, &profile->sites)
        if (site->timed > (most ? most->timed : 0) && site->kind == SITE_CALL)
            most = site;
    if (!most || profile->in_time)
        return;
    Arena *arena = &result->arena;
    result_add_figure(
        result, "timed",
        arena_format(arena, "%s of the work", word_share(arena, profile->timed, profile->work)),
        arena_format(arena, "by a clock, so it varies: %s at %s",
                     *most->callee ? most->callee : "a call", word_place(arena, most->place)));
}

static void describe_change(const Study *study, Result *result) {
    if (!study->earlier.known)
        return;
    Arena *arena = &result->arena;
    const char *work = word_change(arena, study->earlier.work, study->profile.work);
    const char *span = word_change(arena, study->earlier.span, study->profile.span);
    if (*work || *span)
        result_add_figure(
            result, "change",
            arena_format(arena, "work %s, span %s", *work ? work : "same", *span ? span : "same"),
            "since the last run with these arguments");
}

// " in rank 1" or " in 3 of 4 ranks"; empty without ranks.
static const char *ranks_with(const Study *study, const MergedAdvice *merged, Arena *arena) {
    size_t count = 0;
    LIST_EACH (rank, &study->ranks)
        count += ranks_find_advice(*rank, merged->advice) != NULL;
    return !count       ? ""
           : count == 1 ? arena_format(arena, ", in rank %u", merged->study->rank)
           : count == study->ranks.count
               ? ", in every rank"
               : arena_format(arena, ", in %zu of %zu ranks", count, study->ranks.count);
}

static void describe_advice(const Study *study, const MergedAdvice *merged, Result *result) {
    Arena *arena = &result->arena;
    const Advice *advice = merged->advice;
    bool is_doubtful = advice_memory_limit(merged->study, advice);
    Finding *finding =
        result_add_finding(result, LEVEL_NOTE, advice->place, "%s: %s%s times as fast on %s%s",
                           advice_title(advice, arena),
                           is_doubtful                              ? "probably less than "
                           : advice_is_exact(merged->study, advice) ? ""
                                                                    : "up to ",
                           word_gain(arena, advice->gain), word_cores(arena, study->cores),
                           ranks_with(study, merged, arena));
    finding->why = advice_reason(merged->study, advice, arena);
    if (merged->study != study || merged->run_gain < notable_loss * advice->gain)
        finding->why = arena_format(
            arena,
            "%s The run waits for its slowest rank, so as a whole it would be %s times as fast.",
            finding->why, word_gain(arena, merged->run_gain));
}

static void describe_all_advice(Study *study, Result *result) {
    AllAdvice all = ranks_merge_advice(study);
    size_t count = study->settings->all || all.count < ADVICE_SHOWN ? all.count : ADVICE_SHOWN;
    if (study->settings->brief)
        count = study->advice.count && study->advice.items[0].gain >= notable_gain;
    for (size_t i = 0; i < count; i++)
        describe_advice(study, &all.items[i], result);
    LIST_FREE(&all);
}

static void describe_memory(const Study *study, Result *result) {
    const ToolSettings *settings = study->settings;
    size_t room = settings->all ? SIZE_MAX : settings->brief ? 1 : ADVICE_SHOWN;
    LIST_EACH (each, &study->notable) {
        const ProfileSite *loop = *each;
        // Beside other tools' findings, only a speed-up that is promised needs the warning.
        bool matters = settings->brief
                           ? loop == bandwidth_limit(study, NULL) && loop->span < loop->work
                           : loop->work >= study->profile.work / MEMORY_FRACTION;
        if (!room || !study_insight(study, loop)->footprint || !(matters || settings->all) ||
            !suppressions_admit(settings->suppressions, loop->place.file))
            continue;
        room--;
        Finding *finding =
            result_add_finding(result, LEVEL_NOTE, loop->place,
                               "the loop in %s is probably bound by memory", loop->function);
        finding->why = arena_format(
            &result->arena,
            "%s All cores share the way to memory, so it will probably gain less from them than "
            "predicted; 'heddle scale' measures that. Do more with the data while it is in the "
            "cache, by fusing or blocking loops, or make the data smaller.",
            bandwidth_evidence(study, loop, &result->arena));
    }
}

static void describe_rank(const Study *study, Result *result) {
    if (!study->ranks.count)
        return;
    Arena *arena = &result->arena;
    result->summary =
        arena_format(arena, "%s, in rank %u, which limits the run", result->summary, study->rank);
    result_add_figure(
        result, "rank",
        arena_format(arena, "%u, the slowest of %zu", study->rank, study->ranks.count),
        "these figures are its own, without waits in MPI");
}

void study_describe(Study *study, Result *result) {
    const Profile *profile = &study->profile;
    Arena *arena = &result->arena;
    const char *parallelism = word_ratio(arena, profile_parallelism(profile->work, profile->span));
    bool parallel = ran_in_parallel(profile);
    result->summary = arena_format(arena, "parallelism %s%s", parallelism,
                                   parallel ? "" : ": this run reached no spawn or parallel loop");
    describe_rank(study, result);
    result_add_figure(result, "work", word_amount(arena, profile, profile->work),
                      "all that the program does");
    result_add_figure(result, "span", word_amount(arena, profile, profile->span),
                      "its longest chain that must run in order");
    result_add_figure(result, "parallelism", parallelism,
                      "work / span: the most cores that it can keep busy");
    if (parallel)
        describe_speedup(study, result);
    describe_lock(profile, result);
    describe_schedules(study, result);
    describe_timed(profile, result);
    describe_change(study, result);
    describe_all_advice(study, result);
    describe_memory(study, result);
}
