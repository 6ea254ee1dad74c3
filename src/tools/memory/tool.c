// The memory checker's result: findings for people, and the same as JSON.
#include "tools/tool.h"

#include "base/strings.h"
#include "front/fortran/form.h"
#include "tools/json.h"
#include "tools/memory/words.h"
#include "tools/words.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

// The status stays the program's own, and the log says what went wrong.
#define COMMON_OPTIONS                                                                             \
    "exitcode=0:symbolize=0:color=never:print_summary=0:stack_trace_format='#%n %p %o %m'"

static const char *const environment[] = {
    "ASAN_OPTIONS=" COMMON_OPTIONS ":halt_on_error=0:detect_leaks=1:print_legend=0"
    ":detect_stack_use_after_return=1:allocator_may_return_null=1:detect_odr_violation=0"
    ":verify_asan_link_order=0",
    "UBSAN_OPTIONS=" COMMON_OPTIONS ":print_stacktrace=1",
    "LSAN_OPTIONS=",
    NULL,
};

static void show_trail(Result *result, Finding *finding, const Calls *trail, size_t index,
                       const char *event) {
    if (!trail->count)
        return;
    const Call *call = &trail->items[index];
    result_add_related(result, finding, call->place, "%s here in %s", event, call->function);
    trail_show_callers(result, finding, trail, index);
}

static Finding *add_finding(Result *result, const Fault *fault) {
    Arena *arena = &result->arena;
    const Object *object = &fault->object;
    Finding *finding = result_add_finding(result, LEVEL_ERROR, fault_call(fault).place, "%s",
                                          fault_message(fault, arena));
    trail_show_callers(result, finding, &fault->at,
                       fault->kind == FAULT_LEAK ? trail_find_allocation(&fault->at) : 0);
    show_trail(result, finding, &fault->freed, 0, "it was freed");
    show_trail(result, finding, &fault->allocated, trail_find_allocation(&fault->allocated),
               object->known
                   ? arena_format(arena, "a block of %" PRIu64 " bytes was allocated", object->size)
                   : "it was allocated");
    if (object->declared.line)
        result_add_related(result, finding, object->declared,
                           "it is declared here, and has %" PRIu64 " bytes", object->size);
    bool is_fortran = fortran_is_source(fault_call(fault).place.file);
    finding->fix = (is_fortran ? fault_fix_in_fortran : fault_fix)(fault, arena);
    finding->rule = fault_rule(fault);
    return finding;
}

static json_t *trail_or_null(const Calls *trail) {
    return trail->count ? trail_json(trail) : json_null();
}

static json_t *fault_json(const Fault *fault, const Finding *finding, Arena *arena) {
    size_t index = fault->kind == FAULT_LEAK ? trail_find_allocation(&fault->at) : 0;
    Calls own = {fault->at.count ? &fault->at.items[index] : NULL, fault->at.count - index, 0};
    json_t *object = trail_json(&own);
    Place declared = fault->object.declared;
    json_object_update_new(
        object,
        json_pack("{ss so so ss? so so so so so}", "kind", finding->rule, "message",
                  json_text(finding->message), "variable", json_text(fault_variable(fault, arena)),
                  "access", fault->verb, "bytes",
                  fault->size ? json_integer((json_int_t)fault->size) : json_null(), "declared",
                  declared.line ? json_set_place(json_object(), declared) : json_null(),
                  "allocated", trail_or_null(&fault->allocated), "freed",
                  trail_or_null(&fault->freed), "fix", json_text(finding->fix)));
    return object;
}

static Excuse find_excuse(Judge *judge, const Fault *fault) {
    Suspect suspect = {.kind = fault_rule(fault)};
    const char *variable = fault_variable(fault, &judge->result->arena);
    if (variable)
        LIST_ADD(&suspect.variables, variable);
    trail_add_to_suspect(&fault->at, &suspect);
    LIST_ADD(&suspect.places, fault_call(fault).place);
    suspect.lines.count = 0;
    if (fault_call(fault).place.file)
        LIST_ADD(&suspect.lines, (FaultyLine){fault_call(fault).place, fault_call(fault).function});
    return judge_suspect(judge, &suspect);
}

// A fault that ended the run leaves the rest unchecked, so it cannot be set aside.
static void report_fault(Judge *judge, const Fault *fault) {
    Result *result = judge->result;
    Excuse excuse = fault->fatal ? (Excuse){0} : find_excuse(judge, fault);
    Finding *finding = add_finding(result, fault);
    if (fault->fatal)
        result_add_related(result, finding, (Place){0}, "the program could not go on from here")
            ->minor = true;
    else
        suppression_offer(finding, judge->sources);
    json_t *object = fault_json(fault, finding, &result->arena);
    if (excuse.kind) {
        json_object_set_new(object, "suppression", excuse_json(excuse));
        result_suppress_latest(result, excuse);
    }
    json_array_append_new(json_object_get(result->json, excuse.kind ? "suppressed" : "errors"),
                          object);
}

// Threads make the order of a run's faults vary, so they go in the source's.
static int compare_faults(const void *first, const void *second) {
    const Fault *a = first, *b = second;
    int order = (a->kind == FAULT_LEAK || a->fatal) - (b->kind == FAULT_LEAK || b->fatal);
    order = order ? order : place_compare(fault_call(a).place, fault_call(b).place);
    return order ? order : (int)a->kind - (int)b->kind;
}

static const char *summarize(Result *result, const ToolSettings *settings, bool complete) {
    size_t count = json_array_size(json_object_get(result->json, "errors"));
    if (count)
        return arena_format(&result->arena, "%zu error%s%s", count, plural(count),
                            complete ? "" : " so far");
    if (!complete)
        return NULL;
    return arena_format(&result->arena, "no %smemory errors, for %s",
                        suppressed_count(result, EXCUSE_BASELINE) ? "new " : "",
                        word_inputs(&result->arena, settings->inputs));
}

// Why the run does not cover all that it should, or NULL.
static const char *find_defect(const ToolRun *run, const Faults *faults) {
    struct stat status;
    if (stat(run->records, &status) != 0)
        return "the program was not instrumented, or the sanitizers did not start";
    bool explained = !status.st_size;
    LIST_EACH (fault, &faults->faults)
        explained |= fault->fatal;
    if (faults->defect || explained)
        return faults->defect;
    return "the sanitizer ended the run, as it does after 25 faulty accesses";
}

static void read_run(const ToolRun *run, Result *result) {
    Faults faults = {0};
    faults_read(&faults, run->records, &result->arena);
    result->failure = find_defect(run, &faults);
    result->is_uninstrumented = access(run->records, F_OK) != 0;
    bool complete = run->finished && !result->failure;
    LIST_SORT(&faults.faults, compare_faults);

    Sources sources = {.arena = &result->arena};
    Judge judge = {run->settings->suppressions, &sources, .result = result};
    result->json = json_pack("{s[] s[]}", "errors", "suppressed");
    LIST_EACH (fault, &faults.faults) {
        // MPI's libraries leave thousands of blocks, and the user can do nothing about those.
        if (fault->kind == FAULT_LEAK && !fault_call(fault).place.file)
            result_add_finding(result, LEVEL_NOTE, (Place){0}, "%s",
                               fault_message(fault, &result->arena))
                ->rule = fault_rule(fault);
        else
            report_fault(&judge, fault);
        complete &= !fault->fatal;
    }
    json_object_set_new(result->json, "complete", json_boolean(complete));
    suppressed_add_figure(result);
    result->summary = summarize(result, run->settings, complete);
    judge_free(&judge);
    sources_free(&sources);
    faults_free(&faults);
}

const Tool memory_tool = {.name = "memory",
                          .gathers = true,
                          .has_windows = true,
                          .environment = environment,
                          .read = read_run};
