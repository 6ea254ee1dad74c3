// Builds and runs a project in a tool's mirror.
#include "project/mirror/bench.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/path.h"
#include "project/explain.h"
#include "project/mirror/kinds.h"
#include "symbols/symbols.h"
#include "tools/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    SHELL_SIGNAL_BASE = 128
};

// A script may hold flags, and make would not notice that they have changed.
static uint64_t hash_scripts(const Bench *bench, uint64_t key, const char *command) {
    char *rest = arena_format(bench->arena, "%s", command ? command : "");
    for (const char *word; (word = strsep(&rest, " \t\n\"';&|()"));) {
        const char *file = arena_adopt(bench->arena, path_join(bench->config->root, word));
        struct stat status;
        Text contents = {0};
        if (stat(file, &status) == 0 && S_ISREG(status.st_mode) &&
            status.st_size <= TREE_SMALL_BYTES && !file_is_code(file) &&
            (status.st_mode & S_IXUSR || path_has_extension(file, ".sh .bash .env")) &&
            !file_starts_as_product(file) && file_read(file, &contents))
            key = hash_bytes(key, contents.bytes, contents.length);
        text_free(&contents);
    }
    return key;
}

// All that shapes a build, but for its sources and makefiles.
static uint64_t build_key(const Bench *bench) {
    static const char *const variables[] = {
        "HEDDLE_CC", "HEDDLE_CXX", "HEDDLE_FLAGS", "CC", "CXX",    "CFLAGS", "CXXFLAGS",
        "CPPFLAGS",  "LDFLAGS",    "HEDDLE_FC",    "FC", "FFLAGS", "FCFLAGS"};
    const Recipe *recipe = &bench->tool->recipe;
    struct stat own = {0};
    stat("/proc/self/exe", &own);
    uint64_t key = hash_number(hash_string(HASH_START, bench->mirror->root), own.st_mtime);
    key = hash_string(hash_string(hash_number(key, own.st_ino), recipe->build.text),
                      recipe->setup.text);
    key = hash_string(key, bench->trial->build_variable);
    LIST_EACH (setting, &recipe->environment)
        key = hash_string(key, *setting);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        key = hash_string(key, getenv(variables[i]));
    LIST_EACH (each, &bench->tool->cases) {
        if (each > bench->tool->cases.items && each[-1].target == each->target)
            continue;
        key =
            hash_scripts(bench, hash_string(key, each->recipe.build.text), each->recipe.build.text);
        LIST_EACH (setting, &each->build_variables)
            key = hash_string(key, *setting);
    }
    return hash_scripts(bench, hash_scripts(bench, key, recipe->build.text), recipe->setup.text);
}

static Bench *new_bench(Trial *trial) {
    Analysis *analysis = trial->analysis;
    Bench *bench = ARENA_NEW(&analysis->arena, Bench);
    const ToolConfig *tool = config_find_tool(analysis->config, trial->name);
    *bench =
        (Bench){trial, analysis->config, tool, &tool->recipe, NULL, &analysis->arena, .input = -1};
    return bench;
}

void bench_take_case(Bench *bench, const Case *each) {
    if (!each)
        return;
    bench->recipe = &each->recipe;
    bench->target = each->target;
}

static const char *command_without_launcher(Bench *bench) {
    const Arguments *given = &bench->trial->analysis->target->arguments;
    const Recipe *recipe = bench->recipe;
    const char *arguments = arguments_to_line(given, bench->arena), *run = recipe->run.text;
    if (!run)
        return sources_run_command(bench, given->count || !recipe->args.text ? arguments
                                                                             : recipe->args.text);
    if (!given->count || bench->tool->tool->reads_output)
        return run;
    int length = (int)strcspn(run, " \t\n");
    if (memchr(run, '/', (size_t)length) && strcspn(run, "'\"\\=;&|") >= (size_t)length)
        return arena_format(bench->arena, "%.*s %s", length, run, arguments);
    bench->trial->failure.place = recipe->run.place;
    failure_hint(&bench->trial->failure, "change them here, and leave out '--'");
    failure_set(&bench->trial->failure, FAILURE_USAGE,
                "this does not start with the program's path, so its arguments cannot be replaced");
    return NULL;
}

const char *mirror_choose_command(Bench *bench) {
    const char *command = command_without_launcher(bench),
               *launcher = bench->trial->analysis->launcher;
    return command && launcher && !bench->trial->tool->reads_output
               ? arena_format(bench->arena, "%s %s", launcher, command)
               : command;
}

static bool cases_stay_in_mirror(Bench *bench) {
    LIST_EACH (each, &bench->trial->cases) {
        bench_take_case(bench, *each);
        if (!commands_stay_in_mirror(bench))
            return false;
    }
    return bench->trial->cases.count || commands_stay_in_mirror(bench);
}

static bool prepare_build(Trial *trial, JobOptions *job) {
    Bench *bench = trial->bench = trial->bench ? trial->bench : new_bench(trial);
    Failure *failure = &trial->failure;
    bench->mirror = trial->rerun.plain ? &bench->plain : &bench->instrumented;
    const char *name =
        arena_format(bench->arena, "%s%s", trial->name, trial->rerun.plain ? ".plain" : "");
    job->lock = &bench->mirror->lock;
    return (bench->mirror->home || mirror_open(bench->mirror, trial->analysis->private_folder, name,
                                               bench->config->root, failure)) &&
           mirror_update(bench->mirror, bench->config, build_key(bench), failure) &&
           cases_stay_in_mirror(bench) && script_prepare_build(bench, job) &&
           (bench->command = mirror_choose_command(bench));
}

// The copy of the current folder, from which a file has the path that the user knows it by.
static const char *find_snapshot(Bench *bench) {
    Trial *trial = bench->trial;
    const char *here = arena_adopt(bench->arena, getcwd(NULL, 0));
    if (!trial->snapshot)
        trial->snapshot =
            arena_adopt(bench->arena, path_join(bench->instrumented.base,
                                                (here ? here : bench->config->root) + 1));
    return trial->snapshot;
}

// A relative path is from whichever folder the command was in.
static const char *locate(void *context, const char *path, Arena *arena) {
    Bench *bench = context;
    Mirror *mirror = &bench->instrumented;
    const char *folder = bench->recipe->folder.text ? bench->recipe->folder.text : ".";
    const char *whole = arena_adopt(arena, path_join(mirror_path(mirror, folder), path));
    if (*path != '/' && access(whole, F_OK) != 0) {
        const char *normal = arena_adopt(arena, path_normalize(path));
        const Entry *entry = tree_find(&mirror->manifest.tree, normal);
        entry = entry ? entry : tree_find_by_ending(&mirror->manifest.tree, normal);
        whole = entry ? mirror_path(mirror, entry->path) : NULL;
    }
    if (!whole || !path_is_within(whole, mirror->base))
        return path;
    return arena_adopt(arena, path_relative(find_snapshot(bench), whole));
}

static void point_at_originals(Bench *bench, Text *log) {
    messages_relocate(log, (Locator){locate, bench});
    text_replace(log, bench->mirror->base, "");
}

static void end_build(Trial *trial, Ending end, const Limits *limits) {
    Bench *bench = trial->bench;
    point_at_originals(bench, end.kind ? &trial->failure.log : &trial->warnings);
    explain_build(end, limits, &trial->failure);
    find_snapshot(bench);
    if (end.kind)
        blame_build(bench, end);
    else if (!blame_early_exit(bench))
        trial->must_build_again = !mirror_accept_build(bench->mirror, &trial->failure);
}

static bool open_input(Bench *bench) {
    Setting input = bench->recipe->input;
    if (input.text)
        bench->input =
            open(mirror_path(bench->mirror, input.text), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    bool is_file = bench->input >= 0 && fstat(bench->input, &status) == 0 &&
                   !S_ISDIR(status.st_mode) && fcntl(bench->input, F_SETFL, 0) == 0;
    return !input.text || is_file || blame_missing_file(bench, "stdin", input);
}

static bool prepare_run(Trial *trial, JobOptions *job) {
    Bench *bench = trial->bench;
    bench->mirror = trial->rerun.plain ? &bench->plain : &bench->instrumented;
    bench_take_case(bench, trial_case(trial));
    if (trial_case(trial) && !(bench->command = mirror_choose_command(bench)))
        return false;
    Setting folder = bench->recipe->folder;
    if (!mirror_reset(bench->mirror, &trial->failure) || !open_input(bench))
        return false;
    job->input = bench->input;
    job->lock = &bench->mirror->lock;
    job->folder = mirror_path(bench->mirror, folder.text ? folder.text : ".");
    script_prepare_run(bench, job);
    if (trial_case(trial))
        arguments_add_all(&job->environment, &trial_case(trial)->run_variables);
    return access(arena_format(bench->arena, "%s/.", job->folder), X_OK) == 0 ||
           blame_missing_file(bench, "cwd", folder);
}

static void close_input(Bench *bench) {
    if (bench->input >= 0)
        close(bench->input);
    bench->input = -1;
}

// A script goes on after a crash, and then only the shell's own message tells of it.
static int find_signal(const Trial *trial, Ending end) {
    int signal = end.code - SHELL_SIGNAL_BASE;
    if (end.kind == FAILURE_EXIT && signal > 0 && signal <= SIGTERM)
        return signal;
    if (end.kind || trial->tool->reads_output)
        return 0;
    return explain_find_crash(text_string(&trial->failure.log));
}

static void end_run(Trial *trial, Ending end) {
    Bench *bench = trial->bench;
    close_input(bench);
    bench->left_running = end.left_running;
    int signal = find_signal(trial, end);
    if (signal)
        end = (Ending){FAILURE_SIGNAL, signal, .cost = end.cost};
    explain_run(trial->tool->reads_output ? "the command" : "the program", end, &trial->limits,
                true, &trial->failure);
    if (end.kind)
        blame_run(bench);
}

static void describe_project(Bench *bench) {
    ToolSettings *settings = &bench->trial->settings;
    bench->suppressions = bench->config->suppressions;
    bench->suppressions.folder = bench->instrumented.root;
    settings->suppressions = &bench->suppressions;
    settings->sources = basename(bench->config->root);
    settings->arguments = bench->command;
    if (settings->own_sources.count)
        return;
    LIST_EACH (entry, &bench->instrumented.manifest.tree.entries)
        if (target_is_source(entry->path) && !patterns_match(&bench->config->ignore, entry->path))
            LIST_ADD(&settings->own_sources, basename(entry->path));
}

// The tool reads the very text that was built, wherever the user's own has got to.
static void read_records(Trial *trial, ToolRun *run) {
    Bench *bench = trial->bench;
    describe_project(bench);
    run->locator = (Locator){locate, bench};
    run->format = bench->tool->format;
    int here = open(".", O_PATH | O_CLOEXEC);
    if (!folder_make(find_snapshot(bench), 0777) || chdir(trial->snapshot) != 0) {
        trial->result.failure = "the program removed its own copy of the project";
    } else {
        symbols_set_neighborhood(bench->instrumented.base);
        trial->tool->read(run, &trial->result);
        symbols_set_neighborhood(NULL);
    }
    if (fchdir(here) != 0)
        trial->result.failure = "the current folder has gone";
    close(here);
    if (!trial->is_glanced_at)
        blame_result(bench);
}

static void close_bench(Trial *trial) {
    Bench *bench = trial->bench;
    close_input(bench);
    LIST_FREE(&trial->settings.own_sources);
    mirror_close(&bench->instrumented);
    mirror_close(&bench->plain);
}

const Workshop mirror_workshop = {prepare_build, prepare_run,  end_build,
                                  end_run,       read_records, close_bench};
