#include "loops/tune/heat.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/unicode.h"
#include "cc/cc.h"
#include "project/explain.h"
#include "project/job.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define FORMAT(...) arena_format(&track->tuning->arena, __VA_ARGS__)

// It follows the user's own text, so it uses no header, and no name that one could have. It takes
// the number of nests, and CLOCK_MONOTONIC, and the flags to make a file.
static const char timers[] =
    "\nint heddle_clock(int, long *) __asm__(\"clock_gettime\");\n"
    "char *heddle_getenv(const char *) __asm__(\"getenv\");\n"
    "int heddle_open(const char *, int, ...) __asm__(\"open\");\n"
    "long heddle_write(int, const void *, unsigned long) __asm__(\"write\");\n"
    "static long heddle_totals[%zu];\n"
    "static void heddle_time_nest(int heddle_nest, int heddle_sign) {\n"
    "    long heddle_now[2];\n"
    "    heddle_clock(%d, heddle_now);\n"
    "    __sync_fetch_and_add(&heddle_totals[heddle_nest], heddle_sign * (heddle_now[0] * "
    "1000000000 + heddle_now[1]));\n"
    "}\n"
    "__attribute__((destructor)) static void heddle_save_totals(void) {\n"
    "    if (heddle_getenv(\"HEDDLE_NEST_TIMES\"))\n"
    "        heddle_write(heddle_open(heddle_getenv(\"HEDDLE_NEST_TIMES\"), %d, 0600), "
    "heddle_totals, sizeof heddle_totals);\n"
    "}\n";

static Code timed_code(const Contest *contest, size_t index, size_t pick) {
    const Nest *nest = contest->nest;
    const Code *own = &contest->candidates.items[pick].change.code;
    Code code = {nest->span, .parallel_loops = own->parallel_loops};
    text_print(&code.text, "{ heddle_time_nest(%zu, -1);\n", index);
    if (pick)
        text_add(&code.text, text_string(&own->text));
    for (unsigned at = nest->span.start; !pick && at < nest->span.end; at++)
        if (strncmp(nest->file->text.bytes + at, "\r\n", 2) != 0)
            text_add_char(&code.text, nest->file->text.bytes[at]);
    text_print(&code.text, "\nheddle_time_nest(%zu, 1); }\n#line %u\n\n", index,
               file_place(nest->file, nest->span.end).line);
    return code;
}

static bool write_source(const Tuning *tuning, const Heat *heat, const char *path,
                         Failure *failure) {
    Codes codes = {0};
    for (size_t i = 0; i < tuning->contests.count; i++)
        LIST_ADD(&codes, timed_code(&tuning->contests.items[i], i, heat->picks.items[i]));
    Text spliced = codes_splice(tuning->file, &codes, tuning->leaning.parallelism), whole = {0};
    text_add(&whole, "static void heddle_time_nest(int, int);\n#line 1 ");
    text_add_file_literal(&whole, tuning->file->path);
    text_print(&whole, "\n%s", text_string(&spliced) + unicode_bom_length(text_string(&spliced)));
    text_print(&whole, timers, tuning->contests.count, CLOCK_MONOTONIC, O_WRONLY | O_CREAT);
    bool is_written =
        file_replace(path, whole.bytes, whole.length) ||
        failure_set(failure, FAILURE_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    LIST_EACH (code, &codes)
        code_free(code);
    LIST_FREE(&codes);
    text_free(&spliced);
    text_free(&whole);
    return is_written;
}

static bool build_loose(Track *track, Heat *heat, Failure *failure) {
    Tuning *tuning = track->tuning;
    const char *executable = FORMAT("%s/heat%zu", track->scratch.path, track->built++);
    const char *path = tuning->file->path, *source = FORMAT("%s.c", executable);
    if (!write_source(tuning, heat, source, failure))
        return false;
    JobOptions job = {arena_adopt(&tuning->arena, process_own_sibling("heddle")) ?: "heddle",
                      .input = -1, .scratch = &track->scratch, .limits = limits_default()};
    ARGUMENTS_ADD(&job.arguments, "heddle", "cc", "-O3", "-iquote",
                  arena_adopt(&tuning->arena, path_parent(path)));
    if (tuning->leaning.parallelism == PARALLEL_OMP)
        LIST_ADD(&job.arguments, "-fopenmp");
    LIST_EACH (word, &tuning->build)
        LIST_ADD(&job.arguments, strcmp(*word, path) == 0 ? source : *word);
    ARGUMENTS_ADD(&job.arguments, "-w", "-o", executable, "-lm");
    explain_build(job_run(job, &failure->log, &failure->log), &job.limits, failure);
    LIST_FREE(&job.arguments);
    heat->executable = failure->kind ? NULL : executable;
    return heat->executable;
}

static void describe_project(Track *track) {
    Tuning *tuning = track->tuning;
    const Config *config = tuning->config;
    const char *real = arena_adopt(&tuning->arena, realpath(tuning->file->path, NULL));
    PlainBuild *build = &track->project;
    LIST_ADD(
        &track->overlays,
        (Overlay){arena_adopt(&tuning->arena, path_relative(config->root, real ?: config->root)),
                  FORMAT("%s/heat.c", track->scratch.path)});
    *build = (PlainBuild){config, "tune", config->recipe, .overlays = &track->overlays,
                          .scratch = &track->scratch};
    build->recipe.environment = (Arguments){0};
    arguments_add_all(&build->recipe.environment, &config->recipe.environment);
    if (tuning->leaning.parallelism == PARALLEL_OMP)
        LIST_ADD(&build->recipe.environment, CC_FLAGS_VARIABLE "=-fopenmp");
}

static bool prepare_project(Track *track, const Heat *heat, JobOptions *job, Failure *failure) {
    if (!track->overlays.count)
        describe_project(track);
    return write_source(track->tuning, heat, track->overlays.items->origin, failure) &&
           plain_build_make(&track->project, failure) &&
           plain_build_prepare_run(&track->project, &(Recipe){0}, job, failure);
}

static bool prepare_loose(Track *track, Heat *heat, JobOptions *job, Failure *failure) {
    if (!heat->executable && !build_loose(track, heat, failure))
        return false;
    *job =
        (JobOptions){heat->executable, .folder = ".", .input = track->tuning->input,
                     .spool = FORMAT("%s/input", track->scratch.path), .scratch = &track->scratch};
    LIST_ADD(&job->arguments, "program");
    arguments_add_all(&job->arguments, &track->tuning->arguments);
    return true;
}

static void read_times(const Tuning *tuning, const char *path, double *seconds, Failure *failure) {
    Text totals = {0};
    if (!file_read(path, &totals) || totals.length != tuning->contests.count * sizeof(long)) {
        failure_set(failure, FAILURE_TOOL,
                    "the program left no times: either '%s' is no part of it, or it ends without "
                    "exit or return",
                    tuning->file->path);
        if (tuning->config)
            failure->hint = string_copy("the project's program was run; to tune this file as a "
                                        "program by itself, give its flags, such as -O2");
    }
    for (size_t i = 0; !failure->kind && i < tuning->contests.count; i++)
        seconds[i] = (double)((const long *)totals.bytes)[i] / 1e9;
    text_free(&totals);
}

static void run_job(Track *track, JobOptions *job, Outputs *outputs, double *seconds,
                    Failure *failure) {
    const Tuning *tuning = track->tuning;
    const char *times = FORMAT("%s/times", track->scratch.path);
    Text output = {0}, errors = {0};
    LIST_ADD(&job->environment, FORMAT("HEDDLE_NEST_TIMES=%s", times));
    unlink(times);
    Ending end = job_run(*job, &output, &errors);
    text_free(&failure->log);
    text_add(&failure->log, text_string(&errors));
    if (tuning->config)
        plain_build_end_run(&track->project, end, &job->limits, failure);
    else
        explain_run("the program", end, &job->limits, false, failure);
    if (!failure->kind)
        read_times(tuning, times, seconds, failure);
    track->folder = job->folder;
    *outputs = outputs_gather(&tuning->rules, &output, &errors, job->folder);
}

bool heat_run(Track *track, Heat *heat, Limits limits, Outputs *outputs, double *seconds,
              Failure *failure) {
    JobOptions job = {.input = -1};
    if (track->tuning->config ? prepare_project(track, heat, &job, failure)
                              : prepare_loose(track, heat, &job, failure)) {
        job.limits = limits;
        run_job(track, &job, outputs, seconds, failure);
    }
    LIST_FREE(&job.arguments);
    LIST_FREE(&job.environment);
    return !failure->kind;
}

void track_free(Track *track) {
    plain_build_free(&track->project);
    LIST_FREE(&track->project.recipe.environment);
    LIST_FREE(&track->overlays);
    scratch_remove(&track->scratch);
}
