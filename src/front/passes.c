// A pass lasts until the next begins or the loop is left, by whatever way:
//
//     { int loop __attribute__((cleanup(leave))) = enter(); for (...) { pass(); BODY } }
#include "front/passes.h"

#include "base/strings.h"
#include "front/openmp/walk.h"
#include "front/outline.h"
#include "trace/rules.h"

enum {
    OMP_SHARES_ITERATIONS = OMP_FOR | OMP_LOOP | OMP_SIMD | OMP_DISTRIBUTE | OMP_TASKLOOP
};

static const Node *body_of(const Node *loop) {
    return loop->kind == NODE_DO ? loop->child : loop->last_child;
}

static bool is_parallel(const Node *loop) {
    return loop->kind == NODE_CILK_FOR || directive_find(loop->first, OMP_SHARES_ITERATIONS).words;
}

// The nearest, or NULL.
static const Construct *find_serial_loop_around(const Outline *outline, const Construct *loop) {
    for (const Construct *outer = loop; outer-- > outline->items;)
        if (outer->kind == CONSTRUCT_LOOP && !is_parallel(outer->node) &&
            node_contains(outer->node, loop->node))
            return outer;
    return NULL;
}

static void refuse(const Unit *unit, const Outline *outline, const Construct *loop,
                   Diagnostics *diagnostics) {
    const Construct *outer = find_serial_loop_around(outline, loop);
    diagnostics_add(diagnostics, LEVEL_ERROR, token_place(&unit->tokens, loop->token),
                    "%s is a parallel loop, so it has no passes to make a window of; choose the "
                    "serial loop around it",
                    loop->name);
    if (outer)
        diagnostics_add(diagnostics, LEVEL_NOTE, token_place(&unit->tokens, outer->token),
                        "that is %s", outer->name);
}

// Each thread of an `omp parallel` must enter the loop, and a hint such as `GCC unroll` must stay
// next to it.
static const Pragma *first_hint(const Token *first) {
    const Pragma *hint = first->pragmas;
    for (const Pragma *pragma = hint; pragma; pragma = pragma->next)
        if (string_starts(pragma->text, "#pragma omp "))
            hint = pragma->next;
    return hint;
}

static void mark_loop(Marker *marker, const Node *loop) {
    const Node *body = body_of(loop);
    marker_add_before(marker, loop->first, first_hint(loop->first),
                      "{ extern int __heddle_on_window_enter(void);"
                      " extern void __heddle_on_window_pass(void), __heddle_on_window_leave(int *);"
                      " int __heddle_window __attribute__((__cleanup__(__heddle_on_window_leave)))"
                      " = __heddle_on_window_enter(); ");
    marker_add_before(marker, body->first, body->first->pragmas, "{ __heddle_on_window_pass(); ");
    marker_copy_through(marker, body->last);
    text_add(marker->output, " }");
    marker_copy_through(marker, loop->last);
    text_add(marker->output, " }");
}

static bool is_named(const Construct *construct, const char *window) {
    const Token *token = construct->token;
    return construct->kind == CONSTRUCT_LOOP &&
           sensor_matches(window, (SensorName){construct->name, token->file->name, token->line});
}

PassesStatus passes_mark(const char *text, size_t length, Dialect dialect, const char *window,
                         Text *marked, Diagnostics *diagnostics) {
    static const Marks marks = {.keeps_calls = true};
    Unit unit;
    unit_parse(&unit, text, length, dialect);
    Outline outline = outline_of(&unit);
    Marker marker = {marked, text, unit.tokens.list.items + 1, NULL, &marks};
    PassesStatus status = PASSES_ABSENT;
    LIST_EACH (loop, &outline) {
        // Of nested loops on one line, the outermost is meant.
        if (!is_named(loop, window) || loop->node->first->text < marker.copied)
            continue;
        if (is_parallel(loop->node)) {
            refuse(&unit, &outline, loop, diagnostics);
            status = PASSES_REFUSED;
            break;
        }
        mark_loop(&marker, loop->node);
        status = PASSES_MARKED;
    }
    if (status == PASSES_MARKED)
        marker_copy_to(&marker, text + length);
    LIST_FREE(&outline);
    unit_free(&unit);
    return status;
}
