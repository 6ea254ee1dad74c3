// The finding for a deadlock: where each thread waits, what it holds, and a fix.
#include "tools/race/report.h"

#include "tools/json.h"
#include "tools/race/outline.h"

#include <string.h>

enum {
    WAITS_SHOWN = 6
};

static const struct {
    const char *name, *phrase, *fix;
} kinds[] = {
    [WAITS_FOR_LOCK] =
        {"lock", "the lock",
         "The lock's holder never releases it. Unlock it on every path, early returns "
         "included."},
    [WAITS_FOR_JOIN] = {"join", "another thread to end",
                        "Threads wait for each other to end. Let only one of them do the joins."},
    [WAITS_FOR_CONDITION] =
        {"condition", "the condition variable",
         "No thread is left to signal it, and a signal that came before the wait "
         "is lost. Wait in a loop that tests the condition under the mutex, and "
         "signal after each change; broadcast if several threads wait."},
    [WAITS_FOR_BARRIER] = {"barrier", "the barrier",
                           "Too few threads reach the barrier. Make each thread reach it equally "
                           "often, and check the count that it was made with."},
    [WAITS_FOR_SEMAPHORE] = {"semaphore", "the semaphore",
                             "No thread is left to post it. Check its first value, and that each "
                             "wait has a post."},
    [WAITS_FOR_ONCE] = {"once", "the end of the one-time call",
                        "Do not let the routine call itself, or wait for a thread that calls it."},
};

typedef struct {
    Result *result;
    Sources *sources;
    const Deadlock *deadlock;
} Report;

static const char *plain_name(const Subject *object) {
    const Variable *variable = &object->variable;
    if (!object->address || object->naming == NAMING_UNKNOWN || !variable->declared.file)
        return NULL;
    return variable->element ? variable->element : variable->name;
}

// Counts from 1 among the different objects that are waited for and have the same name; 0 if it is
// the only one.
static unsigned namesake_number(const Deadlock *deadlock, const Subject *object) {
    unsigned before = 0, others = 0;
    bool seen = false;
    LIST_EACH (wait, &deadlock->waits) {
        const char *name = plain_name(&wait->wanted);
        seen |= wait->wanted.address == object->address;
        if (wait->wanted.address != object->address && name &&
            strcmp(name, plain_name(object)) == 0) {
            others++;
            before += !seen;
        }
    }
    return others ? before + 1 : 0;
}

// `trail` leads to where the object is used.
static const char *phrase_of(const Report *report, WaitsFor kind, const Subject *object,
                             const Calls *trail) {
    Arena *arena = &report->result->arena;
    const char *name = plain_name(object);
    if (!name) {
        Directive directive = directive_at(report->sources, trail_head(trail).place);
        return directive_has(directive, "critical") ? "a critical section" : kinds[kind].phrase;
    }
    if (object->naming == NAMING_C)
        return arena_format(arena, "%s '%s'", kinds[kind].phrase, name);
    unsigned number = namesake_number(report->deadlock, object);
    return number && kind == WAITS_FOR_LOCK
               ? arena_format(arena, "lock %u, in %s", number, name)
               : arena_format(arena, "%s in %s", kinds[kind].phrase, name);
}

static const char *held_phrase(const Report *report, const Wait *wait) {
    return phrase_of(report, WAITS_FOR_LOCK, &wait->held, &wait->taken);
}

static const char *describe(const Report *report, const Wait *wait) {
    return arena_format(&report->result->arena, "%s here in %s for %s",
                        report->deadlock->happened ? "waits" : "can wait",
                        trail_head(&wait->trail).function,
                        phrase_of(report, wait->kind, &wait->wanted, &wait->trail));
}

static const Wait *holder_of(const Deadlock *deadlock, const Wait *waiter) {
    LIST_EACH (wait, &deadlock->waits)
        if (waiter->kind == WAITS_FOR_LOCK && wait->held.address == waiter->wanted.address)
            return wait;
    return NULL;
}

static const char *fix_order(const Report *report, const Wait *wait, const Wait *holder) {
    Arena *arena = &report->result->arena;
    const char *luck =
        report->deadlock->happened
            ? ""
            : "This run got through, but under another schedule each waits for ever. ";
    if (same_line(trail_head(&wait->trail).place, trail_head(&holder->trail).place))
        return arena_format(arena,
                            "%sThe same code takes the locks in whichever order it is given them. "
                            "Put them in a fixed order first, such as by index or address.",
                            luck);
    return arena_format(
        arena, "%sTake the locks in one order everywhere: %s before %s, as at %s.", luck,
        held_phrase(report, wait), phrase_of(report, wait->kind, &wait->wanted, &wait->trail),
        place_mention(trail_head(&wait->trail).place, trail_head(&wait->trail).place, arena));
}

static const char *find_fix(const Report *report, const Wait *wait) {
    const Wait *holder = holder_of(report->deadlock, wait);
    Arena *arena = &report->result->arena;
    if (!holder)
        return kinds[wait->kind].fix;
    if (holder == wait)
        return "The thread already holds this lock. Unlock it first, leave the locking to the "
               "caller, or make the mutex recursive.";
    if (holder->kind == WAITS_FOR_LOCK)
        return holder_of(report->deadlock, holder) ? fix_order(report, wait, holder)
                                                   : kinds[WAITS_FOR_LOCK].fix;
    return arena_format(
        arena, "Release %s before the wait at %s, which cannot end while it is held.",
        held_phrase(report, holder),
        place_mention(trail_head(&holder->trail).place, trail_head(&wait->trail).place, arena));
}

// A join is seldom the cause, and a thread that holds nothing is often just a bystander.
static const Wait *most_telling(const Deadlock *deadlock) {
    const Wait *best = deadlock->waits.items;
    int best_points = -1;
    LIST_EACH (wait, &deadlock->waits) {
        int points = (wait->kind != WAITS_FOR_JOIN) + (wait->kind == WAITS_FOR_LOCK) * 2 +
                     (wait->kind == WAITS_FOR_LOCK && wait->held.address);
        best = points > best_points ? wait : best;
        best_points = points > best_points ? points : best_points;
    }
    return best;
}

static void add_details(const Report *report, Finding *finding, const Wait *wait) {
    trail_show_callers(report->result, finding, &wait->trail, 0);
    if (!wait->held.address)
        return;
    Call taken = trail_head(&wait->taken);
    result_add_related(report->result, finding, taken.place, "while it holds %s, taken here in %s",
                       held_phrase(report, wait), taken.function);
    if (strcmp(taken.function, trail_head(&wait->trail).function) != 0 ||
        same_line(taken.place, trail_head(&wait->trail).place))
        trail_show_callers(report->result, finding, &wait->taken, 0);
}

static Finding *add_finding(const Report *report) {
    Result *result = report->result;
    const Wait *first = most_telling(report->deadlock);
    Finding *finding = result_add_finding(
        result, LEVEL_ERROR, trail_head(&first->trail).place, "%sdeadlock: a thread %s",
        report->deadlock->happened ? "" : "possible ", describe(report, first));
    add_details(report, finding, first);
    size_t shown = 1;
    LIST_EACH (wait, &report->deadlock->waits) {
        if (wait == first || shown++ >= WAITS_SHOWN)
            continue;
        Related *note = result_add_related(result, finding, trail_head(&wait->trail).place,
                                           "and another %s", describe(report, wait));
        note->minor = !wait->held.address && same_line(note->place, finding->place);
        note->marked = !same_line(note->place, finding->place);
        if (!note->minor)
            add_details(report, finding, wait);
    }
    if (shown > WAITS_SHOWN)
        result_add_related(result, finding, (Place){0}, "and %zu more, which --json lists",
                           shown - WAITS_SHOWN)
            ->minor = true;
    finding->fix = find_fix(report, first);
    finding->rule = "deadlock";
    suppression_offer(finding, report->sources);
    return finding;
}

static json_t *use_json(const Subject *object, const Calls *trail) {
    json_t *use = trail_json(trail);
    json_object_set_new(use, "variable", json_text(plain_name(object)));
    return use;
}

json_t *deadlock_report(Result *result, const Deadlock *deadlock, Sources *sources) {
    const Finding *finding = add_finding(&(Report){result, sources, deadlock});
    json_t *waits = json_array();
    LIST_EACH (wait, &deadlock->waits) {
        json_t *object = use_json(&wait->wanted, &wait->trail);
        json_object_set_new(object, "kind", json_string(kinds[wait->kind].name));
        json_object_set_new(object, "holds",
                            wait->held.address ? use_json(&wait->held, &wait->taken) : json_null());
        json_array_append_new(waits, object);
    }
    json_t *object = json_set_place(json_object(), finding->place);
    json_object_update_new(object, json_pack("{sb so so}", "happened", deadlock->happened, "waits",
                                             waits, "fix", json_text(finding->fix)));
    return object;
}
