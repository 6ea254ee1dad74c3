// An analysis's runs: their windows, what they have found so far, and what follows each.
#include "project/workshop.h"

#include "base/file.h"
#include "project/window.h"
#include "tools/records.h"
#include "window/format.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    RUN_LOG_BYTES = 2048,
    GLANCE_MS = 1500,
    WINDOW_SLACK_SECONDS = 10,
};

static void on_run_output(void *context, Stream stream, const char *bytes, size_t length) {
    Trial *trial = context;
    if (trial == trial->analysis->trials.items && !trial->ran)
        trial->analysis->on_output(trial->analysis, stream, bytes, length);
    if (stream == STREAM_ERRORS) {
        text_add_bytes(&trial->failure.log, bytes, length);
        text_keep_tail(&trial->failure.log, RUN_LOG_BYTES);
    }
    if (trial->tool->reads_output) {
        char *path = string_format("%s%s", trial->records,
                                   stream == STREAM_ERRORS ? TOOL_ERRORS_SUFFIX : "");
        if (!file_append(path, bytes, length))
            trial->output_error = errno;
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

// Has the tool read what there is so far, with no effect on its later reading. The result then
// stands in for the trial's own while `use` is called.
static void glance(Trial *trial, void (*use)(Trial *trial)) {
    void *state = NULL;
    Rerun rerun = {0};
    ToolRun run = {trial->records, .cores = trial->analysis->cores, .settings = &trial->settings,
                   .rerun = &rerun, .state = &state};
    trial->is_glanced_at = true;
    trial->analysis->workshop->read(trial, &run);
    trial->is_glanced_at = false;
    use(trial);
    if (state)
        trial->tool->free_state(state);
    result_free(&trial->result);
    trial->result = (Result){0};
}

static void tell_faults(Trial *trial) {
    cases_note_origins(trial);
    if (result_has_fault(&trial->result))
        trial->analysis->on_stage(trial->analysis, STAGE_FOUND, trial);
}

// It takes at most a twentieth of the time.
static void on_glance_time(uv_timer_t *timer) {
    Trial *trial = timer->data;
    uint64_t start = uv_hrtime(), bytes = records_size(trial->records);
    if (bytes != trial->analysis->glanced_bytes)
        glance(trial, tell_faults);
    trial->analysis->glanced_bytes = bytes;
    uv_timer_start(timer, on_glance_time, GLANCE_MS + 20 * (uv_hrtime() - start) / 1000000, 0);
}

static void on_window_end(uv_timer_t *timer) {
    Trial *trial = timer->data;
    trial->is_cut = true;
    job_cancel(trial->job);
}

static uv_timer_t *start_timer(Trial *trial, uv_timer_cb on_time, double milliseconds) {
    uv_timer_t *timer = memory_new(sizeof *timer);
    uv_timer_init(trial->analysis->loop, timer);
    timer->data = trial;
    uv_update_time(trial->analysis->loop);
    uv_timer_start(timer, on_time, (uint64_t)milliseconds, 0);
    return timer;
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

static void stop_timer(uv_timer_t **timer) {
    if (*timer)
        uv_close((uv_handle_t *)*timer, free_handle);
    *timer = NULL;
}

static void note_extent(Trial *trial) {
    Arena *arena = &trial->analysis->arena;
    const char *extent = window_describe(trial->settings.window, arena);
    if (!trial->extent)
        trial->extent = extent;
    else if (!strstr(trial->extent, extent))
        trial->extent = arena_format(arena, "%s, and %s", trial->extent, extent);
    trial->is_partial = true;
    trial->was_cut |= trial->is_cut;
}

// A launcher or a script takes the end of a window for a failure, which it is not.
static void end_run(Trial *trial, Ending end) {
    Analysis *analysis = trial->analysis;
    RunWindow window = trial->settings.window;
    trial->job = NULL;
    stop_timer(&analysis->window_timer);
    stop_timer(&analysis->glance_timer);
    trial->is_cut |= window.name && window_has_event(trial->records, WINDOW_CLOSED);
    if (trial->is_cut && !analysis->is_cancelled) {
        end = (Ending){.cost = end.cost};
        text_free(&trial->failure.log);
    }
    if (trial->is_cut || window.name)
        note_extent(trial);
    // A part cannot be compared with the whole, and no two runs get equally far in the same time.
    trial->settings.forgets |= trial->is_partial;
    trial->settings.once |= trial->is_partial && window.seconds;
    analysis->workshop->end_run(trial, end);
    if (trial->output_error)
        failure_set(&trial->failure, FAILURE_SYSTEM, "cannot keep what the command printed: %s",
                    strerror(trial->output_error));
    if (window.name && !trial->failure.kind && !window_has_event(trial->records, WINDOW_OPENED))
        window_refuse(window, &trial->failure);
    unlink(arena_format(&analysis->arena, "%s" WINDOW_SUFFIX, trial->records));
}

static void end_trial(Trial *trial) {
    Analysis *analysis = trial->analysis;
    cases_explain(trial);
    if (trial->is_partial && !trial->failure.kind)
        window_label(trial->extent, trial->was_cut, &trial->result);
    if (trial->failure.kind || trial == &analysis->trials.items[analysis->trials.count - 1])
        analysis_finish(analysis);
    else
        trial_run(trial + 1);
}

static void on_run_end(void *context, Ending end) {
    Trial *trial = context;
    end_run(trial, end);
    if (!trial->failure.kind && trial->turn + 1 < trial->cases.count) {
        if (!trial->ran)
            glance(trial, cases_note_origins);
        trial->turn++;
        return trial_run(trial);
    }
    if (trial->failure.kind != FAILURE_START)
        read_records(trial, end.cost);
    if (!trial->rerun.purpose || trial->failure.kind)
        return end_trial(trial);
    cases_note_origins(trial);
    trial->turn = 0;
    if (trial->rerun.plain && !trial->has_plain_build)
        trial_build_plainly(trial);
    else
        trial_run(trial);
}

// Of two settings of a variable, the later holds.
static void add_tool_variables(Trial *trial, Arguments *environment) {
    Analysis *analysis = trial->analysis;
    if (trial->tool->add_variables)
        trial->tool->add_variables(&trial->settings, analysis->cores, &analysis->arena,
                                   environment);
    LIST_ADD(environment,
             arena_format(&analysis->arena, TOOL_RECORDS_VARIABLE "=%s", trial->records));
    window_add_variables(trial->settings.window, &analysis->arena, environment);
    arguments_add_list(environment, trial->tool->environment);
    arguments_add_list(environment, trial->rerun.environment);
}

static void add_launcher(Trial *trial, JobOptions *options) {
    Arguments words = {0};
    trial->tool->add_launcher(&trial->settings, trial->records, &trial->analysis->arena, &words);
    job_put_under(options, &words);
    LIST_FREE(&words);
}

static void settle_limits(Trial *trial) {
    double window = trial->settings.window.seconds;
    if (trial_case(trial)) {
        trial->limits = trial->analysis->limits;
        limits_complete(&trial->limits, trial_case(trial)->recipe.limits);
        limits_complete(&trial->limits, limits_default());
    }
    if (window && trial->limits.seconds < window + WINDOW_SLACK_SECONDS)
        trial->limits.seconds = window + WINDOW_SLACK_SECONDS;
}

static void start_job(Trial *trial, const JobOptions *options) {
    Analysis *analysis = trial->analysis;
    analysis->runs++;
    analysis->on_stage(analysis, STAGE_RUNNING, trial);
    trial->is_cut = false;
    trial->job = job_start(analysis->loop, options);
    // A run that was whole must not be labelled as partial because its slower repeat is cut.
    if (trial->settings.window.seconds && !(trial->rerun.optional && !trial->is_partial))
        analysis->window_timer =
            start_timer(trial, on_window_end, trial->settings.window.seconds * 1000);
    if (trial->tool->gathers && !trial->ran)
        analysis->glance_timer = start_timer(trial, on_glance_time, GLANCE_MS);
}

void trial_run(Trial *trial) {
    Analysis *analysis = trial->analysis;
    trial->settings.window = trial_window(trial);
    settle_limits(trial);
    JobOptions options = {
        .input = -1,
        .scratch = &analysis->scratch,
        .limits = trial->limits,
        .context = trial,
        .on_output = on_run_output,
        .on_end = on_run_end,
    };
    if (!trial->turn)
        records_remove(trial->records);
    text_free(&trial->failure.log);
    trial->purpose =
        arena_format(&analysis->arena, "%s%s%s", trial->rerun.purpose ?: trial->name,
                     trial->cases.count > 1 ? ", in " : "",
                     trial->cases.count > 1 ? case_name(trial_case(trial), &analysis->arena) : "");
    bool is_ready = analysis->workshop->prepare_run(trial, &options);
    if (is_ready) {
        add_tool_variables(trial, &options.environment);
        if (trial->tool->add_launcher)
            add_launcher(trial, &options);
        start_job(trial, &options);
    }
    LIST_FREE(&options.arguments);
    LIST_FREE(&options.environment);
    if (!is_ready)
        analysis_finish(analysis);
}
