// It reads the tools' JSON, which a remote run has too.
#include "cli/next.h"

#include "base/path.h"
#include "cli/trace.h"
#include "tools/json.h"
#include "tools/next_step.h"
#include "trace/file.h"

#include <string.h>

// Below this, a second core would have little to do.
static const double least_parallelism = 1.5;

typedef struct {
    Request *call;
    Arena *arena;
    Arguments words;
} Step;

static const Result *result_of(const Step *step, const char *tool) {
    LIST_EACH (trial, &step->call->analysis.trials)
        if (strcmp(trial->name, tool) == 0 && trial->result.json)
            return &trial->result;
    return NULL;
}

static const char *number_in(Step *step, const json_t *object, const char *field) {
    return arena_format(step->arena, "%.0f", json_get_number(object, field));
}

static void add_each(Step *step, const char *option, const Arguments *values) {
    LIST_EACH (value, values)
        ARGUMENTS_ADD(&step->words, option, *value);
}

// The same program, on the same input.
static void add_target(Step *step) {
    const Options *options = &step->call->options;
    add_each(step, "--target", &options->targets);
    add_each(step, "--dataset", &options->datasets);
    if (options->launcher)
        ARGUMENTS_ADD(&step->words, "--launcher", options->launcher);
    if (options->local)
        LIST_ADD(&step->words, "--local");
    arguments_add_all(&step->words, &options->target.build);
    if (options->target.arguments.count)
        LIST_ADD(&step->words, "--");
    arguments_add_all(&step->words, &options->target.arguments);
}

// Those that change what a source means.
static void add_preprocessor_flags(Step *step) {
    const Arguments *words = &step->call->options.target.build;
    LIST_EACH (word, words) {
        if ((*word)[0] != '-' || !(*word)[1] || !strchr("IDU", (*word)[1]))
            continue;
        LIST_ADD(&step->words, *word);
        if (!(*word)[2] && word + 1 < words->items + words->count)
            LIST_ADD(&step->words, *++word);
    }
}

static bool is_for_serial_loop(const json_t *profile, const json_t *advice) {
    if (!json_says(advice, "strategy", "parallelize-contents") ||
        json_is_object(json_object_get(advice, "clause")))
        return false;
    JSON_EACH (site, json_object_get(profile, "sites"))
        if (json_says(site, "kind", "serial-loop") &&
            json_says(site, "file", json_get_text(advice, "file")) &&
            json_get_number(site, "line") == json_get_number(advice, "line"))
            return true;
    return false;
}

// A brief report shows only the first advice.
static const char *lead_to_loops(Step *step, const json_t *profile) {
    JSON_EACH (advice, json_object_get(profile, "advice")) {
        if (advice_index && step->call->analysis.settings.brief)
            break;
        const char *file = json_get_text(advice, "file"), *line = number_in(step, advice, "line");
        if (!path_has_extension(file, ".c") || !is_for_serial_loop(profile, advice))
            continue;
        ARGUMENTS_ADD(&step->words, "loops", "show", file, "--nest", line);
        add_preprocessor_flags(step);
        return arena_format(step->arena, "see if the loop at line %s can be parallel", line);
    }
    return NULL;
}

static const char *lead_to_timing(Step *step) {
    const Request *call = step->call;
    if (!call->options.target.build.count && call->config.lab.variants.count > 1) {
        ARGUMENTS_ADD(&step->words, "lab", "run");
        return "compare the variants";
    }
    LIST_ADD(&step->words, "scale");
    add_target(step);
    return "measure the speed-up";
}

static const char *after_profile(Step *step, const json_t *profile) {
    const char *purpose = lead_to_loops(step, profile);
    if (purpose || json_get_number(profile, "parallelism") < least_parallelism)
        return purpose;
    return lead_to_timing(step);
}

// `scale` cannot choose how many threads a program starts for itself.
static const char *after_race(Step *step, const Result *race) {
    if (!json_get_flag(race->json, "complete") || race->is_serial)
        return NULL;
    if (!race->has_only_threads)
        return lead_to_timing(step);
    LIST_ADD(&step->words, "trace");
    add_target(step);
    return "see where the threads' time goes";
}

static const char *after_scale(Step *step, const json_t *scale) {
    const json_t *largest = NULL;
    JSON_EACH (run, json_object_get(scale, "runs"))
        largest = json_get_flag(run, "below_bounds") ? run : largest;
    if (!largest || step->call->options.host) // a trace cannot be made on a host of the lab's
        return NULL;
    ARGUMENTS_ADD(&step->words, "trace", "--workers", number_in(step, largest, "workers"));
    add_target(step);
    return "see where the time went";
}

static const char *after_trace(Step *step) {
    const TraceSettings *trace = &step->call->options.settings.trace;
    if (trace->lists_outline)
        return NULL;
    if (!trace->file && !trace_is_stored(step->call)) {
        ARGUMENTS_ADD(&step->words, "trace", "-o", "run" TRACE_EXTENSION);
        if (step->call->options.settings.workers.count)
            ARGUMENTS_ADD(&step->words, "--workers",
                          arena_format(step->arena, "%u", step->call->options.cores));
        add_target(step);
        return "keep a timeline for 'heddle open'";
    }
    LIST_ADD(&step->words, "open");
    if (!trace->file)
        LIST_ADD(&step->words, step->call->options.target.build.items[0]);
    else if (!trace->is_shelved)
        LIST_ADD(&step->words, trace->file);
    return "see the timeline";
}

static const char *choose(Step *step) {
    const Analysis *analysis = &step->call->analysis;
    const Result *result;
    if (result_of(step, "trace"))
        return after_trace(step);
    LIST_EACH (trial, &analysis->trials)
        if (trial->failure.kind || result_has_fault(&trial->result))
            return NULL;
    if ((result = result_of(step, "scale")))
        return after_scale(step, result->json);
    if ((result = result_of(step, "profile")))
        return after_profile(step, result->json);
    return (result = result_of(step, "race")) ? after_race(step, result) : NULL;
}

void next_format(Text *text, Request *call, bool color) {
    Step step = {call, .arena = &call->analysis.arena};
    const char *purpose = choose(&step);
    if (purpose) {
        text_add_char(text, '\n');
        next_step_format(text, purpose, &step.words, color);
    }
    LIST_FREE(&step.words);
}
