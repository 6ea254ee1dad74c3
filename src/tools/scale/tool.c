// The row of `heddle scale` in the table of tools: one run for the profile, and then timed runs of
// the plain program. Those go round the numbers of workers, so that a slow spell falls on all
// alike.
#include "tools/tool.h"

#include "base/file.h"
#include "base/strings.h"
#include "tools/profile/ranks.h"
#include "tools/scale/scaling.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    MOST_COUNTS = 16, // of workers, besides one
    USUAL_REPEATS = 3,
    SHORT_REPEATS = 7,
};

static const double short_seconds = 0.2;

static void free_scaling(void *state) {
    Scaling *scaling = state;
    if (scaling->study)
        study_free(scaling->study);
    LIST_FREE(&scaling->measurements);
    LIST_FREE(&scaling->causes);
    arena_free(&scaling->arena);
    free(scaling);
}

static bool is_wanted(unsigned workers, const ToolRun *run) {
    const ToolSettings *settings = run->settings;
    LIST_EACH (asked, &settings->workers)
        if (*asked == workers)
            return true;
    unsigned step = settings->all ? 1 : (run->cores + MOST_COUNTS - 1) / MOST_COUNTS;
    return workers == 1 || workers == run->cores ||
           (!settings->workers.count && workers % step == 0);
}

static void plan(Scaling *scaling, const ToolRun *run) {
    for (unsigned workers = 1; workers <= run->cores; workers++) {
        if (!is_wanted(workers, run))
            continue;
        Measurement measurement = {.workers = workers};
        if (scaling->study)
            measurement.bounds = ranks_speedup(scaling->study, workers);
        LIST_ADD(&scaling->measurements, measurement);
    }
}

// A program that the profiler cannot follow can still be timed.
static Scaling *begin(const ToolRun *run, Result *result) {
    const ToolSettings *settings = run->settings;
    Scaling *scaling = memory_new(sizeof *scaling);
    scaling->title = arena_format(&scaling->arena, "%s%s%s", settings->sources,
                                  *settings->arguments ? " -- " : "", settings->arguments);
    scaling->study = study_new(run, result);
    scaling->no_bounds = result->failure;
    result->failure = NULL;
    scaling->machine = machine_examine();
    scaling->repeats = settings->runs;
    plan(scaling, run);
    return scaling;
}

static Measurement *next_measurement(const Scaling *scaling) {
    return &scaling->measurements.items[scaling->runs % scaling->measurements.count];
}

static void note_run(Scaling *scaling, RunCost cost) {
    Measurement *measurement = next_measurement(scaling);
    if (scaling->runs++ < scaling->measurements.count || cost.seconds < measurement->best.seconds)
        measurement->best = cost;
    measurement->slowest = fmax(measurement->slowest, cost.seconds);
    if (!scaling->repeats)
        scaling->repeats = cost.seconds < short_seconds ? SHORT_REPEATS : USUAL_REPEATS;
}

static Rerun next_run(Scaling *scaling) {
    Arena *arena = &scaling->arena;
    unsigned workers = next_measurement(scaling)->workers;
    return (Rerun){
        .purpose = arena_format(arena, "%u worker%s", workers, plural(workers)),
        .environment = {arena_format(arena, "CILK_NWORKERS=%u", workers),
                        arena_format(arena, "OMP_NUM_THREADS=%u", workers),
                        arena_format(arena, "HEDDLE_WORKERS=%u", workers)},
        .plain = true,
    };
}

static void write_svg(const Scaling *scaling, const char *path, Result *result) {
    Text svg = {0};
    scaling_to_svg(scaling, &svg);
    if (!file_write(path, svg.bytes, svg.length))
        result->failure =
            arena_format(&result->arena, "cannot write '%s': %s", path, strerror(errno));
    text_free(&svg);
}

static void finish(Scaling *scaling, const ToolRun *run, Result *result) {
    LIST_EACH (each, &scaling->measurements)
        each->speedup = scaling->measurements.items[0].best.seconds / each->best.seconds;
    scaling_find_causes(scaling);
    scaling_present(scaling, result);
    if (run->settings->svg)
        write_svg(scaling, run->settings->svg, result);
}

// What an OpenMP schedule costs depends on the number of threads, so each has a profile of its own.
static Measurement *next_to_profile(const Scaling *scaling) {
    if (!scaling->study)
        return NULL;
    unsigned threads = scaling->study->profile.schedules.threads;
    LIST_EACH (rank, &scaling->study->ranks)
        threads = threads ?: (*rank)->profile.schedules.threads;
    LIST_EACH (each, &scaling->measurements)
        if (threads && each->workers > 1 && each->workers != threads && !each->has_own_profile)
            return each;
    return NULL;
}

static Rerun profile_run(Scaling *scaling, unsigned workers) {
    return (Rerun){
        .purpose = arena_format(&scaling->arena, "a profile of %u threads", workers),
        .environment = {arena_format(&scaling->arena, "OMP_NUM_THREADS=%u", workers)},
    };
}

static void note_profile(Measurement *measurement, const ToolRun *run, Result *result) {
    Study *study = study_new(run, result);
    measurement->has_own_profile = true;
    if (!study)
        return;
    measurement->bounds = ranks_speedup(study, measurement->workers);
    study_free(study);
}

static void read_run(const ToolRun *run, Result *result) {
    if (!run->finished) {
        study_place_the_stop(run, result);
        return;
    }
    Scaling *scaling = *run->state;
    if (!scaling)
        *run->state = scaling = begin(run, result);
    else if (next_to_profile(scaling))
        note_profile(next_to_profile(scaling), run, result);
    else
        note_run(scaling, run->cost);
    if (next_to_profile(scaling))
        *run->rerun = profile_run(scaling, next_to_profile(scaling)->workers);
    else if (!scaling->runs || scaling->runs < scaling->repeats * scaling->measurements.count)
        *run->rerun = next_run(scaling);
    else
        finish(scaling, run, result);
}

const Tool scale_tool = {
    .name = "scale",
    .instrument = "profile",
    .by_request = true,
    .default_flags = (const char *const[]){"-O2", NULL},
    .add_variables = study_add_variables,
    .read = read_run,
    .free_state = free_scaling,
};
