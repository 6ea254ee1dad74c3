// A command can succeed though part of the program went unchecked. These warnings say which part.
#include "project/mirror/bench.h"

#include "base/file.h"
#include "base/path.h"
#include "project/mirror/kinds.h"
#include "project/target.h"

#include <string.h>

static bool is_said_already(const Bench *bench, const char *words) {
    for (const Trial *trial = bench->trial->analysis->trials.items; trial < bench->trial; trial++)
        LIST_EACH (finding, &trial->result.findings)
            if (strcmp(finding->message, words) == 0)
                return true;
    return false;
}

static void doubt(Bench *bench, Place place, const char *words) {
    if (!is_said_already(bench, words))
        result_add_finding(&bench->trial->result, LEVEL_WARNING, place, "%s", words);
    bench->trial->has_gap = bench->trial->result.is_doubtful = true;
}

// A rule with no prerequisites takes the user's own library to be up to date.
const char *doubts_describe_unbuilt_library(Bench *bench) {
    const char *library = mirror_find_unbuilt_library(bench->mirror, &bench->config->ignore);
    if (!library)
        return NULL;
    return arena_format(bench->arena,
                        "the build kept your own '%s', which is not instrumented. To have it made "
                        "again, list it under 'outputs'; or list its sources under 'ignore'",
                        library);
}

// The race checker knows what the program holds, and needs no such guess.
static void doubt_unbuilt_library(Bench *bench) {
    const char *words =
        strcmp(bench->trial->name, "race") != 0 ? doubts_describe_unbuilt_library(bench) : NULL;
    if (words)
        doubt(bench, bench->recipe->build.place, words);
}

static bool holds(const Text *contents, const char *string) {
    return memmem(text_string(contents), contents->length, string, strlen(string));
}

// Every tool's runtime reads that variable, but the tracer's is a library of its own.
static bool is_instrumented(const char *program) {
    Text contents = {0};
    bool found = !file_starts_as_product(program) || !file_read(program, &contents) ||
                 holds(&contents, TOOL_RECORDS_VARIABLE) || holds(&contents, "libheddle-trace.so");
    text_free(&contents);
    return found;
}

// Such a program leaves no records, and beside one that does, it would not be missed.
static void doubt_plain_programs(Bench *bench, const char *command) {
    const char *folder = bench->recipe->folder.text ? bench->recipe->folder.text : ".";
    Arguments programs = {0};
    mirror_add_programs(bench->trial, bench->arena, &programs);
    LIST_EACH (program, &programs) {
        const char *path = arena_adopt(bench->arena, path_join(folder, *program));
        if (commands_name_file(bench, command, *program) &&
            !patterns_match(&bench->config->ignore, path) &&
            !is_instrumented(mirror_path(&bench->instrumented, path)))
            doubt(bench, bench->recipe->run.place,
                  arena_format(bench->arena,
                               "%s was not instrumented, so it was not checked. Have the build "
                               "make it with $(CC), or list it under 'ignore'",
                               *program));
    }
    LIST_FREE(&programs);
}

static bool is_source_or_header(const char *path) {
    return target_is_source(path) || target_is_header(path);
}

// Portable programs define their parallel keywords away, unless the build is told otherwise.
static void doubt_serial_build(Bench *bench) {
    Place place = commands_search_files(
        bench, is_source_or_header,
        "^[ \t]*#[ \t]*(include[ \t]*<cilk/cilk\\.h>|define.*_Pragma *\\( *\"omp +parallel)");
    if (place.file)
        doubt(bench, place,
              "the program that ran has no parallel code, though the project has this. If it "
              "should have some, give 'build' the setting that turns it on");
}

// Without the flag, a compiler passes over the directives in silence.
static void doubt_ignored_directives(Bench *bench) {
    Place place = bench->trial->result.ignored_directive;
    if (!place.file && bench->trial->result.is_serial)
        place = commands_search_files(bench, target_is_source,
                                      "^[ \t]*#[ \t]*pragma[ \t]+omp[ \t]+parallel|"
                                      "^([ \t]*!|[cC*])\\$(omp|OMP)[ \t]+(parallel|PARALLEL)");
    if (place.file)
        doubt(bench, place,
              "this directive is not in the program that ran. If it should be, have the build "
              "compile and link with -fopenmp");
    else if (bench->trial->result.is_serial)
        doubt_serial_build(bench);
}

static void doubt_unfinished_processes(Bench *bench) {
    Place stop = bench->trial->result.stopped_at;
    if (stop.file && !bench->trial->is_partial)
        doubt(bench, stop,
              "a signal ended a process here, though the command succeeded, so what would have "
              "followed was not checked");
    if (bench->left_running)
        doubt(bench, blame_place_of_run(bench->recipe),
              "this ended before a process that it started, which was stopped and not checked to "
              "its end. Wait for it, as with 'wait' after '&'");
}

static bool names_some_file(Bench *bench, const char *pattern) {
    Suppressions filter = {.folder = bench->instrumented.root};
    LIST_ADD(&filter.only, pattern);
    bool found = false;
    LIST_EACH (entry, &bench->instrumented.manifest.tree.entries)
        found =
            found || suppressions_admit(&filter, mirror_path(&bench->instrumented, entry->path));
    LIST_FREE(&filter.only);
    return found;
}

// A slip of the pen, or a file that was renamed, would leave every fault out.
static void doubt_idle_filters(Bench *bench) {
    if (!suppressed_count(&bench->trial->result, EXCUSE_PATH))
        return;
    LIST_EACH (pattern, &bench->config->suppressions.only)
        if (!names_some_file(bench, *pattern))
            doubt(bench, (Place){0},
                  arena_format(bench->arena,
                               "'only' names '%s', which matches no file of the project, and "
                               "faults were left out",
                               *pattern));
}

void doubts_add(Bench *bench) {
    Trial *trial = bench->trial;
    if (trial->rerun.purpose || !trial_instrument(trial))
        return;
    if (bench->recipe->build.text)
        doubt_unbuilt_library(bench);
    if (trial->failure.kind || trial->result.failure)
        return;
    doubt_unfinished_processes(bench);
    doubt_idle_filters(bench);
    if (bench->recipe->build.text)
        doubt_plain_programs(bench, bench->command);
    LIST_EACH (each, &trial->cases)
        if ((*each)->recipe.build.text && *each != trial_case(trial))
            doubt_plain_programs(bench, (*each)->recipe.run.text);
    if (bench->recipe->build.text)
        doubt_ignored_directives(bench);
}
