// Recognises a race's pattern, and words the fixes for locks, Cilk and threads.
#include "tools/race/fix.h"

#include "base/strings.h"
#include "tools/race/containers.h"
#include "tools/race/edits.h"
#include "tools/race/outline.h"

#include <string.h>

enum {
    LONGEST_CLAIM = 3 // in lines, from the test to the write
};

const char *case_line(const Case *found, Place place) {
    return place_mention(place, access_place(&found->race->earlier), found->arena);
}

static const char *line_of(const Case *found, const Access *access) {
    return case_line(found, access_place(access));
}

static size_t access_count(const Race *race) {
    return 2 + race->others.count;
}

static const Access *access_at(const Race *race, size_t index) {
    return index == 0 ? &race->earlier : index == 1 ? &race->later : &race->others.items[index - 2];
}

// The write of an update such as `x += e`, or NULL. If its text is not understood, a read on the
// same line has to do.
static const Access *find_update(const Race *race) {
    for (size_t i = 0; i < access_count(race); i++) {
        const Access *write = access_at(race, i);
        if (write->verb == VERB_WRITE && write->expression.change == CHANGE_UPDATE)
            return write;
        for (size_t j = 0; j < access_count(race); j++)
            if (write->verb == VERB_WRITE && !write->expression.text &&
                access_at(race, j)->verb == VERB_READ &&
                same_line(access_place(write), access_place(access_at(race, j))))
                return write;
    }
    return NULL;
}

static const Access *first_in_source(const Race *race) {
    const Access *first = &race->earlier;
    for (size_t i = 1; i < access_count(race); i++)
        if (place_compare(access_place(access_at(race, i)), access_place(first)) < 0)
            first = access_at(race, i);
    return first;
}

static bool is_read(const Race *race) {
    for (size_t i = 0; i < access_count(race); i++)
        if (access_at(race, i)->verb == VERB_READ)
            return true;
    return false;
}

static bool same_expression(const Access *a, const Access *b) {
    const char *first = a->expression.text, *second = b->expression.text;
    return same_line(access_place(a), access_place(b)) &&
           (!first || !second || strcmp(first, second) == 0);
}

static const char *reduction_of(const Expression *update) {
    bool is_bare = update->change == CHANGE_UPDATE && update->is_statement && update->reduction;
    return !is_bare ? NULL : strcmp(update->reduction, "-") == 0 ? "+" : update->reduction;
}

// As in `f[i] += x; f[j] -= x;`: every racing access is part of an update, and all commute.
static const char *common_reduction(const Case *found) {
    const char *common = NULL;
    for (size_t i = 0; i < access_count(found->race); i++) {
        const Access *access = access_at(found->race, i);
        Call at = trail_head(&access->trail);
        Clues clues = {true, false, at.column, access->expression.root};
        Expression update =
            expression_find(sources_line(found->sources, at.place).code, clues, found->arena);
        const char *reduction = reduction_of(&update), *text = access->expression.text;
        if (!reduction || (text && strcmp(text, update.text) != 0) ||
            (common && strcmp(common, reduction) != 0))
            return NULL;
        common = reduction;
    }
    return common;
}

// As in `if (!seen[v]) seen[v] = true;`.
static bool is_claim(const Case *found) {
    const Race *race = found->race;
    const Access *test = NULL, *write = NULL;
    for (size_t i = 0; i < access_count(race); i++) {
        const Access *access = access_at(race, i);
        if (!access->expression.text || !race->earlier.expression.text ||
            strcmp(access->expression.text, race->earlier.expression.text) != 0)
            return false;
        *(access->verb == VERB_READ ? &test : &write) = access;
    }
    if (!test || !write || write->expression.change != CHANGE_ASSIGN)
        return false;
    Place from = access_place(test), to = access_place(write);
    const char *code = sources_line(found->sources, from).code;
    code += strspn(code, " \t");
    return strcmp(from.file, to.file) == 0 && to.line - from.line <= LONGEST_CLAIM &&
           (string_starts(code, "if (") || string_starts(code, "if("));
}

static Pattern recognize_in_array(Case *found) {
    const Race *race = found->race;
    const Access *update = find_update(race);
    found->reduction = common_reduction(found);
    if (found->reduction)
        return PATTERN_HISTOGRAM;
    if (is_claim(found))
        return PATTERN_CLAIM;
    if (!race->races_itself || !same_expression(&race->earlier, &race->later))
        return PATTERN_DEPENDENCE;
    if (update && same_expression(update, &race->earlier)) {
        found->reduction = update->expression.is_statement ? update->expression.reduction : NULL;
        return PATTERN_HISTOGRAM;
    }
    return race->earlier.verb == race->later.verb ? PATTERN_OVERWRITE : PATTERN_DEPENDENCE;
}

static Pattern recognize_in_scalar(Case *found) {
    const Race *race = found->race;
    const Access *first = first_in_source(race), *update = find_update(race);
    const char *code = sources_line(found->sources, access_place(first)).code;
    const char *text = first->expression.text ? first->expression.text : "";
    Change change;
    if (!race->races_itself)
        return PATTERN_DEPENDENCE;
    if (expression_first_change(code, text, &change) && change == CHANGE_ASSIGN)
        return is_read(race) ? PATTERN_SCRATCH : PATTERN_OVERWRITE;
    found->reduction = expression_extreme(code, text);
    if (!found->reduction && update && update->expression.is_statement)
        found->reduction = update->expression.reduction;
    return found->reduction || update ? PATTERN_ACCUMULATE
           : is_read(race)            ? PATTERN_DEPENDENCE
                                      : PATTERN_OVERWRITE;
}

static Pattern recognize(Case *found) {
    const Race *race = found->race;
    if (race->earlier.verb == VERB_FREE || race->later.verb == VERB_FREE)
        return PATTERN_FREE;
    // `*total += e` is one variable, even in a block.
    const char *text = race->earlier.expression.text;
    bool is_one = race->subject.naming == NAMING_BLOCK && text && !strchr(text, '[');
    return race->subject.variable.in_array && !is_one ? recognize_in_array(found)
                                                      : recognize_in_scalar(found);
}

const char *race_iteration(const Race *race, const Access *access, Sources *sources) {
    ConstructKind kind = race->construct.kind;
    bool is_loop = kind == CONSTRUCT_CILK_FOR || kind == CONSTRUCT_LOOP || kind == CONSTRUCT_SIMD;
    return is_loop && access->iteration
               ? iteration_name(sources, race->construct.place, access->iteration - 1)
               : NULL;
}

const char *case_dependence(const Case *found) {
    const Race *race = found->race;
    bool in_order = race->earlier.iteration <= race->later.iteration;
    const Access *first = in_order ? &race->earlier : &race->later;
    const Access *second = in_order ? &race->later : &race->earlier;
    const char *before = race_iteration(race, first, found->sources);
    const char *after = race_iteration(race, second, found->sources);
    if (!before || !after)
        return "One iteration uses what another changes, so they depend on their order.";
    const char *element = race->subject.variable.element;
    return arena_format(found->arena,
                        "The iterations depend on their order: %s %s %s, which %s %s.", after,
                        second->verb == VERB_READ ? "reads" : "overwrites",
                        element ? arena_format(found->arena, "'%s'", element) : "a value", before,
                        first->verb == VERB_READ ? "must read first" : "must write first");
}

static const char *lock_phrase(const Case *found, const Access *access) {
    const Variable *lock = &access->lock.variable;
    return access->lock.address && access->lock.naming == NAMING_C && lock->declared.file
               ? arena_format(found->arena, "'%s'", lock->element ? lock->element : lock->name)
               : NULL;
}

static bool is_in_critical(const Case *found, const Access *access) {
    LIST_EACH (call, &access->trail)
        if (directive_around(found->sources, call->place, "critical").words)
            return true;
    return false;
}

static const char *fix_one_lock(const Case *found, const Access *locked, const Access *bare) {
    const char *lock = lock_phrase(found, locked), *line = line_of(found, bare);
    if (is_in_critical(found, locked))
        return arena_format(
            found->arena,
            "Only one side is in a critical section. Put the access at %s in one of "
            "the same name, or after a barrier.",
            line);
    return arena_format(
        found->arena, "Only one side holds a lock. Take %s around the %s at %s too.",
        lock ? lock : "the same lock", bare->verb == VERB_READ ? "read" : "write", line);
}

static const char *fix_two_locks(const Case *found, const Access *a, const Access *b) {
    const char *first = lock_phrase(found, a), *second = lock_phrase(found, b);
    if (found->race->construct.kind == CONSTRUCT_LEAGUE)
        return "A lock or a critical section excludes only the threads of one team. Use "
               "'#pragma omp atomic', or a reduction on the teams directive.";
    if (a->lock.address != b->lock.address && is_in_critical(found, a) && is_in_critical(found, b))
        return "Critical sections exclude each other only if they have the same name. Give these "
               "two one name.";
    if (a->lock.address != b->lock.address)
        return arena_format(
            found->arena,
            "The two sides hold different locks%s, which do not keep each other "
            "out. Take the same lock around both.",
            first && second ? arena_format(found->arena, ", %s and %s", first, second) : "");
    if (found->race->construct.kind == CONSTRUCT_THREAD)
        return "Both sides hold the lock only for reading. Take it with pthread_rwlock_wrlock "
               "around the write.";
    return "Both sides hold the same lock, but it does not keep them apart. Take it inside the "
           "parallel code, and exclusively for a write.";
}

static const char *fix_protection(const Case *found) {
    const Access *a = &found->race->earlier, *b = &found->race->later, *plain = a->atomic ? b : a;
    bool is_openmp = found->race->construct.kind >= CONSTRUCT_TEAM;
    const char *barrier = is_openmp && a->atomic != b->atomic ? fix_openmp_barrier(found) : NULL;
    if (barrier)
        return barrier;
    if (a->atomic != b->atomic)
        return arena_format(found->arena,
                            "Only one side is atomic. Make the access at %s atomic too%s.",
                            line_of(found, plain),
                            !is_openmp                 ? ""
                            : plain->verb == VERB_READ ? ", with '#pragma omp atomic read'"
                                                       : ", with '#pragma omp atomic'");
    if (a->locked != b->locked)
        return a->locked ? fix_one_lock(found, a, b) : fix_one_lock(found, b, a);
    return a->locked ? fix_two_locks(found, a, b) : NULL;
}

static const char *fix_free(const Case *found) {
    static const char *const ends[] = {
        [CONSTRUCT_SPAWN] = "cilk_sync that waits for the spawn",
        [CONSTRUCT_CILK_FOR] = "cilk_for",
        [CONSTRUCT_THREAD] = "join of the thread that uses it",
        [CONSTRUCT_TASK] = "taskwait for the task that uses it",
    };
    const Race *race = found->race;
    const char *end = ends[race->construct.kind];
    if (race->earlier.atomic && race->earlier.verb == VERB_WRITE)
        return "If this is a count of references, drop each with memory_order_acq_rel, so that "
               "every use precedes the free. Otherwise free the block only after its users end.";
    return arena_format(
        found->arena,
        "Free or resize the block only when nothing else can be using it: move the "
        "call at %s to after the %s.",
        line_of(found, race->later.verb == VERB_FREE ? &race->later : &race->earlier),
        end ? end : "parallel construct");
}

static const char *fix_claim(const Case *found) {
    ConstructKind kind = found->race->construct.kind;
    return arena_format(found->arena,
                        "Each side tests '%s' and then sets it, so both can pass the test. Do the "
                        "two in one step, with a compare-and-swap or %s; or give each element one "
                        "owner.",
                        found->race->earlier.expression.text,
                        kind >= CONSTRUCT_TEAM ? "in a critical section" : "under a lock");
}

static const char *fix_with_reducer(const Case *found) {
    edit_make_atomic(found);
    if (found->reduction || !found->race->earlier.expression.text)
        return arena_format(found->arena,
                            "Parallel strands update %s. Make it a reducer (cilk_reducer), so that "
                            "each has its own view, or update it atomically or under a lock.",
                            found->subject);
    return arena_format(found->arena,
                        "Parallel strands update %s and depend on its value. Do so atomically, as "
                        "with atomic_fetch_add, or under a lock; or collect the results in a "
                        "reducer.",
                        found->subject);
}

static const char *fix_cilk_for(const Case *found) {
    switch (found->pattern) {
    case PATTERN_ACCUMULATE:
        return fix_with_reducer(found);
    case PATTERN_HISTOGRAM:
        return "Different iterations update the same element. Give each element to one iteration, "
               "update it atomically, or collect the updates in a reducer.";
    case PATTERN_SCRATCH:
        return arena_format(found->arena,
                            "Each iteration sets %s and then uses it, but they all share it. "
                            "Declare it inside the loop's body, so that each has its own.",
                            found->subject);
    case PATTERN_OVERWRITE:
        return arena_format(found->arena,
                            "Different iterations write %s%s. If it is scratch space, declare it "
                            "inside the loop's body; if it is a result, give each iteration its "
                            "own element, or use a reducer.",
                            found->race->subject.variable.in_array ? "the same part of " : "",
                            found->subject);
    default:
        return arena_format(found->arena,
                            "%s Write the new values to separate memory, or make this loop a plain "
                            "for.",
                            case_dependence(found));
    }
}

static const char *fix_spawn(const Case *found) {
    const Race *race = found->race;
    bool is_cilk5 = strcmp(race->construct.name, "spawn") == 0;
    const char *sync = is_cilk5 ? "sync" : "cilk_sync";
    const char *spawn = case_line(found, race->construct.place);
    if (found->pattern == PATTERN_ACCUMULATE)
        return is_cilk5 ? arena_format(found->arena,
                                       "Parallel procedures update %s. Return each one's part and "
                                       "add it in an inlet, or update it under a Cilk_lock.",
                                       found->subject)
                        : fix_with_reducer(found);
    if (!race->progress.file || same_line(race->progress, race->construct.place))
        return arena_format(found->arena,
                            "Calls spawned at %s share %s. Give each its own copy or its own part, "
                            "or wait for one with %s before going on.",
                            spawn, found->subject, sync);
    if (race->races_itself)
        return arena_format(found->arena,
                            "Give the call spawned at %s its own copy or its own part of %s, or "
                            "wait for it: add a %s before %s.",
                            spawn, found->subject, sync, case_line(found, race->progress));
    edit_add_statement(found, is_cilk5 ? "sync;" : "cilk_sync;", race->progress);
    return arena_format(found->arena, "Add a %s before %s, to wait for the spawn at %s.", sync,
                        case_line(found, race->progress), spawn);
}

// Where the thread that started `child` was in the function that did so, at its own access.
static Place progress_of_parent(const Access *parent, const Access *child) {
    LIST_EACH (call, &parent->trail) {
        if (call->starts_thread)
            break;
        if (child->fork.place.file && strcmp(call->function, child->fork.function) == 0)
            return call->place;
    }
    return (Place){0};
}

static const char *fix_parent(const Case *found, const Access *parent, const Access *child) {
    Place progress = progress_of_parent(parent, child);
    const char *fork = case_line(found, child->fork.place);
    if (parent->verb == VERB_READ)
        return arena_format(
            found->arena,
            "The thread may not have written it yet. Join the thread before %s; or, "
            "if both must run on, make it _Atomic or guard it with a mutex.",
            case_line(found, progress));
    if (found->race->subject.variable.function && progress.line <= child->fork.place.line)
        return arena_format(
            found->arena,
            "The thread is given the address of %s, which then changes. At %s, give "
            "each thread its own copy, such as an element of an array.",
            found->subject, fork);
    return arena_format(
        found->arena,
        "Write it before the thread starts at %s, or after it is joined. If it is a "
        "signal to the running thread, make it _Atomic, or guard it with a mutex.",
        fork);
}

static const char *fix_threads(const Case *found) {
    const Access *a = &found->race->earlier, *b = &found->race->later;
    if (found->pattern == PATTERN_ACCUMULATE)
        edit_make_atomic(found);
    if (found->pattern == PATTERN_ACCUMULATE || found->pattern == PATTERN_HISTOGRAM)
        return arena_format(found->arena,
                            "Several threads update %s. Hold one mutex around each update, or make "
                            "it _Atomic%s.",
                            found->subject,
                            found->reduction ? ". It is quicker to give each thread its own total, "
                                               "and combine them after the joins"
                                             : "");
    if (found->pattern == PATTERN_SCRATCH)
        return arena_format(
            found->arena,
            "Each thread sets %s and then uses it, but they all share it. Make it a "
            "local variable of the thread's function, or _Thread_local.",
            found->subject);
    if (!found->race->races_itself && progress_of_parent(a, b).file)
        return fix_parent(found, a, b);
    if (!found->race->races_itself && progress_of_parent(b, a).file)
        return fix_parent(found, b, a);
    return arena_format(
        found->arena,
        "Hold one mutex around every access to %s, or give each thread its own part. "
        "If one access must come first, order them with a join, a condition "
        "variable or a barrier.",
        found->subject);
}

// A clause takes a whole variable, and only one that the line itself names.
static const char *clause_variable(const Race *race) {
    const Expression *seen =
        race->earlier.expression.text ? &race->earlier.expression : &race->later.expression;
    return seen->text && !strpbrk(seen->text, "*.>") ? seen->root : NULL;
}

static const char *find_fix(const Race *race, Sources *sources, Finding *finding) {
    if (race->subject.naming == NAMING_LIBC)
        return "The C library keeps one such state for all threads. Give each its own, with "
               "strtok_r, localtime_r, gmtime_r or erand48.";
    if (race->subject.variable.is_bit_field && !same_expression(&race->earlier, &race->later))
        return "Neighbouring bit-fields share their memory, so a write to one races with any use "
               "of the rest. Make them whole members, or guard them all with one lock.";
    Case found = {race, sources, sources->arena, finding, .variable = clause_variable(race)};
    const char *text = race->earlier.expression.text;
    found.subject = race->subject.naming == NAMING_BLOCK && text
                        ? arena_format(found.arena, "'%s'", text)
                        : subject_phrase(&race->subject, found.arena);
    found.pattern = recognize(&found);
    const char *fix = container_fix(race, found.arena);
    if (!fix)
        fix = found.pattern == PATTERN_FREE ? fix_free(&found) : fix_protection(&found);
    if (fix)
        return fix;
    if (found.pattern == PATTERN_CLAIM)
        return fix_claim(&found);
    switch (race->construct.kind) {
    case CONSTRUCT_SPAWN:
        return fix_spawn(&found);
    case CONSTRUCT_CILK_FOR:
        return fix_cilk_for(&found);
    case CONSTRUCT_THREAD:
        return fix_threads(&found);
    default:
        return fix_openmp(&found);
    }
}

const char *race_fix(const Race *race, Sources *sources, Finding *finding) {
    return reword_for_cxx(race, find_fix(race, sources, finding), sources->arena);
}
