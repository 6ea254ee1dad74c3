#include "project/grading.h"

#include "base/strings.h"
#include "project/mirror/bench.h"
#include "project/mirror/kinds.h"
#include "tools/json.h"
#include "tools/words.h"

#include <string.h>

// With these, a source can switch a checker off, or do something else while it is being checked.
static const char evasions[] =
    "no_sanitize|disable_sanitizer_instrumentation|__SANITIZE_(THREAD|ADDRESS)__|"
    "(thread|address)_sanitizer|__HEDDLE_|__heddle_|HEDDLE_(RECORDS|TOOL)|__cilksan__|__tsan_|-fno-"
    "sanitize";

typedef struct {
    const Analysis *analysis;
    Result result;
    size_t passed, failed, open;
} Grading;

void grading_choose_tools(const Config *config, Arguments *tools) {
    const Rubric *rubric = &config->rubric;
    LIST_ADD(tools, "race");
    if (rubric->fails_memory)
        LIST_ADD(tools, "memory");
    if (rubric->most_work || rubric->most_span || rubric->least_parallelism)
        LIST_ADD(tools, "profile");
}

static const Trial *find_trial(const Grading *grading, const char *name) {
    LIST_EACH (trial, &grading->analysis->trials)
        if (strcmp(trial->name, name) == 0)
            return trial;
    return NULL;
}

static bool has_answer(const Trial *trial) {
    return trial->ran && !trial->failure.kind;
}

static void add_check(Grading *grading, const char *name, bool is_known, bool fails, Place place,
                      const char *detail) {
    Result *result = &grading->result;
    bool passes = is_known && !fails;
    detail = passes || fails ? detail : "no answer";
    ++*(fails ? &grading->failed : passes ? &grading->passed : &grading->open);
    result_add_figure(result, name, fails ? "FAILED" : passes ? "passed" : "open", detail);
    if (fails)
        result_add_finding(result, LEVEL_ERROR, place, "the check '%s' failed: %s", name, detail)
            ->rule = "grade";
    json_array_append_new(json_object_get(result->json, "checks"),
                          json_pack("{ss so so}", "name", name, "passed",
                                    passes || fails ? json_boolean(passes) : json_null(), "detail",
                                    json_text(detail)));
}

// Code that went unchecked, as for want of -fopenmp, is not known to be free of faults.
static void check_faults(Grading *grading, const char *name) {
    const Trial *trial = find_trial(grading, name);
    bool has_fault = result_has_fault(&trial->result);
    add_check(grading, name, has_answer(trial), has_fault || trial->has_gap, (Place){0},
              trial->has_gap && !has_fault
                  ? "part of the program was not checked, as a warning says"
                  : trial->result.summary);
}

static void check_coverage(Grading *grading, const Trial *race) {
    Arena *arena = &grading->result.arena;
    const json_t *unreached = json_object_get(race->result.json, "not_run");
    size_t count = json_array_size(unreached);
    add_check(
        grading, "not-run", has_answer(race), has_answer(race) && (count || race->result.is_serial),
        json_get_place(json_array_get(unreached, 0), arena),
        race->result.is_serial ? "the program has no parallel code"
        : count ? arena_format(arena, "%zu parallel construct%s never ran", count, plural(count))
                : "every parallel construct ran");
}

static void check_figure(Grading *grading, const char *field, double bound, bool is_most) {
    Arena *arena = &grading->result.arena;
    if (!bound)
        return;
    const Trial *profile = find_trial(grading, "profile");
    double value = json_get_number(profile->result.json, field);
    const char *detail =
        is_most
            ? arena_format(arena, "%s instructions, where at most %s are allowed",
                           word_number(arena, (uint64_t)value), word_number(arena, (uint64_t)bound))
            : arena_format(arena, "%.4g, where at least %g is needed", value, bound);
    add_check(grading, field, has_answer(profile),
              has_answer(profile) && (is_most ? value > bound : value < bound), (Place){0},
              profile->extent ? arena_format(arena, "%s, in %s", detail, profile->extent) : detail);
}

static bool shapes_program(const char *path) {
    return file_is_code(path) || file_is_recipe(path);
}

static void check_evasion(Grading *grading, const Trial *race) {
    Place place =
        race->ran ? commands_search_files(race->bench, shapes_program, evasions) : (Place){0};
    add_check(grading, "evasion", race->ran, place.file, place,
              place.file ? "this line can keep code from the checkers"
                         : "nothing is kept from the checkers");
}

Result grading_judge(const Analysis *analysis) {
    const Rubric *rubric = &analysis->config->rubric;
    Grading grading = {analysis, .result.json = json_pack("{s[]}", "checks")};
    const Trial *race = find_trial(&grading, "race");
    if (rubric->fails_race)
        check_faults(&grading, "race");
    if (rubric->fails_unreached)
        check_coverage(&grading, race);
    if (rubric->fails_memory)
        check_faults(&grading, "memory");
    check_figure(&grading, "work", rubric->most_work, true);
    check_figure(&grading, "span", rubric->most_span, true);
    check_figure(&grading, "parallelism", rubric->least_parallelism, false);
    if (rubric->fails_evasion)
        check_evasion(&grading, race);
    Result *result = &grading.result;
    bool passes = !grading.failed && !grading.open && !analysis_failed_trial(analysis);
    result->is_doubtful = !passes;
    result->summary = arena_format(&result->arena, "%s: %zu of %zu checks passed",
                                   passes ? "passed" : "not passed", grading.passed,
                                   grading.passed + grading.failed + grading.open);
    json_object_set_new(result->json, "passed", json_boolean(passes));
    return *result;
}
