// The scripts that the shell runs for a project. `setup` runs once, before the build, and the runs
// get the environment that it left.
#include "project/mirror/bench.h"

#include "base/file.h"
#include "base/process.h"
#include "base/strings.h"
#include "cc/cc.h"

#include <string.h>
#include <unistd.h>

// Only a login shell defines `module`, and an editor or ssh starts none.
static const char find_modules[] =
    "command -v module >/dev/null 2>&1 || for heddle_file in /etc/profile.d/*modules.sh "
    "/etc/profile.d/*lmod.sh; do [ ! -r \"$heddle_file\" ] || . \"$heddle_file\"; done\n";

// The compiler that the user chose becomes the host of ours.
static const char take_over_compilers[] =
    "[ -n \"${HEDDLE_CC-}\" ] || [ -z \"${CC-}\" ] || export HEDDLE_CC=\"$CC\"\n"
    "[ -n \"${HEDDLE_CXX-}\" ] || [ -z \"${CXX-}\" ] || export HEDDLE_CXX=\"$CXX\"\n"
    "export CC=heddle-cc CXX=heddle-c++\n";

// A build may take FC for a sign that there is a Fortran compiler.
static const char take_over_fortran[] =
    "[ -n \"${HEDDLE_FC-}\" ] || [ -z \"${FC-}\" ] || export HEDDLE_FC=\"$FC\"\n"
    "[ -z \"${HEDDLE_FC-}$(command -v gfortran)\" ] || "
    "export FC=heddle-fc F77=heddle-fc F90=heddle-fc OMPI_FC=\"${OMPI_FC:-gfortran}\" "
    "MPICH_FC=\"${MPICH_FC:-gfortran}\"\n";

// MPI's wrappers may name their compilers by path. One that the user has chosen by name is ours.
static const char take_over_wrappers[] =
    "export OMPI_CC=\"${OMPI_CC:-cc}\" MPICH_CC=\"${MPICH_CC:-cc}\" I_MPI_CC=\"${I_MPI_CC:-cc}\" "
    "OMPI_CXX=\"${OMPI_CXX:-c++}\" MPICH_CXX=\"${MPICH_CXX:-c++}\" "
    "I_MPI_CXX=\"${I_MPI_CXX:-c++}\"\n";

// A cache cannot see which tool a compile is for, and would give one tool another's objects.
static const char bypass_caches[] = "export CCACHE_DISABLE=1 SCCACHE_RECACHE=1\n";

// It may hold secrets, so it is in the private folder that goes with the analysis.
static const char *environment_file(Bench *bench) {
    return arena_format(bench->arena, "%s/%s.environment", bench->trial->analysis->scratch.path,
                        basename(bench->mirror->home));
}

static const char *quoted(Bench *bench, const char *word) {
    return arguments_quote_word(word, bench->arena);
}

// A strict shell stops at a command that fails, even in the middle of a pipeline, so that a crash
// cannot pass for a finished run.
static void add_shell(Bench *bench, bool strict, Arguments *words) {
    const char *bash = arena_adopt(bench->arena, process_find_program("bash"));
    LIST_ADD(words, bash && *bash == '/' ? bash : "/bin/sh");
    if (bash && *bash == '/')
        ARGUMENTS_ADD(words, "--norc", strict ? "-o" : "+o", "pipefail");
    LIST_ADD(words, strict ? "-ec" : "-c");
}

static void add_setup(Bench *bench, Text *script) {
    const char *setup = bench->recipe->setup.text;
    if (!setup)
        return;
    if (strstr(setup, "module") || string_starts(setup, "ml "))
        text_add(script, find_modules);
    text_print(script, "eval %s || exit\ncd %s || exit\n", quoted(bench, setup),
               quoted(bench, bench->mirror->root));
}

static void add_variables(Bench *bench, const char *compilers, Text *script) {
    const char *instrument = trial_instrument(bench->trial);
    const char *overrides = compilers_override_makefile(bench);
    text_add(script, take_over_compilers);
    text_add(script, take_over_fortran);
    text_add(script, take_over_wrappers);
    text_add(script, bypass_caches);
    text_print(script, "export PATH=%s:\"$PATH\" HEDDLE_TOOL=%s\n", quoted(bench, compilers),
               instrument ? instrument : "");
    text_print(script, "export " CC_PROJECT_VARIABLE "=%s " CC_MIRRORS_VARIABLE "=%s\n",
               quoted(bench, bench->config->root),
               quoted(bench, bench->trial->analysis->private_folder));
    text_print(script, "export " CC_HEADERS_VARIABLE "=%s\n",
               quoted(bench, mirror_header_lists(bench->mirror)));
    if (*overrides)
        text_print(script, "export MAKEFLAGS=\"${MAKEFLAGS-}\"%s\n", quoted(bench, overrides));
    text_print(script, "export CMAKE_BUILD_PARALLEL_LEVEL=\"${CMAKE_BUILD_PARALLEL_LEVEL:-%u}\"\n",
               limits_own_cores());
}

// The build may run programs that it has made, and a tool must not fail them.
static void add_build(Bench *bench, const char *command, Text *script) {
    Arguments words = {0};
    LIST_ADD(&words, "env");
    arguments_add_list(&words, bench->trial->tool->environment);
    add_shell(bench, true, &words);
    ARGUMENTS_ADD(&words, command, "build");
    text_print(script, "exec %s\n", arguments_to_line(&words, bench->arena));
    LIST_FREE(&words);
}

static const char *own_build_command(Bench *bench) {
    return bench->recipe->sources.count ? sources_build_command(bench) : bench->recipe->build.text;
}

// Each target's command runs once, in a shell of its own.
static const char *build_command(Bench *bench) {
    if (!bench->trial->cases.count)
        return own_build_command(bench);
    Text all = {0};
    LIST_EACH (each, &bench->trial->cases) {
        const Arguments *variables = &(*each)->build_variables;
        bench_take_case(bench, *each);
        const char *command = arena_format(
            bench->arena, "(%s %s\n%s\n)\n", variables->count ? "export" : "",
            arguments_to_line(variables, bench->arena), own_build_command(bench) ?: ":");
        if (!strstr(text_string(&all), command))
            text_add(&all, command);
    }
    bench_take_case(bench, trial_case(bench->trial));
    return arena_adopt_text(bench->arena, &all);
}

bool script_prepare_build(Bench *bench, JobOptions *job) {
    const char *command = build_command(bench);
    const Recipe *recipe = bench->recipe;
    const char *compilers = bench->trial->failure.kind ? NULL : compilers_make_folder(bench);
    if (!compilers)
        return false;
    Text script = {0};
    add_setup(bench, &script);
    add_variables(bench, compilers, &script);
    text_print(&script, "env -0 >%s || exit\n", quoted(bench, environment_file(bench)));
    if (command)
        add_build(bench, command, &script);
    add_shell(bench, false, &job->arguments);
    ARGUMENTS_ADD(&job->arguments, arena_adopt_text(bench->arena, &script), "setup");
    arguments_add_all(&job->environment, &recipe->environment);
    LIST_ADD(&job->environment, arena_format(bench->arena, "PWD=%s", bench->mirror->root));
    job->file = job->arguments.items[0];
    job->folder = bench->mirror->root;
    return true;
}

bool script_got_past_setup(Bench *bench) {
    return stamp_of(environment_file(bench)).size > 0;
}

void script_prepare_run(Bench *bench, JobOptions *job) {
    Text settings = {0};
    file_read(environment_file(bench), &settings);
    const char *kept = arena_copy(bench->arena, text_string(&settings), settings.length);
    for (const char *at = kept; at < kept + settings.length; at += strlen(at) + 1)
        LIST_ADD(&job->environment, at);
    text_free(&settings);
    job->owns_environment = true;
    add_shell(bench, !bench->trial->tool->reads_output, &job->arguments);
    ARGUMENTS_ADD(&job->arguments, bench->command, "run");
    job->file = job->arguments.items[0];
}
