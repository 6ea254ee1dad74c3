// The course of an analysis, from the builds to the last run.
#include "project/workshop.h"

#include "base/file.h"
#include "project/root.h"

#include <string.h>
#include <unistd.h>

enum {
    BUILD_SECONDS = 600, // or the runs' limit, if that is more
    BUILD_LOG_BYTES = 2 << 20,
    RUN_LOG_BYTES = 2048,
};

static void run_trial(Trial *trial);
static void build_plainly(Trial *trial);

static void finish(Analysis *analysis) {
    scratch_remove(&analysis->scratch);
    analysis->on_stage(analysis, STAGE_DONE, NULL);
}

static void free_job_options(JobOptions *options) {
    LIST_FREE(&options->arguments);
    LIST_FREE(&options->environment);
}

static void on_run_output(void *context, Stream stream, const char *bytes, size_t length) {
    Trial *trial = context;
    if (trial->analysis->runs == 1)
        trial->analysis->on_output(trial->analysis, stream, bytes, length);
    if (stream == STREAM_ERRORS) {
        text_add_bytes(&trial->failure.log, bytes, length);
        text_keep_tail(&trial->failure.log, RUN_LOG_BYTES);
    }
    if (trial->tool->reads_output) {
        char *path = string_format("%s%s", trial->records,
                                   stream == STREAM_ERRORS ? TOOL_ERRORS_SUFFIX : "");
        file_append(path, bytes, length);
        free(path);
    }
}

static void read_records(Trial *trial, RunCost cost) {
    ToolRun run = {
        .records = trial->records,
        .finished = !trial->failure.kind,
        .cores = trial->analysis->cores,
        .settings = &trial->settings,
        .cost = cost,
        .rerun = &trial->rerun,
        .state = &trial->state,
    };
    if (trial->rerun.optional && trial->failure.kind != FAILURE_CANCELLED)
        failure_free(&trial->failure);
    trial->rerun = (Rerun){0};
    trial->analysis->workshop->read(trial, &run);
    trial->ran = true;
    // A tool's runtime that gives up ends the program, with a status that is not the program's own.
    if (trial->result.failure && (run.finished || trial->failure.kind == FAILURE_EXIT))
        failure_set(&trial->failure, FAILURE_TOOL, "%s", trial->result.failure);
    else if (!run.finished && trial->result.stopped_at.file)
        trial->failure.place = trial->result.stopped_at;
}

static void on_run_end(void *context, Ending end) {
    Trial *trial = context;
    Analysis *analysis = trial->analysis;
    trial->job = NULL;
    analysis->workshop->end_run(trial, end);
    if (trial->failure.kind != FAILURE_START)
        read_records(trial, end.cost);
    bool again = trial->rerun.purpose && !trial->failure.kind;
    if (again && trial->rerun.plain && !trial->has_plain_build)
        build_plainly(trial);
    else if (again)
        run_trial(trial);
    else if (trial->failure.kind || trial == &analysis->trials.items[analysis->trials.count - 1])
        finish(analysis);
    else
        run_trial(trial + 1);
}

// Of two settings of a variable, the later holds.
static void add_tool_variables(Trial *trial, Arguments *environment) {
    Analysis *analysis = trial->analysis;
    if (trial->tool->add_variables)
        trial->tool->add_variables(&trial->settings, analysis->cores, &analysis->arena,
                                   environment);
    LIST_ADD(environment,
             arena_format(&analysis->arena, TOOL_RECORDS_VARIABLE "=%s", trial->records));
    arguments_add_list(environment, trial->tool->environment);
    arguments_add_list(environment, trial->rerun.environment);
}

static void add_launcher(Trial *trial, JobOptions *options) {
    Arguments words = {0};
    LIST_ADD(&words, "heddle");
    trial->tool->add_launcher(&trial->settings, trial->records, &trial->analysis->arena, &words);
    LIST_ADD(&words, options->file);
    arguments_add_all(&words, &options->arguments);
    LIST_FREE(&options->arguments);
    options->arguments = words;
    options->file = "/proc/self/exe";
}

static void run_trial(Trial *trial) {
    Analysis *analysis = trial->analysis;
    JobOptions options = {
        .input = -1,
        .scratch = &analysis->scratch,
        .limits = trial->limits,
        .context = trial,
        .on_output = on_run_output,
        .on_end = on_run_end,
    };
    unlink(trial->records);
    text_free(&trial->failure.log);
    trial->purpose = arena_format(&analysis->arena, "%s",
                                  trial->rerun.purpose ? trial->rerun.purpose : trial->name);
    bool is_ready = analysis->workshop->prepare_run(trial, &options);
    if (is_ready) {
        add_tool_variables(trial, &options.environment);
        if (trial->tool->add_launcher)
            add_launcher(trial, &options);
        analysis->runs++;
        analysis->on_stage(analysis, STAGE_RUNNING, trial);
        trial->job = job_start(analysis->loop, &options);
    }
    free_job_options(&options);
    if (!is_ready)
        finish(analysis);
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
        finish(analysis);
    else
        run_trial(analysis->trials.items);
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
    // A compiler that is killed then leaves its temporary files where they will be removed.
    LIST_ADD(&options->environment,
             arena_format(&analysis->arena, "TMPDIR=%s", analysis->scratch.path));
    if (trial->tool->build_variable) {
        trial->build_variable = trial->tool->build_variable(&trial->settings, &analysis->arena);
        LIST_ADD(&options->environment, trial->build_variable);
    }
    return analysis->workshop->prepare_build(trial, options);
}

static void on_plain_build_end(void *context, Ending end) {
    Trial *trial = context;
    if (end_build(trial, end) && build_again(trial, on_plain_build_end))
        return;
    if (!analysis_failed_trial(trial->analysis)) {
        run_trial(trial);
        return;
    }
    show_build_log(trial->analysis, &trial->failure.log);
    finish(trial->analysis);
}

static void build_plainly(Trial *trial) {
    Analysis *analysis = trial->analysis;
    trial->has_plain_build = true;
    analysis->on_stage(analysis, STAGE_BUILDING, NULL);
    if (!start_build(trial, on_plain_build_end))
        finish(analysis);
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

static void settle_trial(Trial *trial) {
    Analysis *analysis = trial->analysis;
    trial->records =
        arena_format(&analysis->arena, "%s/%s.records", analysis->scratch.path, trial->name);
    trial->settings = analysis->settings;
    trial->settings.suppressions = &analysis->config->suppressions;
    trial->limits = analysis->limits;
    if (analysis->private_folder)
        limits_complete(&trial->limits,
                        config_find_tool(analysis->config, trial->name)->recipe.limits);
    limits_complete(&trial->limits, limits_default());
}

static bool choose_workshop(Analysis *analysis, Failure *failure) {
    bool is_loose = analysis->target->build.count;
    analysis->workshop = is_loose ? &loose_workshop : &mirror_workshop;
    if (!analysis->cores)
        analysis->cores =
            !is_loose && analysis->config->cores ? analysis->config->cores : limits_own_cores();
    if (!is_loose)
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
        settle_trial(trial);
    if (analysis->target->executable) {
        run_trial(analysis->trials.items);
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
    }
    LIST_FREE(&analysis->trials);
    scratch_remove(&analysis->scratch);
    text_free(&analysis->build_log);
    arena_free(&analysis->arena);
}
