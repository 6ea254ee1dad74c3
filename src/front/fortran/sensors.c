// Puts sensors around `do` loops. Fortran has no clean-ups, so each jump out of a loop closes its
// sensor first, and a loop with a jump that cannot do so has none.
#include "front/fortran/code.h"
#include "front/fortran/directive.h"
#include "front/fortran/marker.h"

#include "trace/format.h"
#include "trace/rules.h"

#include <ctype.h>

enum {
    // Their code must stay as it is written.
    CLOSED = OMP_SIMD | OMP_LOOP | OMP_TARGET | OMP_TEAMS | OMP_WORKSHARE | OMP_TRANSFORM,
    SENSOR_PADDING = 8, // for its number
};

typedef struct {
    const Statement *loop;
    const char *name;
    unsigned inner_loops;
    const char *sensor; // NULL if it has none
} OpenLoop;

typedef struct {
    FortranMarker *marker;
    const char *rules;
    Text *listing;
    Text outline;
    LIST(OpenLoop) open;
    unsigned outer_loops;          // of the procedure, so far
    const Statement *closed_until; // no loop up to this may have a sensor
} Sensing;

static bool has_label(const Statement *loop, const char *number) {
    unsigned long label = strtoul(number, NULL, 10);
    for (const Statement *at = loop + 1; at <= loop->end; at++)
        if (at->label == label)
            return true;
    return false;
}

// Whether a construct of this name lies within the loop, or is the loop.
static bool has_construct(const Statement *loop, const char *name) {
    for (const Statement *at = loop; at <= loop->end; at++)
        if (code_after(code_after(at->code, name), ":"))
            return true;
    return false;
}

// A `return`, a plain `goto`, or an `exit` or `cycle` of something outside.
static bool leaves(const Statement *statement, const Statement *loop) {
    const char *code = code_action(statement->code);
    if (statement->is_directive || code_assignment(code) || *code_find(code, ":"))
        return false;
    const char *label = code_after(code, "goto");
    const char *name = code_after(code, "exit") ?: code_after(code, "cycle");
    return code_after(code, "return") ||
           (label && isdigit((unsigned char)*label) && !has_label(loop, label)) ||
           (name && *name && !has_construct(loop, name));
}

// In a list such as "10,20,30".
static bool names_outer_label(const char *list, const Statement *loop) {
    for (; isdigit((unsigned char)*list); list += *list == ',') {
        if (!has_label(loop, list))
            return true;
        list += strspn(list, "0123456789");
    }
    return false;
}

// By a computed `goto`, an arithmetic `if`, an alternate return, or input and output.
static bool may_leave_unseen(const Statement *statement, const Statement *loop) {
    static const char *const signs[] = {"goto(", ",err=", ",end=", ",eor=", ",*", "(*"};
    const char *code = code_action(statement->code);
    if (statement->is_directive || code_assignment(code))
        return false;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        for (const char *at = code; (at = strstr(at, signs[i])); at++)
            if (names_outer_label(at + strlen(signs[i]), loop))
                return true;
    return names_outer_label(code, loop);
}

static bool can_be_sensed(const Statement *loop) {
    if (loop->loop && loop->loop->end == loop->end)
        return false;
    for (const Statement *at = loop + 1; at <= loop->end; at++)
        if (may_leave_unseen(at, loop) || (at->loop && at->loop->end == at && leaves(at, loop)))
            return false;
    return true;
}

static void add_close(Text *statements, const char *sensor) {
    fortran_add_call(statements, (MarkCall){"__heddle_sensor_close", .record = sensor});
}

// A loop's directive must stay next to it, so the sensor goes around the construct. An inner
// loop's is added later, and never at the same statement.
static const char *add_sensor(Sensing *sensing, const Statement *loop, const char *name) {
    FortranMarker *marker = sensing->marker;
    const FortranLine *line = statement_line(marker->file, loop);
    const Statement *whole = statement_before(marker->file, loop);
    if (!whole || !(whole->words & OMP_LOOPS) || !whole->end)
        whole = loop;
    const char *sensor =
        fortran_add_record(marker, ".data", (const char *const[]){"1", name, line->file},
                           line->number, KIND_LOOP, SENSOR_PADDING);
    fortran_add_call(&fortran_changes(marker, whole)->before,
                     (MarkCall){"__heddle_sensor_open", .record = sensor});
    add_close(&fortran_changes(marker, whole->end)->after, sensor);
    return sensor;
}

static void enter_loop(Sensing *sensing, const Statement *loop) {
    FortranFile *file = sensing->marker->file;
    OpenLoop *outer = sensing->open.count ? &sensing->open.items[sensing->open.count - 1] : NULL;
    const char *name =
        outer ? arena_format(&file->arena, "%s.%u", outer->name, ++outer->inner_loops)
              : arena_format(&file->arena, "%s/loop%u", loop->procedure, ++sensing->outer_loops);
    const FortranLine *line = statement_line(file, loop);
    const char *sensor = NULL;
    if (loop > sensing->closed_until && can_be_sensed(loop)) {
        text_print(sensing->listing, "%s\t%u\t%u\t%s\n", name, line->number,
                   file->lines.items[loop->end->last].number, line->file);
        text_print(&sensing->outline, "loop\t%u\t%s\t%s\n", line->number, name, line->file);
        if (sensor_rule(sensing->rules, (SensorName){name, line->file, line->number}) == '+')
            sensor = add_sensor(sensing, loop, name);
    }
    LIST_ADD(&sensing->open, (OpenLoop){loop, name, 0, sensor});
}

static void close_at_jump(Sensing *sensing, const Statement *jump) {
    Text closes = {0};
    for (size_t i = sensing->open.count; i-- > 0;) {
        const OpenLoop *open = &sensing->open.items[i];
        if (open->sensor && leaves(jump, open->loop))
            add_close(&closes, open->sensor);
    }
    Changes *changes = fortran_changes(sensing->marker, jump);
    if (closes.length && code_action(jump->code) == jump->code) {
        text_add(&changes->before, closes.bytes);
    } else if (closes.length) {
        // The action has no brackets, but for the rare `return (k)`.
        const char *action = strrchr(jump->text, ')') + 1;
        changes->replacement =
            arena_format(&sensing->marker->file->arena, "%.*s then\n%s%s\nend if",
                         (int)(action - jump->text), jump->text, closes.bytes, action);
    }
    text_free(&closes);
}

// The loops that a directive takes as they are written, after its first.
static const Statement *last_bound_by(const Statement *directive) {
    if (!directive->end || (directive->words & OMP_DATA))
        return directive;
    unsigned depth = fortran_loop_depth(directive);
    if ((directive->words & CLOSED) || !depth || fortran_holds(directive, OMP_SCAN) ||
        code_after(fortran_clause(directive, "ordered"), "("))
        return directive->end;
    return directive + depth < directive->end && depth > 1 ? directive + depth : directive;
}

static void close_until(Sensing *sensing, const Statement *last) {
    if (last > sensing->closed_until)
        sensing->closed_until = last;
}

static void visit(Sensing *sensing, const Statement *statement, const Statement *above) {
    if (above->procedure != statement->procedure)
        sensing->outer_loops = 0;
    while (sensing->open.count &&
           sensing->open.items[sensing->open.count - 1].loop->end < statement)
        sensing->open.count--;
    bool is_own_directive = (above->words & OMP_LOOPS) && !(above->words & OMP_END);
    if (above->is_directive && !is_own_directive)
        close_until(sensing, last_bound_by(above));
    if (statement->control && statement->end)
        enter_loop(sensing, statement);
    else
        close_at_jump(sensing, statement);
    if (is_own_directive)
        close_until(sensing, last_bound_by(above));
}

void fortran_add_sensors(FortranMarker *marker, const char *rules, Text *listing) {
    const Statement *first = marker->file->statements.items;
    Sensing sensing = {marker, rules, listing, .closed_until = first};
    for (size_t i = 1; i < marker->file->statements.count; i++)
        visit(&sensing, first + i, first + i - 1);
    text_add(marker->assembly, "\t.section " OUTLINE_SECTION ",\"\",%progbits\n");
    fortran_add_bytes(marker->assembly, text_string(&sensing.outline));
    text_free(&sensing.outline);
    LIST_FREE(&sensing.open);
}
