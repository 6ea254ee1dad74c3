#include "lab/task/entrant.h"

#include "base/folder.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/strings.h"
#include "cc/cc.h"
#include "front/sensors.h"
#include "lab/format.h"
#include "lab/task/facts.h"
#include "lab/task/machine.h"
#include "lab/task/timers.h"
#include "lab/variants/kit.h"
#include "tools/json.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#define FORMAT(...) arena_format(&entrant->arena, __VA_ARGS__)

// A rewritten function's loops may not match, so the function is timed too, in every variant.
static const char *choose_rules(Entrant *entrant) {
    const json_t *plan = entrant->track->plan;
    Text rules = {0};
    text_add(&rules, "+*/loop*\n-*/loop*");
    for (int i = 0; i < (int)json_get_number(plan, "depth"); i++)
        text_add(&rules, ".*");
    JSON_EACH (name, json_object_get(plan, "functions"))
        text_print(&rules, "\n+%s", json_string_value(name));
    JSON_EACH (rule, json_object_get(plan, "rules"))
        text_print(&rules, "\n%s", json_string_value(rule));
    LIST_EACH (name, &entrant->too_short)
        text_print(&rules, "\n-%s", *name);
    return arena_adopt_text(&entrant->arena, &rules);
}

static bool wants_openmp(const Variant *variant) {
    LIST_EACH (rewrite, &variant->rewrites)
        if (!rewrite->parallel.text || strcmp(rewrite->parallel.text, "omp") == 0)
            return true;
    return false;
}

static Recipe recipe_of(Entrant *entrant) {
    const Variant *variant = entrant->variant;
    Recipe recipe = variant->recipe;
    const char *flags =
        FORMAT("%s%s", wants_openmp(variant) ? "-fopenmp " : "", variant->flags.text ?: "");
    recipe.environment = (Arguments){0};
    arguments_add_all(&recipe.environment, &variant->recipe.environment);
    ARGUMENTS_ADD(&recipe.environment, FORMAT(SENSORS_VARIABLE "=%s", entrant->rules),
                  FORMAT(NOTES_VARIABLE "=%s", entrant->notes));
    if (variant->compiler.text)
        LIST_ADD(&recipe.environment, FORMAT("HEDDLE_CC=%s", variant->compiler.text));
    if (recipe.sources.count)
        recipe.cflags.text = FORMAT("%s %s", recipe.cflags.text ?: "", flags);
    // With this among its settings, a build starts afresh when its flags change.
    LIST_ADD(
        &recipe.environment,
        FORMAT("%s=%s", recipe.sources.count ? "HEDDLE_VARIANT_FLAGS" : CC_FLAGS_VARIABLE, flags));
    return recipe;
}

// Nodes that share a folder may differ in what -march=native means.
static const char *mirror_name(Entrant *entrant) {
    uint64_t hash = hash_string(hash_string(HASH_START, entrant->variant->name),
                                json_get_text(entrant->track->machine, "processor"));
    LIST_EACH (name, &entrant->too_short)
        hash = hash_string(hash, *name);
    return FORMAT("lab-%012" PRIx64, hash >> 16);
}

static void free_build(Entrant *entrant) {
    if (!entrant->build)
        return;
    LIST_FREE(&entrant->build->recipe.environment);
    plain_build_free(entrant->build);
    free(entrant->build);
}

bool entrant_build(Entrant *entrant, Failure *failure) {
    const Track *track = entrant->track;
    const char *name = mirror_name(entrant);
    if (!entrant->build && !kit_unpack(entrant->kit, FORMAT("%s/%s.kit", track->scratch.path, name),
                                       &entrant->overlays, &entrant->arena, failure))
        return false;
    free_build(entrant);
    entrant->rules = choose_rules(entrant);
    entrant->notes = FORMAT("%s/mirrors/%s.notes", track->private_folder, name);
    folder_make(entrant->notes, 0777);
    entrant->build = memory_new(sizeof *entrant->build);
    *entrant->build = (PlainBuild){track->config,      name,
                                   recipe_of(entrant), "lab",
                                   &entrant->overlays, .scratch = &track->scratch};
    return plain_build_make(entrant->build, failure);
}

static Setting with_workers(Entrant *entrant, Setting setting) {
    Text text = {0};
    if (!setting.text)
        return setting;
    text_add(&text, setting.text);
    text_replace(&text, "{workers}", FORMAT("%u", track_workers(entrant->track)));
    return (Setting){arena_adopt_text(&entrant->arena, &text), setting.place};
}

static bool sets(const Arguments *environment, const char *variable) {
    LIST_EACH (setting, environment)
        if (string_starts(*setting, variable))
            return true;
    return false;
}

// The variant's and the dataset's own variables come last, and so hold.
static Recipe recipe_for_run(Entrant *entrant) {
    const Track *track = entrant->track;
    const Recipe *own = &entrant->variant->recipe, *given = &track->dataset->recipe;
    Recipe run = {.run = with_workers(entrant, given->run.text ? given->run : own->run),
                  .args = with_workers(entrant, given->args.text || given->run.text ? given->args
                                                                                    : own->args),
                  .input = given->input};
    static const char *const counts[] = {"CILK_NWORKERS", "OMP_NUM_THREADS", "HEDDLE_WORKERS"};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (track->workers || !sets(&own->environment, FORMAT("%s=", counts[i])))
            LIST_ADD(&run.environment, FORMAT("%s=%u", counts[i], track_workers(track)));
    if (strcmp(track->pinning, "none") != 0 && !sets(&own->environment, "OMP_PROC_BIND="))
        LIST_ADD(&run.environment, "OMP_PROC_BIND=true");
    LIST_EACH (setting, &own->environment)
        if (!sets(&track->config->recipe.environment, *setting))
            LIST_ADD(&run.environment, *setting);
    arguments_add_all(&run.environment, &given->environment);
    return run;
}

static Limits limits_of(const Entrant *entrant) {
    Limits limits = {.seconds = json_get_number(entrant->track->plan, "timeout")};
    limits_complete(&limits, entrant->track->dataset->recipe.limits);
    limits_complete(&limits, entrant->variant->recipe.limits);
    limits_complete(&limits, limits_default());
    return limits;
}

// A file that is checked may be left from an earlier run. With this date, it shows as unwritten.
static const struct timespec long_ago = {1000000000, 0};

static void backdate_files(Entrant *entrant, const char *folder) {
    LIST_EACH (name, &entrant->track->rules.files) {
        char *path = path_join(folder, *name);
        utimensat(AT_FDCWD, path, (struct timespec[]){{.tv_nsec = UTIME_OMIT}, long_ago}, 0);
        free(path);
    }
}

static void find_unwritten_files(Outputs *outputs, size_t count, const char *folder) {
    for (size_t i = outputs->count - count; i < outputs->count; i++) {
        char *path = path_join(folder, outputs->items[i].name);
        struct stat status;
        outputs->items[i].is_missing |=
            stat(path, &status) == 0 && status.st_mtime == long_ago.tv_sec;
        free(path);
    }
}

static void run_job(Entrant *entrant, JobOptions *job, Outcome *outcome) {
    const Track *track = entrant->track;
    Text output = {0}, errors = {0};
    backdate_files(entrant, job->folder);
    Pinning pinning = pinning_begin(track->pinning, track->workers);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    double busy = machine_busy_seconds();
    Ending end = job_run(*job, &output, &errors);
    busy = machine_busy_seconds() - busy - end.cost.user_seconds - end.cost.system_seconds;
    pinning_end(&pinning);
    if (!entrant->run_facts)
        entrant->run_facts = facts_of_run(entrant, job, pinning.description);
    free(pinning.description);
    outcome->started = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
    outcome->cost = end.cost;
    outcome->others = end.cost.seconds > 0 ? busy / end.cost.seconds : 0;
    outcome->folder = job->folder;
    text_add_bytes(&outcome->failure.log, text_string(&errors), errors.length);
    text_keep_tail(&outcome->failure.log, 4096);
    plain_build_end_run(entrant->build, end, &job->limits, &outcome->failure);
    outcome->outputs = outputs_gather(&track->rules, &output, &errors, job->folder);
    find_unwritten_files(&outcome->outputs, track->rules.files.count, job->folder);
}

Outcome entrant_run(Entrant *entrant) {
    Outcome outcome = {0};
    Recipe run = recipe_for_run(entrant);
    JobOptions job = {.input = -1, .limits = limits_of(entrant)};
    const char *timers = FORMAT("%s/timers", entrant->track->scratch.path);
    LIST_ADD(&run.environment, FORMAT(TIMERS_VARIABLE "=%s", timers));
    if (timers_reset(timers, &outcome.failure) &&
        plain_build_prepare_run(entrant->build, &run, &job, &outcome.failure)) {
        run_job(entrant, &job, &outcome);
        outcome.timings = timers_read(timers, entrant->rules, &entrant->too_short);
    }
    LIST_FREE(&run.environment);
    LIST_FREE(&job.arguments);
    LIST_FREE(&job.environment);
    return outcome;
}

bool entrant_note_short(Entrant *entrant, const Outcome *outcome) {
    size_t before = entrant->too_short.count;
    JSON_EACH (timing, outcome->timings)
        if (json_get_flag(timing, "stopped"))
            LIST_ADD(&entrant->too_short, FORMAT("%s", json_get_text(timing, "sensor")));
    arguments_sort(&entrant->too_short);
    return entrant->too_short.count > before;
}

void entrant_free(Entrant *entrant) {
    free_build(entrant);
    json_decref(entrant->run_facts);
    json_decref(entrant->reached);
    LIST_FREE(&entrant->overlays);
    LIST_FREE(&entrant->too_short);
    LIST_FREE(&entrant->times);
    arena_free(&entrant->arena);
}

void outcome_free(Outcome *outcome) {
    failure_free(&outcome->failure);
    outputs_free(&outcome->outputs);
    json_decref(outcome->timings);
}
