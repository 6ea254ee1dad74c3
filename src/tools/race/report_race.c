// The finding for a race: both accesses, what makes them parallel, the other lines, and a fix.
#include "tools/race/report.h"

#include "base/text.h"
#include "tools/json.h"
#include "tools/race/fix.h"
#include "tools/race/fortran.h"

#include <string.h>

enum {
    OTHERS_SHOWN = 6
};

static const char *const participles[] = {
    [VERB_READ] = "read", [VERB_WRITE] = "written", [VERB_FREE] = "freed"};

typedef struct {
    Result *result;
    Sources *sources;
    const Race *race;
    Finding *finding;
} Report;

static bool same_trail(const Calls *a, const Calls *b) {
    for (size_t i = 0; i < a->count && i < b->count; i++)
        if (!same_line(a->items[i].place, b->items[i].place))
            return false;
    return a->count == b->count;
}

// Both are one expression, reached in one way, which the report need show only once.
static bool is_one_place(const Race *race) {
    const Access *a = &race->earlier, *b = &race->later;
    return same_trail(&a->trail, &b->trail) && a->expression.column == b->expression.column &&
           a->locked == b->locked && a->atomic == b->atomic && a->lock.address == b->lock.address &&
           a->verb != VERB_FREE && b->verb != VERB_FREE;
}

// "written as a[i + 1] here in f, holding 'm'"
static const char *describe(const Report *report, const Access *access, const char *participle) {
    const Subject *subject = &report->race->subject;
    const Variable *lock = &access->lock.variable;
    const char *text = access->expression.text;
    Text words = {0};
    text_print(&words, "%s%s", access->atomic ? "atomically " : "", participle);
    if (text &&
        strcmp(text, subject->field.text ? subject->field.text : subject->variable.name) != 0)
        text_print(&words, " as %s", text);
    text_print(&words, " here in %s", trail_head(&access->trail).function);
    if (access->lock.address && access->lock.naming == NAMING_C && lock->declared.file)
        text_print(&words, ", holding '%s'", lock->element ? lock->element : lock->name);
    else if (access->locked)
        text_add(&words, ", holding a lock");
    const char *kept = arena_copy(&report->result->arena, words.bytes, words.length);
    text_free(&words);
    return kept;
}

static const char *by_iteration(const Report *report, const Access *access, const char *otherwise) {
    const char *name = race_iteration(report->race, access, report->sources);
    return name ? arena_format(&report->result->arena, ", by %s", name) : otherwise;
}

static void add_one_place(Report *report, const char *subject) {
    const Race *race = report->race;
    const Access *a = &race->earlier, *b = &race->later;
    const char *first = race_iteration(race, a, report->sources);
    const char *second = race_iteration(race, b, report->sources);
    const char *parties = race->construct.kind == CONSTRUCT_SPAWN  ? "two parallel calls"
                          : race->construct.kind == CONSTRUCT_TASK ? "two tasks"
                          : first || second || race->construct.kind == CONSTRUCT_CILK_FOR
                              ? "two iterations"
                              : "two threads";
    if (first && second)
        parties = arena_format(&report->result->arena, "%s and %s", first, second);
    const char *participle = a->expression.change == CHANGE_UPDATE ? "updated"
                             : a->verb == b->verb                  ? "written"
                                                                   : "read and written";
    report->finding =
        result_add_finding(report->result, LEVEL_ERROR, access_column(a), "race on %s, %s, by %s",
                           subject, describe(report, a, participle), parties);
    trail_show_callers(report->result, report->finding, &a->trail, 0);
}

static void add_two_places(Report *report, const char *subject) {
    Result *result = report->result;
    const Access *a = &report->race->earlier, *b = &report->race->later;
    report->finding =
        result_add_finding(result, LEVEL_ERROR, access_column(a), "race on %s, %s%s", subject,
                           describe(report, a, participles[a->verb]), by_iteration(report, a, ""));
    trail_show_callers(result, report->finding, &a->trail, 0);
    result_add_related(result, report->finding, access_column(b), "and %s%s",
                       describe(report, b, participles[b->verb]),
                       by_iteration(report, b, ", in parallel"))
        ->marked = true;
    trail_show_callers(result, report->finding, &b->trail, 0);
}

static void add_threads(const Report *report) {
    Place a = report->race->earlier.fork.place, b = report->race->later.fork.place;
    if (same_line(a, b) || !a.file || !b.file) {
        result_add_related(
            report->result, report->finding, a.file ? a : b, "%s",
            same_line(a, b) ? "both threads start here, and nothing orders the two accesses"
            : a.file        ? "the first is in the thread that starts here, and no join comes "
                              "between them"
                            : "the second is in the thread that starts here, and nothing "
                              "makes it wait for the first");
        return;
    }
    result_add_related(report->result, report->finding, a,
                       "the first is in the thread that starts here");
    result_add_related(report->result, report->finding, b,
                       "the second is in this one, and nothing orders the two accesses");
}

static void add_construct(const Report *report) {
    static const char *const reasons[] = {
        [CONSTRUCT_SPAWN] = "the first is in this spawn, and no sync comes between them",
        [CONSTRUCT_CILK_FOR] = "they are in different iterations of this cilk_for",
        [CONSTRUCT_TEAM] =
            "they are on different threads of this team, with no barrier between them",
        [CONSTRUCT_LEAGUE] = "they are in different teams of this construct",
        [CONSTRUCT_LOOP] = "any two iterations of this loop may run at once",
        [CONSTRUCT_SIMD] = "iterations of this loop may run at once, in the lanes of a vector",
        [CONSTRUCT_SECTIONS] = "any thread may run any of these sections",
        [CONSTRUCT_SINGLE] = "any one thread may run this block, while the others go on",
        [CONSTRUCT_TASK] = "the first is in this task, and nothing waits for it before the second",
    };
    const Construct *construct = &report->race->construct;
    if (construct->kind == CONSTRUCT_THREAD)
        add_threads(report);
    else
        result_add_related(report->result, report->finding, construct->place, "%s",
                           reasons[construct->kind]);
}

static void add_others(const Report *report) {
    const Race *race = report->race;
    size_t shown = 0, left_out = 0;
    LIST_EACH (other, &race->others) {
        Call at = trail_head(&other->trail);
        bool is_twin = other > race->others.items && same_line(at.place, access_place(other - 1));
        bool has_twin = other + 1 < race->others.items + race->others.count &&
                        same_line(at.place, access_place(other + 1));
        if (is_twin || same_line(at.place, access_place(&race->earlier)) ||
            same_line(at.place, access_place(&race->later)))
            continue;
        if (shown++ >= OTHERS_SHOWN) {
            left_out++;
            continue;
        }
        Related *note = result_add_related(
            report->result, report->finding, at.place, "also races where it is %s in %s",
            has_twin ? "updated" : participles[other->verb], at.function);
        note->minor = note->marked = true;
    }
    if (left_out)
        result_add_related(report->result, report->finding, (Place){0},
                           "and in %zu more, which --json lists", left_out)
            ->minor = true;
}

json_t *access_json(const Access *access, bool in_full) {
    json_t *object = in_full ? trail_json(&access->trail) : call_json(trail_head(&access->trail));
    json_set_place(object, access_column(access));
    json_object_set_new(object, "kind", json_string(access->verb == VERB_READ ? "read" : "write"));
    if (access->verb == VERB_FREE)
        json_object_set_new(object, "frees", json_true());
    if (access->expression.text)
        json_object_set_new(object, "expression", json_text(access->expression.text));
    if (in_full && access->iteration)
        json_object_set_new(object, "iteration", json_integer((json_int_t)access->iteration - 1));
    return object;
}

json_t *construct_json(const Construct *construct) {
    json_t *object = json_set_place(json_object(), construct->place);
    json_object_set_new(object, "kind", json_text(construct->name));
    return object;
}

json_t *declared_json(const Subject *subject) {
    Place declared = subject->variable.declared;
    return declared.file ? json_set_place(json_object(), declared) : json_null();
}

static json_t *race_json(const Race *race, const char *fix, Arena *arena) {
    json_t *accesses =
        json_pack("[oo]", access_json(&race->earlier, true), access_json(&race->later, true));
    LIST_EACH (other, &race->others)
        json_array_append_new(accesses, access_json(other, false));
    return json_pack("{so so so so so}", "variable", json_text(subject_name(&race->subject, arena)),
                     "declared", declared_json(&race->subject), "accesses", accesses, "construct",
                     construct_json(&race->construct), "fix", json_text(fix));
}

json_t *race_report(Result *result, const Race *race, Sources *sources) {
    Race shown = race_is_in_fortran(race) ? fortran_shown(race, &result->arena) : *race;
    Report report = {result, sources, &shown, NULL};
    const char *subject = subject_phrase(&race->subject, &result->arena);
    (is_one_place(race) ? add_one_place : add_two_places)(&report, subject);
    add_construct(&report);
    add_others(&report);
    report.finding->fix = race_fix(race, sources, report.finding);
    if (race_is_in_fortran(race))
        fortran_reword(report.finding, sources);
    report.finding->rule = "race";
    suppression_offer(report.finding, sources);
    return race_json(&shown, report.finding->fix, &result->arena);
}
