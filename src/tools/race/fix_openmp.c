// The fixes for OpenMP: clauses and directives, placed by the directives around each access.
#include "tools/race/fix.h"

#include "tools/race/edits.h"
#include "tools/race/outline.h"

#include <inttypes.h>
#include <string.h>

static const char worksharing[] = "for loop sections single";

// The innermost such directive around an access or its callers, within its team.
static Directive enclosing(const Case *found, const Access *access, const char *words) {
    LIST_EACH (call, &access->trail) {
        Directive directive = directive_around(found->sources, call->place, words);
        if (directive.words || call->starts_thread)
            return directive;
    }
    return (Directive){0};
}

static bool is_within(const Access *access, Directive directive) {
    LIST_EACH (call, &access->trail)
        if (directive_holds(directive, call->place))
            return true;
    return false;
}

static const char *own_directive(const Case *found) {
    return arena_format(found->arena, "the directive at %s",
                        case_line(found, found->race->construct.place));
}

static bool is_inner_static(const Case *found) {
    const Subject *subject = &found->race->subject;
    Directive directive = directive_at(found->sources, found->race->construct.place);
    return subject->naming == NAMING_C && !subject->is_on_stack && directive.words &&
           subject->variable.declared.file &&
           directive_holds(directive, subject->variable.declared);
}

// A clause can name a variable only if the access is written within the construct, and the
// declaration is not.
static const char *clause_name(const Case *found) {
    Directive directive = directive_at(found->sources, found->race->construct.place);
    bool sees = !directive.words || directive_holds(directive, access_place(&found->race->earlier));
    return sees && !is_inner_static(found) ? found->variable : NULL;
}

static const char *fix_update(const Case *found) {
    const char *name = clause_name(found);
    const char *line = case_line(found, access_place(&found->race->earlier));
    bool is_element = found->pattern == PATTERN_HISTOGRAM;
    if (!found->reduction && found->race->construct.kind == CONSTRUCT_SIMD)
        return arena_format(
            found->arena,
            "Each iteration needs the value of %s that the one before left. Compute "
            "it from the index, or remove simd.",
            found->subject);
    if (!found->reduction)
        return arena_format(found->arena,
                            "Each update of %s depends on the one before. If their order does not "
                            "matter, put %s under '#pragma omp atomic capture' or '#pragma omp "
                            "critical'; if it does, compute the value from the index.",
                            found->subject, line);
    const char *guard = found->reduction[0] == 'm' || found->reduction[1] ? "critical" : "atomic";
    if (!name || is_element || found->race->construct.kind == CONSTRUCT_TASK)
        edit_add_directive(found, arena_format(found->arena, "#pragma omp %s", guard),
                           access_place(&found->race->earlier));
    else
        edit_add_clause(found,
                        arena_format(found->arena, "reduction(%s:%s)", found->reduction, name));
    if (!name || found->race->construct.kind == CONSTRUCT_TASK)
        return arena_format(
            found->arena,
            "Parallel updates of %s can be lost. Put '#pragma omp %s' before %s, or "
            "let each part return its own result, and combine those.",
            found->subject, guard, line);
    if (is_element)
        return arena_format(found->arena,
                            "Parallel updates reach the same element. Put '#pragma omp %s' before "
                            "%s, or add reduction(%s:%s[:LENGTH]) to %s.",
                            guard, line, found->reduction, name, own_directive(found));
    return arena_format(found->arena,
                        "Add reduction(%s:%s) to %s, so that each thread works on its own copy and "
                        "the copies are combined at the end.",
                        found->reduction, name, own_directive(found));
}

static const char *fix_scratch(const Case *found) {
    const char *name = clause_name(found);
    if (!name)
        return arena_format(
            found->arena,
            "Each thread sets %s and then uses it, but they all share it. Make it a "
            "local variable, or threadprivate.",
            found->subject);
    edit_add_clause(found, arena_format(found->arena, "private(%s)", name));
    return arena_format(found->arena,
                        "Each thread sets %s and then uses it, but they all share it. Add "
                        "private(%s) to %s, or declare it inside the construct.",
                        found->subject, name, own_directive(found));
}

static const char *fix_overwrite_in_loop(const Case *found) {
    const char *name = clause_name(found);
    if (!name || found->race->subject.variable.in_array)
        return arena_format(found->arena,
                            "Different iterations write the same part of %s. Give each iteration "
                            "its own element; if it is scratch space, declare it inside the loop.",
                            found->subject);
    return arena_format(found->arena,
                        "Different iterations write %s, so any of them may be the last. Add "
                        "lastprivate(%s) to %s for the final iteration's value, or a reduction if "
                        "only some set it.",
                        found->subject, name, own_directive(found));
}

static const char *fix_dependence(const Case *found) {
    const Race *race = found->race;
    uint64_t a = race->earlier.iteration, b = race->later.iteration;
    uint64_t distance = !a || !b ? 0 : a < b ? b - a : a - b;
    const char *cure = "Write the new values to separate memory, or keep this loop serial.";
    if (race->construct.kind == CONSTRUCT_SIMD && distance > 1)
        cure =
            arena_format(found->arena,
                         "If no two are closer, give %s safelen(%" PRIu64 "); if not, remove simd.",
                         own_directive(found), distance);
    else if (race->construct.kind == CONSTRUCT_SIMD)
        cure = "Write the new values to separate memory, or remove simd.";
    else if ((a < b ? race->later : race->earlier).verb == VERB_READ && distance)
        cure = "Keep this loop serial, and parallelise another; or order the two with ordered(1) "
               "and depend(sink).";
    return arena_format(found->arena, "%s %s", case_dependence(found), cure);
}

// NULL unless one access is in a construct that ends in no barrier, and the other is beyond it.
static const char *fix_missing_barrier(const Case *found, const Access *inside,
                                       const Access *beyond) {
    Directive shared = enclosing(found, inside, worksharing);
    Directive lone = enclosing(found, inside, "master masked");
    Place later = access_place(beyond);
    if (directive_has(shared, "nowait") && !is_within(beyond, shared) &&
        later.line > shared.place.line)
        return arena_format(found->arena,
                            "The nowait at %s lets threads go on before that work is done. Remove "
                            "it, or put '#pragma omp barrier' before %s.",
                            case_line(found, shared.place), case_line(found, later));
    if (lone.words && !is_within(beyond, lone))
        return arena_format(found->arena,
                            "The other threads do not wait for the block at %s. Put '#pragma omp "
                            "barrier' %s.",
                            case_line(found, lone.place),
                            later.line > lone.place.line ? "after it, or make it a single"
                                                         : "before it");
    return NULL;
}

const char *fix_openmp_barrier(const Case *found) {
    const Race *race = found->race;
    const char *fix = fix_missing_barrier(found, &race->earlier, &race->later);
    return fix ? fix : fix_missing_barrier(found, &race->later, &race->earlier);
}

static const char *fix_two_tasks(const Case *found, Directive first, Directive second) {
    const Race *race = found->race;
    const char *name =
        found->variable && !race->subject.variable.in_array ? found->variable : "...";
    if (same_line(first.place, second.place))
        return arena_format(found->arena,
                            "Tasks made at %s share %s. Give each its own with private or "
                            "firstprivate, or order them with depend(inout: %s).",
                            case_line(found, first.place), found->subject, name);
    return arena_format(
        found->arena,
        "Order the tasks: give the one at %s depend(%s: %s) and the one at %s "
        "depend(%s: %s), or put '#pragma omp taskwait' between them. depend orders "
        "only tasks that have the same parent.",
        case_line(found, first.place), race->earlier.verb == VERB_READ ? "in" : "out", name,
        case_line(found, second.place), race->later.verb == VERB_READ ? "in" : "out", name);
}

static bool has_taskwait(const Case *found, Place from, Place to) {
    for (Place at = to; at.line > from.line; at.line--)
        if (directive_has(directive_at(found->sources, at), "taskwait"))
            return true;
    return false;
}

// Where the later access, or a call that leads to it, is in the function that makes the task.
static Place progress_after_task(const Race *race) {
    const char *maker = NULL;
    LIST_EACH (call, &race->earlier.trail)
        maker = !maker && call->part == PART_OPENMP ? call->function : maker;
    LIST_EACH (call, &race->later.trail)
        if (maker && strcmp(call->function, maker) == 0)
            return call->place;
    return access_place(&race->later);
}

static const char *fix_task(const Case *found) {
    const Race *race = found->race;
    Directive first = directive_at(found->sources, race->construct.place);
    Directive second = enclosing(found, &race->later, "task");
    Place later = progress_after_task(race);
    const char *task = case_line(found, race->construct.place);
    if (found->pattern == PATTERN_ACCUMULATE || found->pattern == PATTERN_HISTOGRAM)
        return fix_update(found);
    if (first.words && directive_holds(second, later) &&
        (race->races_itself || !directive_holds(second, first.place)))
        return fix_two_tasks(found, first, second);
    if (race->earlier.verb == VERB_READ && clause_name(found) && !race->subject.variable.in_array)
        return arena_format(found->arena,
                            "The task at %s reads %s, which changes before the task need have run. "
                            "Give it firstprivate(%s), or put '#pragma omp taskwait' before %s.",
                            task, found->subject, found->variable, case_line(found, later));
    if (has_taskwait(found, race->construct.place, later))
        return arena_format(found->arena,
                            "A taskwait waits only for its own children, and only for those that "
                            "its depend clauses name. To wait for the task at %s too, put '#pragma "
                            "omp taskgroup' around the code that makes it.",
                            task);
    edit_add_statement(found, "#pragma omp taskwait", later);
    return arena_format(found->arena,
                        "Put '#pragma omp taskwait' before %s, to wait for the task at %s.",
                        case_line(found, later), task);
}

static const char *fix_team(const Case *found) {
    const Race *race = found->race;
    Place a = access_place(&race->earlier), b = access_place(&race->later);
    if (found->pattern == PATTERN_OVERWRITE)
        return arena_format(
            found->arena,
            "Every thread runs %s and writes the same memory. Put it under '#pragma "
            "omp single', share out its loop with '#pragma omp for', or give each "
            "thread its own copy.",
            case_line(found, a));
    if (same_line(a, b) || race->construct.kind == CONSTRUCT_LEAGUE)
        return arena_format(found->arena,
                            "Give each %s its own part of %s, or guard each access with "
                            "'#pragma omp atomic'.",
                            race->construct.kind == CONSTRUCT_LEAGUE ? "team" : "thread",
                            found->subject);
    return arena_format(found->arena,
                        "One thread can be at %s while another is at %s. Put '#pragma omp barrier' "
                        "between them, or give each thread its own copy.",
                        case_line(found, a.line < b.line ? a : b),
                        case_line(found, a.line < b.line ? b : a));
}

const char *fix_openmp(const Case *found) {
    const Race *race = found->race;
    ConstructKind kind = race->construct.kind;
    if (kind == CONSTRUCT_TASK)
        return fix_task(found);
    const char *fix = fix_openmp_barrier(found);
    if (fix)
        return fix;
    if (found->pattern == PATTERN_ACCUMULATE || found->pattern == PATTERN_HISTOGRAM)
        return fix_update(found);
    if ((found->pattern == PATTERN_SCRATCH || found->pattern == PATTERN_OVERWRITE) &&
        is_inner_static(found))
        return arena_format(found->arena,
                            "All threads share %s, because it is static. Remove static, or make it "
                            "threadprivate if each thread is to keep its own.",
                            found->subject);
    if (found->pattern == PATTERN_SCRATCH)
        return fix_scratch(found);
    if (kind == CONSTRUCT_LOOP || kind == CONSTRUCT_SIMD)
        return found->pattern == PATTERN_OVERWRITE ? fix_overwrite_in_loop(found)
                                                   : fix_dependence(found);
    Directive sections = enclosing(found, &race->earlier, "sections");
    if (is_within(&race->later, sections))
        return arena_format(
            found->arena,
            "Sections run in any order. Put both accesses in one section, give each "
            "its own copy of %s, or guard both with '#pragma omp critical'.",
            found->subject);
    return fix_team(found);
}
