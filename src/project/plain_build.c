// Stands in for an analysis with one tool, so that the mirror's workshop serves as it is.
#include "project/plain_build.h"

#include "base/strings.h"
#include "project/mirror/bench.h"
#include "project/root.h"

#include <string.h>

static const char *const default_flags[] = {"-O3", NULL};

static bool set_up(PlainBuild *build, Failure *failure) {
    const char *flags = build->recipe.cflags.text ?: "";
    bool has_level = string_starts(flags, "-O") || strstr(flags, " -O");
    build->tool = (Tool){build->name, .instrument = build->instrument,
                         .default_flags = default_flags + has_level};
    build->tool_config = (ToolConfig){build->name, &build->tool, .recipe = build->recipe};
    build->config = *build->project;
    build->config.tools = (__typeof__(build->config.tools)){&build->tool_config, 1, 1};
    build->config.overlays = build->overlays;
    build->analysis = (Analysis){&build->config, &build->target, .scratch = *build->scratch};
    build->trial = (Trial){&build->tool, build->name, .analysis = &build->analysis,
                           .limits = build->recipe.limits, .rerun.plain = !build->instrument};
    build->analysis.private_folder =
        arena_adopt(&build->analysis.arena, root_private_folder(build->config.root, failure));
    return build->analysis.private_folder;
}

static bool hand_over_failure(PlainBuild *build, Failure *failure) {
    if (build->trial.failure.kind) {
        failure_free(failure);
        *failure = build->trial.failure;
    } else {
        failure_free(&build->trial.failure);
    }
    build->trial.failure = (Failure){0};
    return !failure->kind;
}

static void build_once(PlainBuild *build) {
    Trial *trial = &build->trial;
    JobOptions job = {.input = -1, .scratch = build->scratch, .limits = trial_build_limits(trial)};
    scratch_offer(build->scratch, &job.environment, &build->analysis.arena);
    trial->must_build_again = false;
    text_free(&trial->failure.log);
    text_free(&trial->warnings);
    if (mirror_workshop.prepare_build(trial, &job)) {
        Ending end = job_run(job, &trial->failure.log, &trial->failure.log);
        text_add(&trial->warnings, text_string(&trial->failure.log));
        mirror_workshop.end_build(trial, end, &job.limits);
    }
    LIST_FREE(&job.arguments);
    LIST_FREE(&job.environment);
}

bool plain_build_make(PlainBuild *build, Failure *failure) {
    if (!build->analysis.private_folder && !set_up(build, failure))
        return false;
    build->tool_config.recipe = build->recipe;
    do
        build_once(build);
    while (build->trial.must_build_again && !build->trial.failure.kind);
    return hand_over_failure(build, failure);
}

bool plain_build_prepare_run(PlainBuild *build, const Recipe *run, JobOptions *job,
                             Failure *failure) {
    Recipe *recipe = &build->tool_config.recipe;
    Bench *bench = build->trial.bench;
    const Recipe *own = &build->recipe;
    recipe->input = run->input.text ? run->input : own->input;
    recipe->run = run->run.text ? run->run : own->run;
    recipe->args = run->args.text ? run->args : own->args;
    build->target.arguments.count = 0;
    if (run->args.text && recipe->run.text)
        arguments_split(&build->target.arguments, run->args.text, &build->analysis.arena);
    job->scratch = build->scratch;
    if ((bench->command = mirror_choose_command(bench)) &&
        mirror_workshop.prepare_run(&build->trial, job))
        arguments_add_all(&job->environment, &run->environment);
    if (job->file && build->launcher)
        job_put_under(job, build->launcher);
    return hand_over_failure(build, failure);
}

void plain_build_end_run(PlainBuild *build, Ending end, const Limits *limits, Failure *failure) {
    build->trial.limits = *limits;
    build->trial.failure = *failure;
    *failure = (Failure){0};
    mirror_workshop.end_run(&build->trial, end);
    hand_over_failure(build, failure);
}

const char *plain_build_root(const PlainBuild *build) {
    return ((const Bench *)build->trial.bench)->mirror->root;
}

const Tree *plain_build_tree(const PlainBuild *build) {
    return &((const Bench *)build->trial.bench)->mirror->manifest.tree;
}

void plain_build_free(PlainBuild *build) {
    if (build->trial.bench)
        mirror_workshop.close(&build->trial);
    LIST_FREE(&build->target.arguments);
    text_free(&build->trial.warnings);
    arena_free(&build->analysis.arena);
}
