// Most failures of a new project are mistakes in heddle.yaml. This finds the line, and the cure.
#include "project/mirror/bench.h"

#include "base/path.h"
#include "base/spelling.h"
#include "project/mirror/kinds.h"

#include <regex.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    SHELL_CANNOT_EXECUTE = 126,
    SHELL_NOT_FOUND = 127,
    PROGRAMS_NAMED = 4,
};

Place blame_place_of_run(const Recipe *recipe) {
    return recipe->run.text    ? recipe->run.place
           : recipe->args.text ? recipe->args.place
                               : recipe->sources.items[0].place;
}

static const char *first_word(Bench *bench, const char *command) {
    Arguments words = {0};
    arguments_split(&words, command, bench->arena);
    const char *word = words.count ? words.items[0] : "";
    LIST_FREE(&words);
    return word;
}

// A file that the mirror lacks may be why a command failed.
static bool hint_at_huge_file(Bench *bench) {
    const char *log = text_string(&bench->trial->failure.log);
    LIST_EACH (entry, &bench->mirror->manifest.tree.entries) {
        if (entry->kind == ENTRY_HUGE &&
            (bench->trial->failure.kind != FAILURE_BUILD || strstr(log, basename(entry->path)))) {
            failure_hint(&bench->trial->failure,
                         "'%s' is too large to copy, so it was left out; if it is needed, list it "
                         "under 'inputs'",
                         entry->path);
            return true;
        }
    }
    return false;
}

bool blame_missing_file(Bench *bench, const char *key, Setting file) {
    Failure *failure = &bench->trial->failure;
    const Tree *tree = &bench->mirror->manifest.tree;
    const char *path = arena_adopt(bench->arena, path_normalize(file.text));
    const Entry *found = tree_find(tree, path),
                *namesake = tree_find_by_ending(tree, basename(path));
    Spelling guess = {.word = path};
    LIST_EACH (entry, &tree->entries)
        spelling_consider(&guess, entry->path);
    failure->place = file.place;
    if (found && found->kind == ENTRY_HUGE)
        failure_hint(failure, "it is too large to copy; list it under 'inputs'");
    else if (patterns_match(&bench->config->outputs, path))
        failure_hint(failure, "it is listed under 'outputs', which are left out of the copy");
    else if (!found && (namesake || guess.best))
        failure_hint(failure, "did you mean '%s'?", namesake ? namesake->path : guess.best);
    else
        failure_hint(failure, "give its path from the folder of heddle.yaml");
    return failure_set(failure, FAILURE_CONFIG, "'%s' names '%s', and there is no such %s", key,
                       file.text, strcmp(key, "cwd") == 0 ? "folder" : "file");
}

static bool lacks_cmake_output(Bench *bench, const char *log) {
    return strstr(log, "Error: could not load cache") || strstr(log, "loading 'build.ninja'") ||
           (strstr(log, "no makefile found") &&
            tree_find(&bench->mirror->manifest.tree, "CMakeLists.txt"));
}

static bool lacks_neighbor(const char *log) {
    return strstr(log, "../") && (strstr(log, "No such file") || strstr(log, "No rule to make"));
}

// As make says it: "make[1]: icc: No such file or directory", or with "Command not found".
static const char *find_missing_tool(Bench *bench, const char *log) {
    regex_t compiled;
    regmatch_t groups[3];
    if (!strstr(log, "Error 127") ||
        regcomp(&compiled, "^[^ ]+: (line [0-9]+: |[0-9]+: )?([^ :]+): (No such file|.*not found)",
                REG_EXTENDED | REG_NEWLINE) != 0)
        return NULL;
    bool found = regexec(&compiled, log, COUNT_OF(groups), groups, 0) == 0;
    regfree(&compiled);
    return found ? arena_copy(bench->arena, log + groups[2].rm_so,
                              (size_t)(groups[2].rm_eo - groups[2].rm_so))
                 : NULL;
}

bool blame_early_exit(Bench *bench) {
    Failure *failure = &bench->trial->failure;
    if (!bench->recipe->setup.text || script_got_past_setup(bench))
        return false;
    failure->place = bench->recipe->setup.place;
    failure_set(failure, FAILURE_BUILD,
                "the 'setup' command ended its shell, so nothing was built");
    failure_hint(failure,
                 "a script that it reads with 'source' must end with 'return', not 'exit'");
    return true;
}

void blame_build(Bench *bench, Ending end) {
    Failure *failure = &bench->trial->failure;
    const Recipe *recipe = bench->recipe;
    const char *log = text_string(&failure->log);
    if (failure->kind != FAILURE_BUILD)
        return;
    if (recipe->setup.text && !script_got_past_setup(bench)) {
        failure->place = recipe->setup.place;
        failure_set(failure, FAILURE_BUILD, "the 'setup' command failed");
        failure_hint(failure, "it runs in bash, without your login files");
        return;
    }
    failure->place = recipe->sources.count ? recipe->sources.items[0].place : recipe->build.place;
    const char *missing = find_missing_tool(bench, log);
    if (end.kind == FAILURE_EXIT && end.code == SHELL_NOT_FOUND)
        failure_hint(failure,
                     "a command here was not found; check its spelling, or load it in 'setup'");
    else if (missing)
        failure_hint(failure,
                     "the makefile needs '%s'; install it, or load it in 'setup'. If it is a "
                     "compiler, another may do, as in 'make CC=gcc CXX=g++'",
                     missing);
    else if (lacks_cmake_output(bench, log))
        failure_hint(failure, "Heddle needs a build folder of its own: write 'cmake -S . -B build "
                              "&& cmake --build build'");
    else if (strstr(log, "No targets specified and no makefile found"))
        failure_hint(failure, "the build starts in the folder of heddle.yaml; for another, write "
                              "'make -C FOLDER'");
    else if (strstr(log, "cannot find -lomp") || strstr(log, "'omp.h' file not found"))
        failure_hint(failure, "clang's OpenMP is not installed; install libomp-dev, or build over "
                              "gcc with 'env: { HEDDLE_CC: gcc }'");
    else if (recipe->sources.count && strstr(log, "multiple definition of `main'"))
        failure_hint(failure, "list the sources of one program, with only one main");
    else if (recipe->sources.count && strstr(log, "undefined reference"))
        failure_hint(failure, "add the missing file to 'sources', or its library to 'cflags'");
    else if (!hint_at_huge_file(bench) && lacks_neighbor(log))
        failure_hint(failure, "it builds in a copy of the project; if that lacks something from "
                              "outside, list it under 'inputs'");
}

static bool is_built_program(Bench *bench, const char *path) {
    const Entry *entry = tree_find(&bench->mirror->manifest.tree, path);
    const char *copy = mirror_path(bench->mirror, path);
    return !strstr(path, "CMakeFiles/") && !file_is_compiled(path) && access(copy, X_OK) == 0 &&
           !(entry && stamps_equal(entry->copy, stamp_of(copy))) && file_starts_as_product(copy);
}

// libtool hides a program in .libs, behind a script that finds its libraries.
static const char *prefer_wrapper(const char *program, Arena *arena) {
    const char *folder = arena_adopt(arena, path_parent(program));
    const char *wrapper =
        arena_adopt(arena, path_join(folder, arena_format(arena, "../%s", basename(program))));
    return strcmp(basename(folder), ".libs") == 0 && access(wrapper, X_OK) == 0 ? wrapper : program;
}

void mirror_add_programs(Trial *trial, Arena *arena, Arguments *programs) {
    Bench *bench = trial->bench;
    Mirror *mirror = bench->mirror;
    const char *folder =
        mirror_path(mirror, bench->recipe->folder.text ? bench->recipe->folder.text : ".");
    LIST_EACH (entry, &mirror->manifest.built.entries) {
        const char *copy = arena_format(arena, "%s%s", mirror->base, entry->path);
        if (entry->kind == ENTRY_FOLDER ||
            !is_built_program(bench, arena_adopt(arena, path_relative(mirror->root, copy))))
            continue;
        const char *path = arena_adopt(arena, path_relative(folder, prefer_wrapper(copy, arena)));
        LIST_ADD(programs, path_leads_out(path) ? path : arena_format(arena, "./%s", path));
    }
}

// "./sim, ./bin/test"; or NULL.
static const char *list_programs(Bench *bench) {
    Arguments programs = {0};
    Text list = {0};
    mirror_add_programs(bench->trial, bench->arena, &programs);
    for (size_t i = 0; i < programs.count && i < PROGRAMS_NAMED; i++)
        text_print(&list, "%s%s", i ? ", " : "", programs.items[i]);
    text_add(&list, programs.count > PROGRAMS_NAMED ? " and more" : "");
    LIST_FREE(&programs);
    const char *words = arena_adopt_text(bench->arena, &list);
    return *words ? words : NULL;
}

static void blame_missing_command(Bench *bench, int status) {
    Failure *failure = &bench->trial->failure;
    const char *word = first_word(bench, bench->command), *programs = list_programs(bench);
    bool is_first = strstr(text_string(&failure->log), word);
    failure_set(failure, FAILURE_START, "%s %s",
                is_first ? arena_format(bench->arena, "'%s'", word) : "a command here",
                status == SHELL_NOT_FOUND ? "was not found" : "cannot be executed");
    if (bench->trial->tool->reads_output)
        failure_hint(failure, "install it, or load it in 'setup'");
    else if (programs)
        failure_hint(failure, "the build made %s", programs);
    else
        failure_hint(failure, "the build made no program; have 'build' compile and link one");
}

static bool has_arguments(Bench *bench) {
    Arguments words = {0};
    arguments_split(&words, bench->command, bench->arena);
    size_t count = words.count;
    LIST_FREE(&words);
    return count > 1 || bench->recipe->input.text;
}

void blame_run(Bench *bench) {
    Failure *failure = &bench->trial->failure;
    const char *log = text_string(&failure->log);
    bool exited = failure->kind == FAILURE_EXIT, is_program = !bench->trial->tool->reads_output;
    if (failure->kind == FAILURE_CANCELLED)
        return;
    failure->place = blame_place_of_run(bench->recipe);
    if (exited && (failure->code == SHELL_NOT_FOUND || failure->code == SHELL_CANNOT_EXECUTE) &&
        strstr(log, "run: "))
        blame_missing_command(bench, failure->code);
    else if (failure->kind == FAILURE_SIGNAL && failure->code == SIGPIPE)
        failure_hint(failure, "a part of the pipeline stopped reading; give input by 'stdin', and "
                              "let the program finish its output");
    else if (exited && strstr(log, "error while loading shared libraries"))
        failure_hint(failure, "name the library's folder, as in 'env: { LD_LIBRARY_PATH: lib }'");
    else if (failure->hint || (exited && hint_at_huge_file(bench)) || !is_program)
        return;
    else if (!has_arguments(bench))
        failure_hint(failure,
                     "it was given no arguments and no input; if it needs some, add them "
                     "%s, or name a file as 'stdin'",
                     bench->recipe->run.text ? "to 'run'" : "as 'args'");
    else if (exited && strstr(log, "No such file"))
        failure_hint(failure, "it runs in a copy of the project; set 'cwd' if it expects another "
                              "folder, and list files from outside under 'inputs'");
}

// A command's status may only say that it found something.
void blame_result(Bench *bench) {
    Trial *trial = bench->trial;
    Failure *failure = &trial->failure;
    if (trial->tool->reads_output && failure->kind == FAILURE_EXIT && trial->result.findings.count)
        failure_free(failure);
    doubts_add(bench);
    // The command may have failed before it got to the program.
    if (failure->kind && trial->result.is_uninstrumented)
        trial->result.failure = NULL;
    if (!trial->result.failure || (failure->kind && failure->kind != FAILURE_EXIT))
        return;
    failure->place = blame_place_of_run(bench->recipe);
    if (!trial->result.is_uninstrumented)
        return;
    const char *programs = list_programs(bench), *run = bench->recipe->run.text;
    if (bench->recipe->sources.count || (programs && !strstr(programs, first_word(bench, run)))) {
        failure_hint(failure, "'run' must run the program that the build makes%s%s",
                     programs ? ": " : "", programs ? programs : "");
        return;
    }
    failure->place = bench->recipe->build.place;
    const char *library = doubts_describe_unbuilt_library(bench);
    Place choice =
        commands_search_files(bench, file_is_recipe, "^[^#]*CMAKE_C(XX)?_COMPILER[ \t]+\"?/");
    if (library) {
        failure_hint(failure, "%s", library);
    } else if (choice.file) {
        failure->place = choice;
        failure_hint(failure, "name the compiler without its folder here, or leave this line out");
    } else {
        failure_hint(failure, "have the build compile and link with $(CC), or with gcc or clang by "
                              "name and not by path. List sources that are built apart on purpose "
                              "under 'ignore'");
    }
}
