// The race checker's result: its findings, what it did not check, and its verdict.
#include "tools/tool.h"

#include "base/strings.h"
#include "tools/json.h"
#include "tools/race/report.h"
#include "tools/records.h"
#include "tools/words.h"

#include <string.h>

enum {
    UNCHECKED_SHOWN = 5
};

static json_t *list_of(const Result *result, const char *name) {
    return json_object_get(result->json, name);
}

// `object` is the JSON of the latest finding.
static void file_finding(Result *result, json_t *object, const char *list, Excuse excuse) {
    if (excuse.kind) {
        json_object_set_new(object, "suppression", excuse_json(excuse));
        result_suppress_latest(result, excuse);
    }
    json_array_append_new(list_of(result, excuse.kind ? "suppressed" : list), object);
}

static void report_faults(Result *result, const Races *races, Sources *sources) {
    LIST_EACH (race, &races->races)
        file_finding(result, race_report(result, race, sources), "races", race->excuse);
    LIST_EACH (deadlock, &races->deadlocks)
        file_finding(result, deadlock_report(result, deadlock, sources), "deadlocks",
                     deadlock->excuse);
}

// These are no faults, and leave the exit status as it is.
static void report_concerns(Result *result, const Races *races, Sources *sources) {
    LIST_EACH (sharing, &races->sharings)
        file_finding(result, sharing_report(result, sharing, sources), "false_sharing",
                     sharing->excuse);
    if (races->seeks_varying)
        json_object_set_new(result->json, "varying", json_array());
    LIST_EACH (variation, &races->variations)
        file_finding(result, variation_report(result, variation, sources), "varying",
                     variation->excuse);
}

static void list_unchecked(Result *result, const Races *races) {
    LIST_EACH (construct, &races->constructs)
        if (!construct->reached)
            json_array_append_new(list_of(result, "not_run"), construct_json(construct));
    LIST_EACH (name, &races->uninstrumented)
        json_array_append_new(list_of(result, "not_instrumented"), json_text(*name));
}

static void report_unreached(Result *result, const Races *races, const char *inputs) {
    size_t unreached = json_array_size(list_of(result, "not_run")), shown = 0;
    if (!unreached)
        return;
    Finding *finding = result_add_finding(result, LEVEL_NOTE, (Place){0},
                                          "%s left some parallel code unchecked", inputs);
    finding->rule = "not-run";
    LIST_EACH (construct, &races->constructs)
        if (!construct->reached && shown++ < UNCHECKED_SHOWN)
            result_add_related(result, finding, construct->place, "this %s never ran",
                               construct->name)
                ->minor = true;
    if (unreached > UNCHECKED_SHOWN)
        result_add_related(result, finding, (Place){0}, "and %zu more, which --json lists",
                           unreached - UNCHECKED_SHOWN)
            ->minor = true;
}

static void add_uninstrumented_figure(Result *result, const Names *names) {
    Text list = {0};
    for (size_t i = 0; i < names->count && i < UNCHECKED_SHOWN; i++)
        text_print(&list, "%s%s", i ? ", " : "", names->items[i]);
    text_print(&list, "%s: not built by Heddle, so %s accesses are unseen",
               names->count > UNCHECKED_SHOWN ? " and more" : "",
               names->count == 1 ? "its" : "their");
    result_add_figure(result, "not checked", arena_format(&result->arena, "%zu", names->count),
                      text_string(&list));
    text_free(&list);
}

static void report_coverage(Result *result, const Races *races, const char *inputs) {
    size_t total = races->constructs.count;
    size_t reached = total - json_array_size(list_of(result, "not_run"));
    report_unreached(result, races, inputs);
    if (total)
        result_add_figure(result, "checked",
                          arena_format(&result->arena, "%zu of %zu", reached, total),
                          arena_format(&result->arena, "parallel constructs, for %s", inputs));
    if (races->uninstrumented.count)
        add_uninstrumented_figure(result, &races->uninstrumented);
    if (races->is_coarse)
        result_add_finding(result, LEVEL_WARNING, (Place){0},
                           "atomics or dependences order this run in too many ways to follow, so "
                           "races between distant tasks may be missed; a smaller input is exact");
}

static void add_count(Text *summary, size_t count, const char *noun) {
    if (count)
        text_print(summary, "%s%zu %s%s", summary->length ? ", " : "", count, noun, plural(count));
}

static const char *add_concerns(Result *result, const char *summary, const Races *races) {
    size_t shared = json_array_size(list_of(result, "false_sharing"));
    size_t varying = json_array_size(list_of(result, "varying"));
    if (summary && shared)
        summary = arena_format(&result->arena, "%s; %zu case%s of false sharing", summary, shared,
                               plural(shared));
    if (summary && varying)
        summary = arena_format(&result->arena, "%s; %zu result%s can vary", summary, varying,
                               plural(varying));
    else if (summary && races->seeks_varying && !races->variations.count)
        summary = arena_format(&result->arena, "%s; no result was seen to vary", summary);
    return summary;
}

// Must come while the only findings that have been suppressed are faults.
static const char *summarize(Result *result, const Races *races, bool complete) {
    size_t deadlocks[2] = {0};
    LIST_EACH (deadlock, &races->deadlocks)
        deadlocks[deadlock->happened] += !deadlock->excuse.kind;
    Text counts = {0};
    bool has_old = suppressed_count(result, EXCUSE_BASELINE);
    add_count(&counts, json_array_size(list_of(result, "races")), has_old ? "new race" : "race");
    add_count(&counts, deadlocks[true], "deadlock");
    add_count(&counts, deadlocks[false], "possible deadlock");
    const char *summary = NULL;
    if (counts.length)
        summary = arena_format(&result->arena, "%s%s", counts.bytes, complete ? "" : " so far");
    else if (complete && has_old)
        summary = "no new races";
    else if (complete && result->suppressed.count)
        summary = "no races but those suppressed";
    else if (complete && (races->constructs.count || races->has_threads))
        summary = "no races";
    else if (complete)
        summary = "no races: no parallel code was found";
    text_free(&counts);
    return summary;
}

// What a run cannot settle by itself, up to two more do: one that knows which reads hand data over
// and replaces the first, and one that scatters iterations and adds to it.
typedef struct {
    Text records, scattered;
    char *handovers; // the variable that names them
    bool has_corrected, has_scattered;
} Runs;

static Rerun choose_rerun(Runs *runs, const Races *races) {
    if (!runs->handovers)
        runs->handovers = string_format("HEDDLE_HANDOVERS=%s", text_string(&races->handovers));
    if (runs->has_scattered)
        return (Rerun){0};
    if (!runs->has_corrected && races->handovers.length && races->races.count) {
        runs->has_corrected = true;
        return (Rerun){"race, with its locks understood", {runs->handovers}, .optional = true};
    }
    if (!races->has_doubts)
        return (Rerun){0};
    runs->has_scattered = true;
    return (Rerun){
        "race, with iterations scattered", {runs->handovers, "HEDDLE_SCATTER=1"}, .optional = true};
}

// A library may be left unchecked, but not a source of the project's own.
static const char *find_unseen_code(const Races *races, const ToolSettings *settings,
                                    Arena *arena) {
    if (!races->started)
        return "the program was not instrumented, so nothing in it was checked";
    LIST_EACH (name, &races->uninstrumented)
        LIST_EACH (source, &settings->own_sources)
            if (strcmp(*name, *source) == 0)
                return arena_format(arena, "%s was not instrumented, so its accesses were unseen",
                                    *name);
    return NULL;
}

static void judge_records(const ToolRun *run, Runs *runs, bool finished, Result *result) {
    Sources sources = {.arena = &result->arena};
    Judge judge = {run->settings->suppressions, &sources, .result = result};
    Races races = {.judge = &judge};
    races_read(&races, &runs->records, &runs->scattered);
    const char *unseen = find_unseen_code(&races, run->settings, &result->arena);
    result->is_uninstrumented = unseen != NULL;
    result->failure = unseen ? unseen : races.defect;
    result->stopped_at = races.stopped_at;
    result->ignored_directive = result_copy_place(result, races.ignored);
    bool complete = finished && !result->failure;

    result->json = json_pack("{s[] s[] s[] s[] s[] s[] sb sb}", "races", "deadlocks",
                             "false_sharing", "suppressed", "not_run", "not_instrumented",
                             "complete", complete, "coarse", races.is_coarse);
    report_faults(result, &races, &sources);
    const char *verdict = summarize(result, &races, complete);
    report_concerns(result, &races, &sources);
    list_unchecked(result, &races);
    if (complete)
        report_coverage(result, &races, word_inputs(&result->arena, run->settings->inputs));
    else if (races.defect && races.stopped_at.file)
        result_add_finding(result, LEVEL_WARNING, (Place){0}, "%s", races.defect);
    suppressed_add_figure(result);
    result->summary = add_concerns(result, verdict, &races);
    result->is_serial = !races.constructs.count && !races.has_threads;
    result->has_only_threads = !races.constructs.count && races.has_threads;
    if (complete)
        *run->rerun = choose_rerun(runs, &races);
    races_free(&races);
    judge_free(&judge);
    sources_free(&sources);
}

// A later run follows only one that finished.
static void read_run(const ToolRun *run, Result *result) {
    bool is_first = !*run->state;
    Runs *runs = *run->state = is_first ? memory_new(sizeof *runs) : *run->state;
    if (runs->has_scattered) {
        records_read_lines(run->records, &runs->scattered);
    } else if (is_first || run->finished) {
        text_free(&runs->records);
        records_read_lines(run->records, &runs->records);
    }
    result_free(result);
    *result = (Result){0};
    judge_records(run, runs, run->finished || !is_first, result);
}

static void free_state(void *state) {
    Runs *runs = state;
    text_free(&runs->records);
    text_free(&runs->scattered);
    free(runs->handovers);
    free(runs);
}

static void add_variables(const ToolSettings *settings, unsigned cores, Arena *arena,
                          Arguments *variables) {
    (void)cores, (void)arena;
    if (settings->lists_varying)
        LIST_ADD(variables, TOOL_VARYING_SETTING);
}

const Tool race_tool = {.name = "race",
                        .gathers = true,
                        .has_windows = true,
                        .add_variables = add_variables,
                        .read = read_run,
                        .free_state = free_state};
