// `heddle trace`.
#include "cli/trace.h"

#include "base/path.h"
#include "cli/analyze.h"
#include "cli/command.h"
#include "project/root.h"
#include "project/trace_options.h"
#include "trace/reader.h"
#include "trace/shelf.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// A flight recorder's program is stopped by hand.
static const double no_time_limit = 90 * 24 * 3600;

static const char *title_of(Request *call) {
    const Target *target = &call->options.target;
    Arguments words = {0};
    if (!target->build.count)
        LIST_ADD(&words, call->config.root ? basename(call->config.root) : "");
    arguments_add_all(&words, &target->build);
    arguments_add_all(&words, &target->arguments);
    const char *title = arguments_to_line(&words, &call->analysis.arena);
    LIST_FREE(&words);
    return title;
}

static const char *private_folder(Request *call) {
    if (!call->config.root || call->options.target.build.count || call->refusal.kind)
        return NULL;
    return arena_adopt(&call->analysis.arena,
                       root_private_folder(call->config.root, &call->refusal));
}

static void forward_picks(Request *call, const char *picks) {
    char *rest = arena_format(&call->analysis.arena, "%s", picks);
    for (const char *rule; (rule = strsep(&rest, "\n"));)
        if (*rule == '+')
            ARGUMENTS_ADD(&call->options.forwarded, "--sensor", rule + 1);
}

void trace_settle(Request *call) {
    Arena *arena = &call->analysis.arena;
    TraceSettings *trace = &call->options.settings.trace;
    const char *folder = private_folder(call), *picks = folder ? shelf_picks(folder, arena) : "";
    const TraceSettings *project =
        folder ? &config_find_tool(&call->config, "trace")->trace : &(TraceSettings){0};
    trace->built = trace_join_rules(arena, project, picks, trace, '+');
    trace->switched = trace_join_rules(arena, project, picks, trace, '-');
    arguments_add_all(&trace->sensors, &project->sensors);
    arguments_add_all(&trace->off, &project->off);
    forward_picks(call, picks);
    trace->title = title_of(call);
    trace->policy = trace->policy ? trace->policy : project->policy;
    trace->buffer = trace->buffer ? trace->buffer : project->buffer;
    trace->disk = trace->disk ? trace->disk : project->disk;
    trace->last = trace->last ? trace->last : project->last;
    if (trace->last && !call->options.limits.seconds &&
        !(folder && config_find_tool(&call->config, "trace")->recipe.limits.seconds))
        call->options.limits.seconds = no_time_limit;
    trace->is_shelved = folder && !trace->file && !trace->lists_outline && !trace_is_stored(call);
    if (trace->is_shelved)
        trace->file = shelf_make_room(folder, arena);
}

bool trace_is_stored(const Request *call) {
    const Arguments *words = &call->options.target.build;
    return strcmp(call->command, trace_command.name) == 0 &&
           (call->options.switches.count ||
            (words->count == 1 && path_has_extension(words->items[0], TRACE_EXTENSION)));
}

static const char *find_live_trace(Request *call) {
    const char *folder = private_folder(call), *found = NULL;
    Arguments paths = {0};
    arguments_add_all(&paths, &call->options.target.build);
    if (folder)
        shelf_list(folder, &call->analysis.arena, &paths);
    LIST_EACH (path, &paths)
        if (!found && path_has_extension(*path, TRACE_EXTENSION) && trace_is_being_recorded(*path))
            found = *path;
    LIST_FREE(&paths);
    return found;
}

static void switch_sensors(Request *call) {
    const char *path = find_live_trace(call);
    if (!path) {
        failure_hint(&call->refusal,
                     "name the file that a running 'heddle trace -o' writes, or be in its project");
        failure_set(&call->refusal, FAILURE_USAGE, "no such trace is being recorded");
        return;
    }
    LIST_EACH (word, &call->options.switches) {
        const char *equals = strrchr(*word, '=');
        const char *name = arena_copy(&call->analysis.arena, *word, (size_t)(equals - *word));
        if (!trace_switch_sensor(path, name, strcmp(equals, "=on") == 0))
            failure_set(&call->refusal, FAILURE_FILE, "cannot write beside '%s': %s", path,
                        strerror(errno));
    }
}

void trace_use_stored(Request *call) {
    if (call->options.switches.count)
        return switch_sensors(call);
    Trial *trial = call->analysis.trials.items;
    ToolSettings settings = call->analysis.settings;
    if (settings.trace.file) {
        failure_set(&call->refusal, FAILURE_USAGE,
                    "-o is for a new trace; --export writes this one as JSON");
        return;
    }
    trial->tool->read(&(ToolRun){call->options.target.build.items[0], true, .settings = &settings},
                      &trial->result);
    trial->ran = true;
    if (trial->result.failure)
        failure_set(&call->refusal, FAILURE_FILE, "%s", trial->result.failure);
}

static int run(int count, char **arguments) {
    static const char *const tools[] = {"trace", NULL};
    return analyze(&trace_command, tools, count, arguments);
}

const Command trace_command = {
    .name = "trace",
    .usage = "[OPTIONS] [SOURCES-AND-FLAGS | EXECUTABLE | FILE" TRACE_EXTENSION
             "] [-- PROGRAM-ARGUMENTS]",
    .summary = "record what each thread and processor did in a real run",
    .description = "Runs the program in parallel, and tells where its threads' time went: work, "
                   "waits by source\n"
                   "line, idleness, and time off a processor. An executable need not be built "
                   "again, except to\n"
                   "have sensors. Given a trace, it tells of that.\n",
    .print_more_help = options_print_help,
    .run = run,
};
