// `heddle init`.
#include "base/file.h"
#include "base/strings.h"
#include "cc/option_table.h"
#include "cli/analyze.h"
#include "cli/request.h"
#include "project/config/draft.h"
#include "project/root.h"
#include "project/trust.h"
#include "project/workshop.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    bool force, no_try;
    Arguments own_words;
    const char *root;
    Draft draft;
    Failure failure;
} Init;

static void sort_words(Init *init, int count, char **words) {
    Draft *draft = &init->draft;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (strcmp(word, "--") == 0) {
            arguments_add_array(&draft->arguments, (const char *const *)words + i + 1,
                                (size_t)(count - i - 1));
            return;
        }
        bool is_own = string_starts(word, "--") || strcmp(word, "-h") == 0;
        Arguments *list = is_own         ? &init->own_words
                          : *word == '-' ? &draft->flags
                                         : &draft->sources;
        LIST_ADD(list, word);
        if (!is_own && *word == '-' && i + 1 < count && option_classify(word, "").takes_next)
            LIST_ADD(&draft->flags, words[++i]);
    }
}

static bool write_draft(Init *init) {
    Text yaml = {0};
    draft_write(&init->draft, &yaml);
    bool written = file_save(PROJECT_FILE, yaml.bytes, yaml.length) ||
                   failure_set(&init->failure, FAILURE_SYSTEM, "cannot write " PROJECT_FILE ": %s",
                               strerror(errno));
    text_free(&yaml);
    return written;
}

// Only a build can tell what it makes. If it fails, the try that follows says why.
static void find_programs(Init *init) {
    Request call = {.options.local = true, .analysis.builds_only = true};
    console_open(&call.console, false);
    analysis_add_tool(&call.analysis, tool_find("race"), "race");
    if (config_load(&call.config, &call.refusal))
        request_run(&call);
    console_close(&call.console);
    if (!call.refusal.kind && !analysis_failed_trial(&call.analysis))
        mirror_add_programs(call.analysis.trials.items, &init->draft.arena, &init->draft.programs);
    draft_rank_programs(&init->draft, init->root);
    request_free(&call);
    if (call.caught)
        raise(call.caught);
}

// Of a makefile's many programs, one that does not build need not stop the others.
static void settle_for_one_program(Init *init) {
    Draft *draft = &init->draft;
    draft->build = "make -k || true";
    if (write_draft(init))
        find_programs(init);
    draft->build = "make";
    const char *name = draft->programs.count ? draft->programs.items[0] + strlen("./") : NULL;
    if (!name || strchr(name, '/'))
        return;
    printf("'make' fails, but it builds %s, so the project builds only that.\n", name);
    draft->build =
        arena_format(&draft->arena, "make %s", arguments_quote_word(name, &draft->arena));
}

// A project often keeps a second build system, and only one of them works on this machine.
static bool find_working_build(Init *init) {
    Draft *draft = &init->draft;
    for (size_t i = 0; i < draft->builds.count && !draft->programs.count; i++) {
        const DraftBuild *build = &draft->builds.items[i];
        printf(i ? "That makes no program. Trying %s.\n"
                 : "Found %s. Building in a private copy, to see what it makes.\n",
               build->system);
        fflush(stdout);
        draft->build = build->command;
        if (!write_draft(init))
            return false;
        find_programs(init);
    }
    if (!draft->programs.count)
        draft->build = draft->builds.items[0].command;
    if (!draft->programs.count && strcmp(draft->build, "make") == 0)
        settle_for_one_program(init);
    return write_draft(init);
}

static bool check_sources(Init *init) {
    LIST_EACH (source, &init->draft.sources)
        if (access(*source, R_OK) != 0)
            return failure_set(&init->failure, FAILURE_FILE, "cannot read '%s': %s", *source,
                               strerror(errno));
    return true;
}

static bool make_project(Init *init) {
    Draft *draft = &init->draft;
    if (!init->force && access(PROJECT_FILE, F_OK) == 0) {
        puts("There is a " PROJECT_FILE " here already; --force would write a new one.");
        return true;
    }
    if (!check_sources(init) || !draft_survey(draft, init->root, &init->failure) ||
        !write_draft(init))
        return false;
    if (draft->build && !init->no_try && !find_working_build(init))
        return false;
    Text yaml = {0};
    draft_write(draft, &yaml);
    puts("Wrote " PROJECT_FILE ":\n");
    for (char *rest = yaml.bytes, *line; (line = strsep(&rest, "\n")) && *line;)
        if (*line != '#')
            printf("    %s\n", line);
    text_free(&yaml);
    return true;
}

// A race is a good result here: it shows that the project works.
static int try_project(void) {
    puts("\nTrying it with 'heddle check':\n");
    fflush(stdout);
    int status = check_command.run(0, NULL);
    bool works = status == STATUS_CLEAN || status == STATUS_FOUND;
    puts(works ? "\nThe project works. 'heddle watch' checks it at every save, and so does an "
                 "editor with "
                 "'heddle lsp'."
               : "\nMend " PROJECT_FILE " or the program, and try again with 'heddle check'.");
    return works ? STATUS_CLEAN : status;
}

static int set_up(Init *init) {
    init->root = arena_adopt(&init->draft.arena, realpath(".", NULL));
    if (!init->root)
        failure_set(&init->failure, FAILURE_FILE, "the current folder has gone");
    if (!init->root || !make_project(init))
        return command_report_failure(&init->failure);
    if (!trust_grant(init->root, &init->failure))
        command_report_failure(&init->failure);
    return init->no_try ? STATUS_CLEAN : try_project();
}

static int run(int count, char **arguments) {
    Init init = {0};
    sort_words(&init, count, arguments);
    int status;
    Flag flags[] = {{"--force", &init.force}, {"--no-try", &init.no_try}, {0}};
    if (command_read_flags(&init_command, (int)init.own_words.count, (char **)init.own_words.items,
                           flags, &status))
        status = command_finish(set_up(&init));
    LIST_FREE(&init.own_words);
    draft_free(&init.draft);
    return status;
}

const Command init_command = {
    .name = "init",
    .usage = "[--force] [--no-try] [SOURCES-AND-COMPILER-FLAGS] [-- PROGRAM-ARGUMENTS]",
    .summary = "make this folder a project: write heddle.yaml, and try it",
    .description =
        "Looks for a Makefile, CMake or loose sources, unless you name the sources. It writes\n"
        "heddle.yaml, lets an editor run it, and checks the program once.\n"
        "\n"
        "  --force   replace a heddle.yaml that is there\n"
        "  --no-try  build and run nothing\n",
    .run = run,
};
