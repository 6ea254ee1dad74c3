// Runs an analysis in the foreground, and reports it as text or JSON.
#include "cli/analyze.h"

#include "base/diagnostic_print.h"
#include "base/path.h"
#include "base/spelling.h"
#include "cli/html_report.h"
#include "cli/next.h"
#include "cli/report.h"
#include "cli/request.h"
#include "cli/trace.h"
#include "project/document.h"
#include "project/events.h"
#include "project/sarif.h"
#include "serve/page.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    LOW_PRIORITY = 10
};

static const Failure *failure_of(const Request *call) {
    const Trial *failed = analysis_failed_trial(&call->analysis);
    return failed ? &failed->failure : &call->refusal;
}

static void print_json(const Request *call) {
    json_t *document = call->options.sarif
                           ? sarif_from_analysis(&call->analysis, &call->refusal, HEDDLE_VERSION)
                           : document_from_analysis(&call->analysis, &call->refusal);
    command_print_json(document);
}

// Returns whether there was anything to print.
static bool print_text(Request *call, bool follows_output) {
    Text report = {0};
    report_format(&report, &call->analysis, stream_wants_color(stdout));
    bool any = report.length > 0;
    // A report, a baseline and a grade are ends in themselves.
    if (any && !call->options.html && !call->has_verdict)
        next_format(&report, call, stream_wants_color(stdout));
    if (any)
        printf("%s%s", follows_output ? "\n" : "", text_string(&report));
    text_free(&report);
    return any;
}

static void print_failure(const Request *call, bool follows_report) {
    const Failure *failure = failure_of(call);
    if (!failure->kind)
        return;
    const Trial *trial = analysis_failed_trial(&call->analysis);
    Text text = {0};
    if (follows_report && call->console.errors.terminal)
        text_add_char(&text, '\n');
    report_format_failure(&text, failure, trial, stream_wants_color(stderr));
    fflush(stdout);
    fputs(text_string(&text), stderr);
    text_free(&text);
}

static Status status_of(const Request *call) {
    LIST_EACH (trial, &call->analysis.trials)
        if (result_has_fault(&trial->result) && (!call->has_verdict || !trial->tool))
            return STATUS_FOUND;
    return failure_status(failure_of(call));
}

static bool refuse_tool(Request *call, const char *name) {
    Spelling guess = {.word = name};
    LIST_EACH (tool, &call->config.tools)
        spelling_consider(&guess, tool->name);
    if (guess.best)
        failure_hint(&call->refusal, "did you mean '%s'?", guess.best);
    return failure_set(&call->refusal, FAILURE_USAGE, "there is no tool '%s'", name);
}

static bool add_tools(Request *call, const Arguments *names) {
    bool in_project = !call->options.target.build.count;
    LIST_EACH (name, names) {
        const ToolConfig *own = in_project ? config_find_tool(&call->config, *name) : NULL;
        const Tool *tool = own ? own->tool : tool_find(*name);
        if (!tool || (!own && tool->reads_output))
            return !call->refusal.kind && refuse_tool(call, *name);
        analysis_add_tool(&call->analysis, tool, *name);
    }
    return true;
}

static bool check_executable(Request *call) {
    const Options *options = &call->options;
    const Arguments *words = &options->target.build;
    if (words->count > 1) {
        failure_hint(&call->refusal, "the program's own arguments go after '--'");
        return failure_set(&call->refusal, FAILURE_USAGE,
                           "'%s' is built already, and takes no '%s'", words->items[0],
                           words->items[1]);
    }
    return !(options->settings.trace.sensors.count || options->settings.trace.lists_outline) ||
           failure_set(&call->refusal, FAILURE_USAGE,
                       "sensors are built into a program, so name its sources in place of '%s'",
                       words->items[0]);
}

static bool find_program(Request *call) {
    if (trace_is_stored(call))
        return true;
    if (call->analysis.trials.count == 1 && call->analysis.trials.items[0].tool->add_launcher &&
        target_take_executable(&call->options.target))
        return check_executable(call);
    if (call->options.target.build.count)
        return target_examine(&call->options.target, &call->refusal);
    if (!call->config.path && access("heddle.yml", F_OK) == 0) {
        failure_hint(&call->refusal, "rename heddle.yml to heddle.yaml");
        return failure_set(&call->refusal, FAILURE_USAGE, "this folder has no heddle.yaml");
    }
    if (!call->config.path) {
        failure_hint(&call->refusal,
                     "name its sources and flags, then its arguments: heddle %s sort.c util.c -lm "
                     "-- 100000; or make this folder a project, with 'heddle init'",
                     call->command);
        return failure_set(&call->refusal, FAILURE_USAGE, "no program was given");
    }
    LIST_EACH (trial, &call->analysis.trials)
        if (!config_can_run(config_find_tool(&call->config, trial->name)))
            return config_refuse_for_no_program(&call->config, &call->refusal);
    return true;
}

// A report has every tool that the project runs at a save. A failure ends it, so races come first.
static void choose_tools(Request *call, const char *const *usual_tools) {
    Options *options = &call->options;
    bool is_of_project =
        strcmp(call->command, report_command.name) == 0 && !options->target.build.count;
    for (int is_first = true; is_of_project && is_first >= 0; is_first--)
        LIST_EACH (tool, &call->config.tools)
            if (tool->enabled && config_can_run(tool) &&
                is_first == !strcmp(tool->name, usual_tools[0]))
                LIST_ADD(&options->tools, tool->name);
    if (!options->tools.count)
        arguments_add_list(&options->tools, usual_tools);
}

// Paths on the command line are from the current folder, and take the place of the file's.
static void take_paths(Config *config, const Arguments *given, Arguments *patterns) {
    const char *here = arena_adopt(&config->arena, getcwd(NULL, 0)) ?: "/";
    config->suppressions.folder = config->suppressions.folder ?: here;
    patterns->count = given->count ? 0 : patterns->count;
    LIST_EACH (path, given) {
        const char *whole = arena_adopt(&config->arena, path_join(here, *path));
        LIST_ADD(patterns, strchr(*path, '*') && !strchr(*path, '/')
                               ? *path
                               : arena_adopt(&config->arena,
                                             path_relative(config->suppressions.folder, whole)));
    }
}

static void load_project(Request *call, void *unused) {
    (void)unused;
    Config *config = &call->config;
    if (config_load(config, &call->refusal) && !call->options.ignores_baseline)
        config_load_baseline(config, &call->refusal);
    take_paths(config, &call->options.only, &config->suppressions.only);
    take_paths(config, &call->options.except, &config->suppressions.except);
}

// The tools are added even after a mistake, since the JSON has a field for each.
static bool prepare(Request *call, const char *const *usual_tools, const Purpose *purpose) {
    Options *options = &call->options;
    if (!call->refusal.kind)
        (purpose->load ?: load_project)(call, purpose->context);
    // If the engine's heddle.yaml has just gone, one in a folder above has not been trusted.
    if (options->background && call->config.path && strchr(call->config.path, '/'))
        failure_set(&call->refusal, FAILURE_CONFIG, "this folder has no heddle.yaml");
    if (!options->tools.count)
        choose_tools(call, usual_tools);
    LIST_EACH (tool, &options->tools)
        if (strcmp(*tool, trace_command.name) == 0)
            trace_settle(call);
    call->analysis.settings = options->settings;
    call->analysis.settings.brief = usual_tools[1] != NULL;
    if (options->background && getpriority(PRIO_PROCESS, 0) < LOW_PRIORITY)
        setpriority(PRIO_PROCESS, 0, LOW_PRIORITY);
    return add_tools(call, &options->tools) && !call->refusal.kind && find_program(call);
}

static Status run_and_report(Request *call, const char *const *tools, const Purpose *purpose) {
    console_open(&call->console, call->options.json);
    Text page = {0};
    bool is_ready =
        prepare(call, tools, purpose) && (!call->options.html || page_read(&page, &call->refusal));
    if (is_ready && trace_is_stored(call))
        trace_use_stored(call);
    else if (is_ready)
        request_run(call);
    if (is_ready && purpose->conclude && !call->refusal.kind && !call->caught)
        purpose->conclude(call, purpose->context);
    if (call->options.html && !call->refusal.kind && !call->caught)
        html_report_write(call, &page, &call->refusal);
    text_free(&page);
    if (call->options.events) {
        if (!call->has_told_end)
            request_tell(event_from_end(&call->analysis, &call->refusal));
        return status_of(call);
    }
    bool follows_output = console_close(&call->console);
    bool reported = false;
    if (call->options.json)
        print_json(call);
    else
        reported = print_text(call, follows_output);
    print_failure(call, reported);
    if (call->options.html && !call->refusal.kind && !call->caught)
        fprintf(stderr, "\nWrote %s.\n", call->options.html);
    return status_of(call);
}

int analyze(const Command *command, const char *const *tools, int count, char **arguments) {
    return analyze_for(&(Purpose){0}, command, tools, count, arguments);
}

int analyze_for(const Purpose *purpose, const Command *command, const char *const *tools, int count,
                char **arguments) {
    command_open_standard_descriptors();
    Request call = {.command = command->name};
    options_parse(&call.options, command->name, count, arguments, &call.refusal);
    int status = STATUS_CLEAN;
    if (call.options.help)
        command_print_help(command);
    else
        status = run_and_report(&call, tools, purpose);
    status = command_finish(status);

    request_free(&call);
    // A shell stops a script only if its command died of the signal.
    if (call.caught)
        raise(call.caught);
    return status;
}
