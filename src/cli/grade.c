// `heddle grade`. Nothing of the submission's counts but its program: not its heddle.yaml, its
// baseline, its .heddle, or what its source says to the checkers.
#include "base/folder.h"
#include "base/path.h"
#include "cli/analyze.h"
#include "project/grading.h"
#include "project/root.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Overlays overlays;
    Scratch scratch;
} Grader;

static bool add_overlays(Config *config, Overlays *overlays, const char *path, const char *origin) {
    Arena *arena = &config->arena;
    Arguments names = {0};
    if (!folder_list(origin, arena, &names))
        LIST_ADD(overlays, (Overlay){path, origin});
    LIST_EACH (name, &names)
        add_overlays(config, overlays, arena_adopt(arena, path_join(path, *name)),
                     arena_adopt(arena, path_join(origin, *name)));
    LIST_FREE(&names);
    return access(origin, R_OK) == 0;
}

static bool bring_files(Config *config, Overlays *overlays, Failure *failure) {
    Arena *arena = &config->arena;
    const char *folder = arena_adopt(arena, path_parent(config->path));
    config->overlays = overlays;
    LIST_EACH (file, &config->rubric.files) {
        const char *path = arena_adopt(arena, path_normalize(file->text));
        if (*path != '/' && !path_leads_out(path) &&
            add_overlays(config, overlays, path, arena_adopt(arena, path_join(folder, path))))
            continue;
        failure->place = file->place;
        return failure_set(failure, FAILURE_CONFIG, "there is no '%s' within this file's folder",
                           file->text);
    }
    return true;
}

static bool enter_submission(Request *call, const char **rubric) {
    Options *options = &call->options;
    Arena *arena = &call->config.arena;
    Arguments *words = &options->target.build;
    const char *folder = words->count ? *words->items : ".",
               *here = arena_adopt(arena, getcwd(NULL, 0)) ?: "/";
    if (!options->rubric || words->count > 1 || options->target.arguments.count)
        return failure_set(&call->refusal, FAILURE_USAGE,
                           "write it as 'heddle grade --config course/heddle.yaml SUBMISSION'");
    words->count = 0;
    *rubric = arena_adopt(arena, path_join(here, options->rubric));
    const char *within = arena_adopt(arena, path_join(*rubric, PROJECT_FILE));
    *rubric = access(within, F_OK) == 0 ? within : *rubric;
    options->html = options->html ? arena_adopt(arena, path_join(here, options->html)) : NULL;
    return chdir(folder) == 0 || failure_set(&call->refusal, FAILURE_FILE, "cannot enter '%s': %s",
                                             folder, strerror(errno));
}

static void load(Request *call, void *context) {
    Grader *grader = context;
    Config *config = &call->config;
    const char *rubric = NULL, *temporary = getenv("TMPDIR");
    if (!enter_submission(call, &rubric) || !config_load_from(config, rubric, &call->refusal) ||
        !bring_files(config, &grader->overlays, &call->refusal) ||
        !scratch_create(&grader->scratch, temporary && *temporary ? temporary : "/tmp",
                        &call->refusal))
        return;
    config->suppressions.distrusts_source = true;
    call->analysis.private_folder = grader->scratch.path;
    call->analysis.needs_exact_figures = true;
    call->options.local = call->options.settings.forgets = true;
    grading_choose_tools(config, &call->options.tools);
}

static void conclude(Request *call, void *unused) {
    (void)unused;
    Result verdict = grading_judge(&call->analysis);
    *request_add_verdict(call) = verdict;
}

static int run(int count, char **arguments) {
    static const char *const tools[] = {"race", "profile", NULL};
    Grader grader = {0};
    int status =
        analyze_for(&(Purpose){&grader, load, conclude}, &grade_command, tools, count, arguments);
    scratch_remove(&grader.scratch);
    LIST_FREE(&grader.overlays);
    return status;
}

const Command grade_command = {
    .name = "grade",
    .usage = "--config FILE [OPTIONS] [SUBMISSION]",
    .summary = "check a submission under an instructor's settings",
    .description =
        "Builds and checks the folder as FILE says, and holds it to that file's 'grade'. The\n"
        "submission's own settings and suppressions are ignored, and nothing is written in it.\n"
        "Its code does run, as you, so use a container or an account that is made for this.\n",
    .print_more_help = options_print_own_help,
    .run = run,
};
