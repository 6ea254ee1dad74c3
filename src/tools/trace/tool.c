// The row of `heddle trace` in the table of tools. Its records are the trace.
#include "tools/tool.h"

#include "base/spelling.h"
#include "front/sensors.h"
#include "tools/json.h"
#include "tools/trace/present.h"
#include "trace/export.h"
#include "trace/record/plan.h"
#include "trace/rules.h"
#include "trace/summary.h"

#include <errno.h>

static const uint64_t usual_buffer = 64 << 20, usual_disk = UINT64_C(2) << 30;

static const char *build_variable(const ToolSettings *settings, Arena *arena) {
    return arena_format(arena, SENSORS_VARIABLE "=%s",
                        settings->trace.built ? settings->trace.built : "");
}

static void add_variables(const ToolSettings *settings, unsigned cores, Arena *arena,
                          Arguments *variables) {
    (void)cores;
    LIST_EACH (workers, &settings->workers)
        ARGUMENTS_ADD(variables, arena_format(arena, "CILK_NWORKERS=%u", *workers),
                      arena_format(arena, "OMP_NUM_THREADS=%u", *workers),
                      arena_format(arena, "HEDDLE_WORKERS=%u", *workers));
}

static const char *path_of(const ToolSettings *settings, const char *records) {
    return settings->trace.file ? settings->trace.file : records;
}

// A flight recorder is for a program that must not be held up.
static void add_launcher(const ToolSettings *settings, const char *records, Arena *arena,
                         Arguments *words) {
    const TraceSettings *trace = &settings->trace;
    Plan plan = {
        .path = path_of(settings, records),
        .rules = trace->switched ? trace->switched : "",
        .title = trace->title ? trace->title : "",
        .companions = trace->companions,
        .copies = trace->copies ? trace->copies : 1,
        .buffer = trace->buffer ? trace->buffer : usual_buffer,
        .disk = trace->disk ? trace->disk : usual_disk,
        .last = trace->last,
        .may_drop = trace->policy ? trace->policy == POLICY_DROP : trace->last > 0,
        .wants_outline = trace->lists_outline,
    };
    ARGUMENTS_ADD(words, RECORD_COMMAND, plan_to_word(&plan, arena));
}

static bool is_among(const char *pattern, json_t *entries, Spelling *guess) {
    JSON_EACH (entry, entries) {
        SensorName name = {json_get_text(entry, "name"), json_get_text(entry, "file"),
                           (unsigned)json_get_number(entry, "line")};
        if (sensor_matches(pattern, name))
            return true;
        spelling_consider(guess, name.name);
    }
    return false;
}

static void check_patterns(const Arguments *patterns, const Timeline *timeline, Result *result) {
    json_t *known = json_array();
    json_array_extend(known, json_object_get(timeline->facts, "outline"));
    LIST_EACH (label, &timeline->labels)
        if (label->kind == KIND_NAMED)
            json_array_append_new(
                known,
                json_set_place(json_pack("{so}", "name", json_text(label->name)), label->place));
    LIST_EACH (pattern, patterns) {
        Spelling guess = {.word = *pattern};
        if (is_among(*pattern, known, &guess))
            continue;
        result_add_finding(
            result, LEVEL_WARNING, (Place){0}, "the sensor '%s' matches nothing; %s", *pattern,
            guess.best ? arena_format(&result->arena, "did you mean '%s'?", guess.best)
                       : "'heddle trace --outline' lists what there is");
    }
    json_decref(known);
}

static void read_trace(const Reader *reader, const ToolSettings *settings, Result *result) {
    const TraceSettings *trace = &settings->trace;
    json_t *outline = json_object_get(reader->timeline.facts, "outline");
    if (trace->lists_outline && !json_is_array(outline))
        result->failure = "the program has no outline, since Heddle did not build it from C";
    else if (trace->lists_outline)
        present_outline(result, json_incref(outline));
    if (trace->lists_outline)
        return;
    check_patterns(&trace->sensors, &reader->timeline, result);
    check_patterns(&trace->off, &reader->timeline, result);
    present_summary(result, trace_summarize(reader), settings->all);
    if (trace->export && !timeline_export(&reader->timeline, trace->export))
        result->failure =
            arena_format(&result->arena, "cannot write '%s': %s", trace->export, strerror(errno));
}

// What a program did before it crashed or was stopped is as true as the rest.
static void read_run(const ToolRun *run, Result *result) {
    Reader reader = {.timeline.is_compensated = run->settings->trace.compensates};
    if (reader_open(&reader, path_of(run->settings, run->records)))
        read_trace(&reader, run->settings, result);
    else
        result->failure = arena_format(&result->arena, "%s", reader.refusal);
    reader_close(&reader);
}

const Tool trace_tool = {
    .name = "trace",
    .by_request = true,
    .default_flags = (const char *const[]){"-O2", NULL},
    .add_variables = add_variables,
    .build_variable = build_variable,
    .add_launcher = add_launcher,
    .read = read_run,
};
