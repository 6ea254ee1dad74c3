// Tidies trails, and puts them into findings and JSON.
#include "tools/trail.h"

#include "tools/json.h"

#include <string.h>

enum {
    CALLERS_SHOWN = 4
};

int place_compare(Place a, Place b) {
    int order = strcmp(a.file ? a.file : "", b.file ? b.file : "");
    return order ? order : COMPARE(a.line, b.line);
}

bool same_line(Place a, Place b) {
    return place_compare(a, b) == 0;
}

const char *place_mention(Place place, Place context, Arena *arena) {
    if (!place.file)
        return "an unknown line";
    return context.file && strcmp(place.file, context.file) == 0
               ? arena_format(arena, "line %u", place.line)
               : arena_format(arena, "%s:%u", place.file, place.line);
}

static bool is_in_system_header(const Call *call) {
    return symbols_is_system_header(call->place.file);
}

// The call of a spawn's helper is the spawn over again, and clang enters an OpenMP construct
// through two functions.
static bool repeats(const Call *callee, const Call *call) {
    return callee->part == PART_SPAWN ||
           (callee->part == PART_OPENMP && same_line(callee->place, call->place));
}

void trail_tidy(Calls *trail) {
    bool has_own = false;
    LIST_EACH (call, trail)
        has_own |= !is_in_system_header(call);
    size_t kept = 0;
    Call callee = {0};
    LIST_EACH (at, trail) {
        Call call = *at;
        if (has_own && is_in_system_header(&call))
            continue;
        if (at > trail->items && is_in_system_header(at - 1))
            call.library = at[-1].function;
        if (!kept || !repeats(&callee, &call))
            trail->items[kept++] = call;
        else if (callee.part == PART_OPENMP)
            trail->items[kept - 1].part = call.part;
        callee = call;
    }
    trail->count = kept;
}

Call trail_head(const Calls *trail) {
    return trail->count ? trail->items[0] : (Call){.function = "code without line information"};
}

size_t trail_find_allocation(const Calls *trail) {
    size_t first = 0;
    while (first + 1 < trail->count && strcasestr(trail->items[first].function, "alloc") &&
           trail->items[first].part == PART_FUNCTION)
        first++;
    return first;
}

// A team's first thread enters a construct straight from the runtime, so its trail goes on with the
// caller of the function that has the construct.
static const char *role_of(const Call *callee, const Call *call) {
    bool opens_construct =
        callee->part == PART_OPENMP && strcmp(callee->function, call->function) == 0;
    return opens_construct            ? "in the OpenMP construct in"
           : call->starts_thread      ? "in a thread started by"
           : call->part == PART_SPAWN ? "spawned by"
           : call->part == PART_LOOP  ? "in the cilk_for in"
                                      : "called from";
}

void trail_show_callers(Result *result, Finding *finding, const Calls *trail, size_t index) {
    for (size_t i = index + 1, shown = 0; i < trail->count && shown < CALLERS_SHOWN; i++) {
        const Call *call = &trail->items[i];
        if (i > index + 1 && same_line(call[-1].place, call->place))
            continue;
        result_add_related(result, finding, call->place, "%s %s", role_of(call - 1, call),
                           call->function)
            ->minor = true;
        shown++;
    }
}

void trail_add_to_suspect(const Calls *trail, Suspect *suspect) {
    LIST_ADD(&suspect->places, trail_head(trail).place);
    if (trail_head(trail).place.file)
        LIST_ADD(&suspect->lines,
                 (FaultyLine){trail_head(trail).place, trail_head(trail).function});
    LIST_EACH (call, trail)
        LIST_ADD(&suspect->functions, call->function);
}

json_t *call_json(Call call) {
    json_t *object = json_set_place(json_object(), call.place);
    json_object_set_new(object, "function", json_text(call.place.file ? call.function : NULL));
    return object;
}

json_t *trail_json(const Calls *trail) {
    json_t *object = call_json(trail_head(trail)), *callers = json_array();
    for (size_t i = 1; i < trail->count; i++)
        json_array_append_new(callers, call_json(trail->items[i]));
    json_object_set_new(object, "callers", callers);
    return object;
}
