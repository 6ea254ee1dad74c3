// Builds and runs a target that the command line gives.
#include "project/workshop.h"

#include "base/folder.h"
#include "base/process.h"
#include "cc/cc.h"
#include "project/explain.h"

#include <errno.h>
#include <string.h>

static const char *folder_of(const Trial *trial) {
    Analysis *analysis = trial->analysis;
    return arena_format(&analysis->arena, "%s/%s%s", analysis->scratch.path, trial->name,
                        trial->rerun.plain ? ".plain" : "");
}

static const char *executable_of(const Trial *trial) {
    Analysis *analysis = trial->analysis;
    return arena_format(&analysis->arena, "%s/%s", folder_of(trial), analysis->target->name);
}

static bool prepare_build(Trial *trial, JobOptions *job) {
    Analysis *analysis = trial->analysis;
    Arguments *command = &job->arguments;
    job->file = "/proc/self/exe";
    ARGUMENTS_ADD(command, "heddle", analysis->target->has_fortran ? "fc" : "cc");
    LIST_ADD(&job->environment,
             arena_format(&analysis->arena, CC_MODULES_VARIABLE "=%s", folder_of(trial)));
    if (analysis->target->compiler)
        LIST_ADD(&job->environment,
                 arena_format(&analysis->arena, "%s=%s", target_host_variable(analysis->target),
                              analysis->target->compiler));
    if (trial_instrument(trial))
        LIST_ADD(command,
                 arena_format(&analysis->arena, "--heddle-tool=%s", trial_instrument(trial)));
    if (analysis->color)
        LIST_ADD(command, "-fdiagnostics-color=always");
    arguments_add_list(command, trial->tool->default_flags);
    arguments_add_all(command, &analysis->target->build);
    arguments_add_all(command, &analysis->target->needs);
    ARGUMENTS_ADD(command, "-o", executable_of(trial));
    return folder_make(folder_of(trial), 0700) ||
           failure_set(&trial->failure, FAILURE_SYSTEM, "cannot make %s: %s", folder_of(trial),
                       strerror(errno));
}

static bool prepare_run(Trial *trial, JobOptions *job) {
    Analysis *analysis = trial->analysis;
    const Target *target = analysis->target;
    job->file = target->executable ? target->executable : executable_of(trial);
    job->input = analysis->input;
    if (analysis->trials.count > 1 || trial->tool->free_state)
        job->spool = arena_format(&analysis->arena, "%s/input", analysis->scratch.path);
    const char *name = target->executable ? target->build.items[0]
                                          : arena_format(&analysis->arena, "./%s", target->name);
    arguments_split(&job->arguments, analysis->launcher ?: "", &analysis->arena);
    bool is_launched = job->arguments.count;
    LIST_ADD(&job->arguments, is_launched ? job->file : name);
    if (is_launched &&
        !(job->file = arena_adopt(&analysis->arena, process_find_program(*job->arguments.items))))
        return failure_set(&trial->failure, FAILURE_USAGE, "the launcher '%s' was not found",
                           *job->arguments.items);
    arguments_add_all(&job->arguments, &target->arguments);
    return true;
}

static void end_build(Trial *trial, Ending end, const Limits *limits) {
    explain_build(end, limits, &trial->failure);
}

static void end_run(Trial *trial, Ending end) {
    explain_run("the program", end, &trial->limits, false, &trial->failure);
}

static void read_records(Trial *trial, ToolRun *run) {
    Analysis *analysis = trial->analysis;
    Arguments sources = {0};
    LIST_EACH (word, &analysis->target->build)
        if (**word == '@' || (**word != '-' && target_is_source(*word)))
            LIST_ADD(&sources, *word);
    trial->settings.sources = arguments_to_line(&sources, &analysis->arena);
    trial->settings.arguments = arguments_to_line(&analysis->target->arguments, &analysis->arena);
    LIST_FREE(&sources);
    trial->tool->read(run, &trial->result);
}

const Workshop loose_workshop = {prepare_build, prepare_run,  end_build,
                                 end_run,       read_records, NULL};
