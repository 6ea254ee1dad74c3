// The course of an analysis, up to its first run.
#include "project/workshop.h"

#include "project/root.h"
#include "window/format.h"

#include <string.h>
#include <unistd.h>

enum {
    BUILD_SECONDS = 600, // or the runs' limit, if that is more
    BUILD_LOG_BYTES = 2 << 20,
};

void analysis_finish(Analysis *analysis) {
    scratch_remove(&analysis->scratch);
    analysis->on_stage(analysis, STAGE_DONE, NULL);
}

static void free_job_options(JobOptions *options) {
    LIST_FREE(&options->arguments);
    LIST_FREE(&options->environment);
}

Limits trial_build_limits(const Trial *trial) {
    Limits limits = limits_default();
    limits.seconds = trial->limits.seconds > BUILD_SECONDS ? trial->limits.seconds : BUILD_SECONDS;
    return limits;
}

static void add_to_log(Text *log, const char *bytes, size_t length) {
    text_add_bytes(log, bytes, length);
    if (log->length > 2 * BUILD_LOG_BYTES)
        text_keep_tail(log, BUILD_LOG_BYTES);
}

static void on_build_output(void *context, Stream stream, const char *bytes, size_t length) {
    Trial *trial = context;
    add_to_log(&trial->failure.log, bytes, length);
    if (stream == STREAM_ERRORS || trial->analysis->verbose)
        add_to_log(&trial->warnings, bytes, length);
}

// From the start until STAGE_DONE there is always a job, and a cancelled job fails.
void analysis_cancel(Analysis *analysis) {
    analysis->is_cancelled = true;
    LIST_EACH (trial, &analysis->trials)
        if (trial->job)
            job_cancel(trial->job);
}

// Returns whether all is well so far.
static bool end_build(Trial *trial, Ending end) {
    Analysis *analysis = trial->analysis;
    Limits limits = trial_build_limits(trial);
    trial->job = NULL;
    if (!analysis_failed_trial(analysis))
        analysis->workshop->end_build(trial, end, &limits);
    return !analysis_failed_trial(analysis);
}

static void show_build_log(Analysis *analysis, const Text *log) {
    text_free(&analysis->build_log);
    text_add(&analysis->build_log, text_string(log));
    analysis->on_stage(analysis, STAGE_BUILT, NULL);
}

static bool prepare_build(Trial *trial, void (*on_end)(void *context, Ending end),
                          JobOptions *options);

// Returns whether a job has started.
static bool start_build(Trial *trial, void (*on_end)(void *context, Ending end)) {
    JobOptions options;
    text_free(&trial->failure.log);
    if (prepare_build(trial, on_end, &options))
        trial->job = job_start(trial->analysis->loop, &options);
    free_job_options(&options);
    return trial->job != NULL;
}

static bool build_again(Trial *trial, void (*on_end)(void *context, Ending end)) {
    if (!trial->must_build_again)
        return false;
    trial->must_build_again = false;
    text_free(&trial->warnings);
    return start_build(trial, on_end);
}

static void on_build_end(void *context, Ending end) {
    Analysis *analysis = ((Trial *)context)->analysis;
    if (end_build(context, end) && build_again(context, on_build_end))
        return;
    if (analysis_failed_trial(analysis))
        analysis_cancel(analysis);
    if (--analysis->builds_left)
        return;
    const Trial *failed = analysis_failed_trial(analysis);
    show_build_log(analysis, failed ? &failed->failure.log : &analysis->trials.items[0].warnings);
    if (failed || analysis->builds_only)
        analysis_finish(analysis);
    else
        trial_run(analysis->trials.items);
}

static bool prepare_build(Trial *trial, void (*on_end)(void *context, Ending end),
                          JobOptions *options) {
    Analysis *analysis = trial->analysis;
    *options = (JobOptions){
        .input = -1,
        .scratch = &analysis->scratch,
        .limits = trial_build_limits(trial),
        .context = trial,
        .on_output = on_build_output,
        .on_end = on_end,
    };
    scratch_offer(&analysis->scratch, &options->environment, &analysis->arena);
    if (trial->tool->build_variable) {
        trial->build_variable = trial->tool->build_variable(&trial->settings, &analysis->arena);
        LIST_ADD(&options->environment, trial->build_variable);
    }
    if (trial->marked_window) {
        trial->build_variable =
            arena_format(&analysis->arena, WINDOW_VARIABLE "=%s", trial->marked_window);
        LIST_ADD(&options->environment, trial->build_variable);
    }
    return analysis->workshop->prepare_build(trial, options);
}

static void on_plain_build_end(void *context, Ending end) {
    Trial *trial = context;
    if (end_build(trial, end) && build_again(trial, on_plain_build_end))
        return;
    if (!analysis_failed_trial(trial->analysis)) {
        trial_run(trial);
        return;
    }
    show_build_log(trial->analysis, &trial->failure.log);
    analysis_finish(trial->analysis);
}

void trial_build_plainly(Trial *trial) {
    Analysis *analysis = trial->analysis;
    trial->has_plain_build = true;
    analysis->on_stage(analysis, STAGE_BUILDING, NULL);
    if (!start_build(trial, on_plain_build_end))
        analysis_finish(analysis);
}

static bool start_builds(Analysis *analysis) {
    size_t count = analysis->builds_left = analysis->trials.count;
    JobOptions *all = memory_new(count * sizeof *all);
    bool is_ready = true;
    for (size_t i = 0; i < count && is_ready; i++)
        is_ready = prepare_build(&analysis->trials.items[i], on_build_end, &all[i]);
    for (size_t i = 0; i < count; i++) {
        if (is_ready)
            analysis->trials.items[i].job = job_start(analysis->loop, &all[i]);
        free_job_options(&all[i]);
    }
    free(all);
    return is_ready;
}

static const Recipe *recipe_of(const Trial *trial) {
    static const Recipe none;
    const Analysis *analysis = trial->analysis;
    return trial_case(trial) ? &trial_case(trial)->recipe
           : analysis->workshop == &mirror_workshop
               ? &config_find_tool(analysis->config, trial->name)->recipe
               : &none;
}

static RunWindow window_for(const Trial *trial, const Recipe *recipe) {
    const Analysis *analysis = trial->analysis;
    if (!trial->tool->has_windows ||
        (analysis->needs_exact_figures && !trial->tool->gathers && recipe->window.seconds))
        return (RunWindow){0};
    return analysis->has_window ? analysis->settings.window : recipe->window;
}

RunWindow trial_window(const Trial *trial) {
    return window_for(trial, recipe_of(trial));
}

// Targets share their objects, and an object has the marks of one window.
static bool settle_marks(Trial *trial, Failure *failure) {
    trial->marked_window = trial_window(trial).name;
    LIST_EACH (each, &trial->cases) {
        const char *name = window_for(trial, &(*each)->recipe).name;
        trial->marked_window = trial->marked_window ?: name;
        if (!name || strcmp(name, trial->marked_window) == 0)
            continue;
        failure->place = (Place){.file = trial->analysis->config->path};
        failure_hint(failure, "put a region of the same name in each, give one a window in "
                              "seconds, or choose one with --target");
        return failure_set(
            failure, FAILURE_CONFIG,
            "targets that are built together cannot have both '%s' and '%s' as windows",
            trial->marked_window, name);
    }
    return true;
}

static bool settle_trial(Trial *trial, Failure *failure) {
    Analysis *analysis = trial->analysis;
    trial->records =
        arena_format(&analysis->arena, "%s/%s.records", analysis->scratch.path, trial->name);
    trial->settings = analysis->settings;
    trial->settings.suppressions = &analysis->config->suppressions;
    trial->limits = analysis->limits;
    if (!cases_choose(trial, failure))
        return false;
    limits_complete(&trial->limits, recipe_of(trial)->limits);
    limits_complete(&trial->limits, limits_default());
    trial->settings.window = trial_window(trial);
    return settle_marks(trial, failure);
}

static bool choose_workshop(Analysis *analysis, Failure *failure) {
    bool is_loose = analysis->target->build.count;
    analysis->workshop = is_loose ? &loose_workshop : &mirror_workshop;
    if (!analysis->cores)
        analysis->cores =
            !is_loose && analysis->config->cores ? analysis->config->cores : limits_own_cores();
    if (!is_loose && !analysis->private_folder)
        analysis->private_folder =
            arena_adopt(&analysis->arena, root_private_folder(analysis->config->root, failure));
    return is_loose || analysis->private_folder;
}

const char *trial_instrument(const Trial *trial) {
    const Tool *tool = trial->tool;
    if (trial->rerun.plain || tool->reads_output)
        return NULL;
    return tool->instrument ? tool->instrument : tool->name;
}

void analysis_add_tool(Analysis *analysis, const Tool *tool, const char *name) {
    LIST_ADD(&analysis->trials, (Trial){.tool = tool, .name = name, .analysis = analysis});
}

bool analysis_start(Analysis *analysis, uv_loop_t *loop, Failure *failure) {
    analysis->loop = loop;
    if (!choose_workshop(analysis, failure) ||
        !scratch_create(&analysis->scratch, analysis->private_folder, failure))
        return false;
    LIST_EACH (trial, &analysis->trials)
        if (!settle_trial(trial, failure))
            return false;
    if (analysis->target->executable) {
        trial_run(analysis->trials.items);
        return true;
    }
    analysis->on_stage(analysis, STAGE_BUILDING, NULL);
    return start_builds(analysis);
}

const Trial *analysis_failed_trial(const Analysis *analysis) {
    LIST_EACH (trial, &analysis->trials)
        if (trial->failure.kind)
            return trial;
    return NULL;
}

void analysis_free(Analysis *analysis) {
    LIST_EACH (trial, &analysis->trials) {
        if (trial->state)
            trial->tool->free_state(trial->state);
        if (trial->bench)
            analysis->workshop->close(trial);
        result_free(&trial->result);
        failure_free(&trial->failure);
        text_free(&trial->warnings);
        LIST_FREE(&trial->cases);
        json_decref(trial->origins);
    }
    LIST_FREE(&analysis->trials);
    scratch_remove(&analysis->scratch);
    text_free(&analysis->build_log);
    arena_free(&analysis->arena);
}
