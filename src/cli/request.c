#include "cli/request.h"

#include "base/diagnostic_print.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "cli/tether.h"
#include "project/events.h"
#include "project/remote/login.h"
#include "project/remote/slurm.h"
#include "project/remote/transfer.h"
#include "project/space.h"
#include "tools/json.h"
#include "trace/file.h"

#include <string.h>
#include <unistd.h>

enum {
    TRANSCRIPT_BYTES = 64 << 10
};

void request_tell(json_t *event) {
    if (!event)
        return;
    json_dumpf(event, stdout, JSON_COMPACT);
    putchar('\n');
    fflush(stdout);
    json_decref(event);
}

static void transcribe(Request *call, const char *bytes, size_t length) {
    if (!call->options.html)
        return;
    text_add_escaped_lines(&call->transcript, bytes, length);
    text_keep_tail(&call->transcript, TRANSCRIPT_BYTES);
}

// In a form that no editor takes for a compiler's message, since the report will have each again.
static void tell_new_faults(Request *call, const Result *result) {
    call->told = call->told ?: json_object();
    LIST_EACH (finding, &result->findings) {
        if (!finding->place.file) // its record may be half written
            continue;
        Text line = {0};
        char *plain = string_format("found so far, at %s line %u: %s", finding->place.file,
                                    finding->place.line, finding->message);
        text_add(&line, call->console.errors.mid_line ? "\nheddle: " : "heddle: ");
        text_add_escaped(&line, plain, strlen(plain));
        text_add_char(&line, '\n');
        if (finding->level == LEVEL_ERROR && !json_object_get(call->told, plain))
            console_show_output(&call->console, STREAM_ERRORS, line.bytes, line.length);
        json_object_set_new_nocheck(call->told, plain, json_true());
        free(plain);
        text_free(&line);
    }
}

static void on_stage(Analysis *analysis, Stage stage, const Trial *trial) {
    Request *call = analysis->context;
    if (stage == STAGE_BUILT)
        transcribe(call, text_string(&analysis->build_log), analysis->build_log.length);
    if (call->options.events)
        request_tell(event_from_stage(analysis, stage, trial));
    else if (stage == STAGE_BUILDING)
        console_show_progress(&call->console, "building");
    else if (stage == STAGE_BUILT && !analysis->builds_only)
        console_show_build_log(&call->console, text_string(&analysis->build_log));
    else if (stage == STAGE_RUNNING)
        console_show_progress(&call->console, "running for %s", trial->purpose);
    else if (stage == STAGE_FOUND)
        tell_new_faults(call, &trial->result);
}

static void on_output(Analysis *analysis, Stream stream, const char *bytes, size_t length) {
    Request *call = analysis->context;
    transcribe(call, bytes, length);
    if (call->options.events)
        request_tell(event_from_output(stream, bytes, length));
    else
        console_show_output(&call->console, stream, bytes, length);
}

// A log gets one line, and a terminal each change.
static void on_queued(void *context, const char *queue) {
    Request *call = context;
    if (call->options.events) {
        request_tell(event_from_queue(queue));
        return;
    }
    console_show_progress(&call->console, "queued %s", queue);
    if (!call->console.progress_shown && !call->has_told_queue) {
        Text line = {0};
        text_add_escaped(&line, queue, strlen(queue));
        fprintf(stderr, "heddle: queued %s\n", text_string(&line));
        text_free(&line);
    }
    call->has_told_queue = true;
}

static void cancel(void *context) {
    Request *call = context;
    call->is_cancelled = true;
    analysis_cancel(&call->analysis);
    errand_cancel(&call->errand);
}

enum {
    OUTPUT_FILES = 4
};

// A file that the command is to write. Its path is NULL if it was not asked for.
typedef struct {
    const char *option, **path;
} OutputFile;

static void list_output_files(ToolSettings *settings, OutputFile *files) {
    files[0] = (OutputFile){"--export", &settings->csv};
    files[1] = (OutputFile){"--svg", &settings->svg};
    files[2] = (OutputFile){"--output", &settings->trace.file};
    files[3] = (OutputFile){"--export", &settings->trace.export};
}

static void run_here(Request *call, uv_loop_t *loop) {
    Analysis *analysis = &call->analysis;
    const char *here = arena_adopt(&analysis->arena, getcwd(NULL, 0));
    OutputFile files[OUTPUT_FILES];
    list_output_files(&analysis->settings, files);
    // In a project, the tools work in their mirrors.
    for (size_t i = 0; i < OUTPUT_FILES; i++)
        if (*files[i].path && here && !analysis->target->build.count)
            *files[i].path = arena_adopt(&analysis->arena, path_join(here, *files[i].path));
    call->warden = (Warden){analysis, &call->is_cancelled, call, .on_queued = on_queued};
    warden_run(&call->warden, loop, &call->refusal);
}

static void on_remote_event(Errand *errand, json_t *event) {
    Request *call = errand->context;
    call->has_told_end |= json_says(event, "event", "done");
    if (call->options.events)
        request_tell(json_incref(event));
    else if (json_says(event, "event", "queued"))
        on_queued(call, json_get_text(event, "queue"));
    else
        event_apply(event, &call->analysis, &call->refusal);
}

static bool push(Request *call) {
    Transfer transfer = {0};
    if (!call->remote.is_here)
        console_show_progress(&call->console, "sending files to %s", call->remote.host);
    if (!remote_push(&call->remote, &call->config, &transfer, &call->refusal))
        return false;
    const char *note = arena_format(
        &call->analysis.arena, "heddle: note: files that differed on %s were moved to %s/%s\n",
        call->remote.host, call->remote.folder, transfer.kept_in ? transfer.kept_in : "");
    if (transfer.kept_in)
        on_output(&call->analysis, STREAM_ERRORS, note, strlen(note));
    return true;
}

// From the remote folder. Such names start no run there.
static const char *name_there(Request *call, OutputFile file) {
    return arena_format(&call->analysis.arena, ".heddle%s-%d%s", file.option, getpid(),
                        path_has_extension(*file.path, TRACE_EXTENSION) ? TRACE_EXTENSION : "~");
}

static bool measures_speedup(const Request *call) {
    return LAB_FIND(&call->options.tools, scale_command.name);
}

// The engine asks `check` for a trace, whose options only its own command takes. A remote host
// decides for itself about Slurm, since its site may have a say.
static void add_command(Request *call, Arguments *words) {
    const Arguments *given = &call->options.forwarded;
    bool traces = call->options.settings.trace.file && call->options.tools.count == 1;
    const char *command = traces ? "trace" : call->remote_command ?: call->command;
    ARGUMENTS_ADD(words, command, "--events");
    LIST_ADD(words, call->slurm || call->options.host ? "--local" : "--no-remote");
    // A job has few cores, and predictions are not for those.
    bool predicts = strcmp(command, "check") == 0 || strcmp(command, "profile") == 0 ||
                    strcmp(command, "report") == 0;
    if (call->slurm && predicts && !measures_speedup(call) && !call->config.cores)
        ARGUMENTS_ADD(words, "--cores",
                      arena_format(&call->analysis.arena, "%u", limits_own_cores()));
    for (size_t i = 0; i < given->count; i++)
        if (traces && strcmp(given->items[i], "--tool") == 0)
            i++;
        else
            LIST_ADD(words, given->items[i]);
}

static const char *srun_options(Request *call) {
    Arena *arena = &call->analysis.arena;
    unsigned cores = measures_speedup(call) ? call->options.cores ?: call->config.cores : 0;
    const char *name =
        arena_format(arena, "--job-name=heddle-%s", call->analysis.trials.items->name);
    return arena_format(arena, "%s %s", arguments_quote_word(name, arena),
                        slurm_options(call->slurm, cores, arena));
}

// A file that the command writes is made there, and then fetched.
static void run_errand(Request *call, uv_loop_t *loop) {
    OutputFile files[OUTPUT_FILES];
    list_output_files(&call->options.settings, files);
    if (call->options.tools.count > 1)
        call->options.settings.trace.file = NULL;
    Arguments words = {0};
    add_command(call, &words);
    int to_root = (int)(basename(call->config.path) - call->config.path);
    for (size_t i = 0; i < OUTPUT_FILES; i++)
        if (*files[i].path)
            ARGUMENTS_ADD(&words, files[i].option,
                          arena_format(&call->analysis.arena, "%.*s%s", to_root, call->config.path,
                                       name_there(call, files[i])));
    LIST_ADD(&words, "--");
    arguments_add_all(&words, &call->options.target.arguments);
    call->errand = (Errand){&call->remote, call, on_remote_event, .failure = &call->refusal,
                            .srun = call->slurm ? srun_options(call) : NULL};
    if (call->slurm)
        on_queued(call, "in Slurm");
    errand_start(&call->errand, loop, &call->config, &words);
    while (errand_is_out(&call->errand))
        uv_run(loop, UV_RUN_ONCE);
    for (size_t i = 0; i < OUTPUT_FILES; i++)
        if (*files[i].path && !call->refusal.kind && !analysis_failed_trial(&call->analysis))
            errand_fetch(&call->errand, name_there(call, files[i]), *files[i].path);
    LIST_FREE(&words);
}

// The engine keeps a login of its own, and the analyses that it starts use that.
static void run_remotely(Request *call, uv_loop_t *loop) {
    Login login = {.remote = &call->remote};
    if (!remote_open(&call->remote, &call->config, &call->refusal))
        return;
    if (!call->options.events && !login_wait(&login, loop)) {
        call->refusal = login.failure;
        return;
    }
    if (push(call)) {
        uv_run(loop, UV_RUN_NOWAIT);
        if (call->is_cancelled)
            failure_set(&call->refusal, FAILURE_CANCELLED, "the program was interrupted");
        else
            run_errand(call, loop);
    }
    login_close(&login);
}

static void set_up_analysis(Request *call) {
    Analysis *analysis = &call->analysis;
    analysis->config = &call->config;
    analysis->target = &call->options.target;
    analysis->limits = call->options.limits;
    analysis->cores = call->options.cores;
    analysis->verbose = call->options.verbose;
    analysis->keeps_marks = call->options.keeps_marks;
    analysis->has_window = call->options.has_window;
    analysis->targets = call->options.targets;
    analysis->datasets = call->options.datasets;
    analysis->launcher = call->options.launcher;
    // Nobody could tell a program that waits at a terminal from one that is slow.
    analysis->input = isatty(STDIN_FILENO) || call->options.events ? -1 : STDIN_FILENO;
    analysis->color = !call->options.json && stream_wants_color(stderr);
    analysis->context = call;
    analysis->on_stage = on_stage;
    analysis->on_output = on_output;
}

// Tools that run together share a job. A command that is already a step of a job stays in that.
static const SlurmConfig *find_slurm(const Request *call) {
    LIST_EACH (trial, &call->analysis.trials) {
        const ToolConfig *tool = config_find_tool(&call->config, trial->name);
        if (tool && tool->schedule.slurm.is_used && !getenv("SLURM_STEP_ID"))
            return &tool->schedule.slurm;
    }
    return NULL;
}

static bool choose_usual_host(Request *call) {
    if (call->options.local || call->options.target.build.count)
        return false;
    if (call->options.no_remote)
        call->config.remote = (RemoteConfig){0};
    call->slurm = call->config.remote.host.text ? NULL : find_slurm(call);
    return call->config.remote.host.text || call->slurm;
}

// Returns whether it is to run on another machine, or in a job; or false, with the refusal set.
static bool choose_host(Request *call) {
    const Options *options = &call->options;
    Config *config = &call->config;
    if (!options->host)
        return choose_usual_host(call);
    if (options->local || options->target.build.count || !config->path)
        return failure_set(&call->refusal, FAILURE_USAGE,
                           "--host goes with a project, and not with sources or --local");
    const LabHost *host = LAB_FIND(&config->lab.hosts, options->host);
    if (!host)
        return failure_set(&call->refusal, FAILURE_USAGE, "%s",
                           arena_adopt(&call->analysis.arena,
                                       LAB_UNKNOWN(&config->lab.hosts, "host", options->host)));
    if (host->slurm.is_used && !host->slurm.cores && !options->cores)
        return failure_set(&call->refusal, FAILURE_USAGE,
                           "give --cores, or 'cores' under 'slurm', for the job to ask for");
    config->remote = host->remote;
    call->slurm = host->slurm.is_used ? &host->slurm : NULL;
    return host->remote.host.text || host->slurm.is_used;
}

void request_run(Request *call) {
    uv_loop_t loop;
    int error = uv_loop_init(&loop);
    if (error) {
        failure_set(&call->refusal, FAILURE_SYSTEM, "cannot start: %s", uv_strerror(error));
        return;
    }
    set_up_analysis(call);
    StopSignals signals = {call, .on_stop = cancel};
    signals_watch(&signals, &loop);
    Tether tether = {call, .on_cut = cancel};
    if (call->options.events)
        tether_start(&tether, &loop);
    if (choose_host(call))
        run_remotely(call, &loop);
    else if (!call->refusal.kind)
        run_here(call, &loop);
    tether_close(&tether);
    signals_close(&signals);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    call->caught = signals.caught;
}

Result *request_add_verdict(Request *call) {
    Analysis *analysis = &call->analysis;
    analysis_add_tool(analysis, NULL, call->command);
    Trial *trial = &analysis->trials.items[analysis->trials.count - 1];
    trial->ran = call->has_verdict = true;
    return &trial->result;
}

void request_free(Request *call) {
    // A short run may have ended before it was measured, and its mirror is free only now.
    const char *folder = call->config.caps.disk ? call->analysis.private_folder : NULL;
    char *kept = folder ? string_copy(folder) : NULL;
    analysis_free(&call->analysis);
    if (kept)
        space_trim(kept, call->config.caps.disk);
    free(kept);
    config_free(&call->config);
    remote_close(&call->remote);
    options_free(&call->options);
    failure_free(&call->refusal);
    text_free(&call->transcript);
    json_decref(call->told);
}
