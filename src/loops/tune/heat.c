#include "loops/tune/heat.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/unicode.h"
#include "project/explain.h"
#include "project/job.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define FORMAT(...) arena_format(&track->tuning->arena, __VA_ARGS__)

// It takes the number of nests.
static const char timers[] =
    "#define _POSIX_C_SOURCE 200809L\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <time.h>\n"
    "static long totals[%zu];\n"
    "void heddle_time_nest(int nest, int sign);\n"
    "void heddle_time_nest(int nest, int sign) {\n"
    "    struct timespec now;\n"
    "    clock_gettime(CLOCK_MONOTONIC, &now);\n"
    "    __sync_fetch_and_add(&totals[nest], sign * (now.tv_sec * 1000000000 + now.tv_nsec));\n"
    "}\n"
    "__attribute__((destructor)) static void save_totals(void) {\n"
    "    FILE *file = fopen(getenv(\"HEDDLE_NEST_TIMES\"), \"w\");\n"
    "    if (file && fwrite(totals, sizeof totals, 1, file))\n"
    "        fclose(file);\n"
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

static bool write_sources(Track *track, const Heat *heat, const char *source, const char *timer) {
    const Tuning *tuning = track->tuning;
    Codes codes = {0};
    for (size_t i = 0; i < tuning->contests.count; i++)
        LIST_ADD(&codes, timed_code(&tuning->contests.items[i], i, heat->picks.items[i]));
    Text spliced = codes_splice(tuning->file, &codes, tuning->leaning.parallelism), whole = {0};
    text_add(&whole, "void heddle_time_nest(int nest, int sign);\n#line 1 \"");
    for (const char *at = tuning->file->path; *at; at++)
        text_print(&whole, strchr("\"\\\n", *at) ? "\\%03o" : "%c", *at);
    text_print(&whole, "\"\n%s",
               text_string(&spliced) +
                   (strncmp(text_string(&spliced), UNICODE_BOM, 3) == 0 ? 3 : 0));
    const char *timer_text = FORMAT(timers, tuning->contests.count);
    bool is_written = file_write(source, whole.bytes, whole.length) &&
                      file_write(timer, timer_text, strlen(timer_text));
    LIST_EACH (code, &codes)
        code_free(code);
    LIST_FREE(&codes);
    text_free(&spliced);
    text_free(&whole);
    return is_written;
}

bool heat_build(Track *track, Heat *heat, Failure *failure) {
    Tuning *tuning = track->tuning;
    const char *path = tuning->file->path,
               *executable = FORMAT("%s/heat%zu", track->scratch.path, track->built++),
               *source = FORMAT("%s.c", executable);
    const char *timer = FORMAT("%s/timers.c", track->scratch.path);
    if (!write_sources(track, heat, source, timer))
        return failure_set(failure, FAILURE_SYSTEM, "cannot write %s: %s", source, strerror(errno));
    JobOptions job = {arena_adopt(&tuning->arena, process_own_sibling("heddle")) ?: "heddle",
                      .folder = tuning->folder, .input = -1, .scratch = &track->scratch,
                      .limits = limits_default()};
    ARGUMENTS_ADD(&job.arguments, "heddle", "cc", "-O3", "-iquote",
                  arena_adopt(&tuning->arena, path_parent(path)), timer);
    if (tuning->leaning.parallelism == PARALLEL_OMP)
        LIST_ADD(&job.arguments, "-fopenmp");
    LIST_EACH (word, &tuning->build)
        LIST_ADD(&job.arguments, strcmp(*word, path) == 0 ? source : *word);
    ARGUMENTS_ADD(&job.arguments, "-w", "-o", executable, "-lm");
    explain_build(job_run(job, &failure->log, &failure->log), &job.limits, failure);
    heat->executable = failure->kind ? NULL : executable;
    LIST_FREE(&job.arguments);
    return !failure->kind;
}

bool heat_run(Track *track, const Heat *heat, Limits limits, Outputs *outputs, double *seconds,
              Failure *failure) {
    const Tuning *tuning = track->tuning;
    const char *times = FORMAT("%s/times", track->scratch.path);
    JobOptions job = {heat->executable,           .folder = tuning->folder,
                      .input = tuning->input,     .spool = FORMAT("%s/input", track->scratch.path),
                      .scratch = &track->scratch, .limits = limits};
    Text output = {0}, errors = {0}, totals = {0};
    LIST_ADD(&job.arguments, "program");
    arguments_add_all(&job.arguments, &tuning->arguments);
    LIST_ADD(&job.environment, FORMAT("HEDDLE_NEST_TIMES=%s", times));
    unlink(times);
    explain_run("the program", job_run(job, &output, &errors), &limits, false, failure);
    if (!failure->kind &&
        (!file_read(times, &totals) || totals.length != tuning->contests.count * sizeof(long)))
        failure_set(failure, FAILURE_TOOL,
                    "the program ended without calling exit or returning, so its times are lost");
    for (size_t i = 0; !failure->kind && i < tuning->contests.count; i++)
        seconds[i] = (double)((const long *)totals.bytes)[i] / 1e9;
    if (failure->kind)
        text_add(&failure->log, text_string(&errors));
    *outputs =
        outputs_gather(&tuning->rules, &output, &errors, tuning->folder ? tuning->folder : ".");
    text_free(&totals);
    LIST_FREE(&job.arguments);
    LIST_FREE(&job.environment);
    return !failure->kind;
}
