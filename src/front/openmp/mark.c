// Walks the statements, and wraps each construct and each of its pieces in a block with marks:
//
//     { site; __heddle_omp_reach(&site);
//     #pragma omp for nowait
//     for (...) { site; __heddle_omp_piece(&site, number); BODY }
//     __heddle_omp_pieces_end(); }
#include "front/openmp/mark.h"

#include "front/openmp/atomic.h"
#include "front/openmp/counter.h"
#include "front/openmp/inexact.h"
#include "front/openmp/variables.h"
#include "front/openmp/walk.h"

#include <string.h>

enum {
    SHARED_LOOP = OMP_FOR | OMP_LOOP | OMP_DISTRIBUTE,
    WORKSHARING = SHARED_LOOP | OMP_SECTIONS | OMP_SINGLE,
    HAS_SITE = WORKSHARING | OMP_PARALLEL | OMP_SIMD | OMP_TASK | OMP_TASKLOOP | OMP_TEAMS,
};

static void mark_from(Marker *marker, Node *node, const Pragma *pragma);

static void add(Marker *marker, const char *text) {
    text_add(marker->output, text);
}

static bool has_directive(const Node *node, unsigned words) {
    for (const Token *token = node->first; token <= node->last; token++)
        if (token->pragmas && directive_find(token, words).words)
            return true;
    return false;
}

// The statement that is one iteration. NULL if the host needs the loops as they are written.
static Node *iteration_of(const Directive *directive, Node *loop) {
    if (directive_clause(directive, "ordered").length || has_directive(loop, OMP_SCAN))
        return NULL;
    Node *body = NULL;
    for (unsigned depth = directive_depth(directive); depth > 0; depth--, loop = body) {
        while (loop && loop->kind == NODE_BLOCK)
            loop = loop->child == loop->last_child ? loop->child : node_find_child(loop, NODE_FOR);
        if (!loop || loop->kind != NODE_FOR || directive_find(loop->first, OMP_TRANSFORM).words)
            return NULL;
        body = loop->last_child;
    }
    return body;
}

// `loop` is NULL for a piece that is no iteration of a single loop.
static void open_piece(Marker *marker, const Directive *directive, Node *loop) {
    add(marker, " {");
    marker_add_site(marker, directive, false);
    add(marker, " __heddle_omp_piece(&__heddle_site,");
    if (!loop || !counter_add_iteration(marker, loop))
        add(marker, " -1");
    add(marker, ");");
}

static void close_piece(Marker *marker) {
    add(marker, " }");
}

static void mark_body(Marker *marker, Node *body) {
    walk_node(marker, body);
    marker_copy_through(marker, body->last);
    close_piece(marker);
}

static void hand_schedule_to_runtime(Marker *marker, const Directive *directive) {
    const Pragma *pragma = directive->pragma;
    if (!directive_deals_blocks(directive) || marker->copied > pragma->position)
        return;
    marker_copy_to(marker, pragma->position);
    directive_print_without(directive, "schedule", marker->output);
    add(marker, " schedule(monotonic : dynamic, __heddle_omp_blocks)");
    marker->copied += strlen(pragma->text);
}

static void mark_shared_loop(Marker *marker, const Directive *directive, Node *loop) {
    Node *body = iteration_of(directive, loop);
    if (!body) {
        walk_children(marker, loop);
        return;
    }
    if (counter_suits_dynamic(loop))
        hand_schedule_to_runtime(marker, directive);
    marker_copy_through(marker, body->first - 1);
    open_piece(marker, directive, body->parent == loop ? loop : NULL);
    mark_body(marker, body);
}

static void open_simd(Marker *marker, const Directive *directive, const Node *loop) {
    Words length = directive_clause(directive, "safelen");
    text_print(marker->output, " __heddle_omp_simd(&__heddle_site, %.*s, __builtin_dwarf_cfa());",
               length.length ? length.length : 1, length.length ? length.text : "0");
    variables_share_with_lanes(marker, directive, loop);
}

// The iteration of a loop that is nothing but simd; else NULL.
static Node *lane_of(const Directive *directive, Node *loop) {
    bool is_simd = (directive->words & (OMP_SIMD | SHARED_LOOP | OMP_TASKLOOP)) == OMP_SIMD;
    return is_simd && !has_directive(loop, OMP_ORDERED) ? iteration_of(directive, loop) : NULL;
}

static void mark_lane(Marker *marker, Node *body) {
    marker_copy_through(marker, body->first - 1);
    add(marker, " { __heddle_omp_lane();");
    mark_body(marker, body);
}

static void open_section(Marker *marker, const Directive *sections, const Pragma *pragma) {
    (void)pragma;
    open_piece(marker, sections, NULL);
}

static void mark_single(Marker *marker, const Directive *directive, Node *node) {
    marker_open_after(marker, directive->pragma);
    open_piece(marker, directive, NULL);
    marker_close_after(marker, directive->pragma);
    mark_from(marker, node, directive->pragma->next);
    marker_copy_through(marker, node->last);
    close_piece(marker);
}

static void mark_inside(Marker *marker, const Directive *directive, Node *node) {
    Node *lane = lane_of(directive, node);
    if (lane)
        mark_lane(marker, lane);
    else if (directive->words & SHARED_LOOP)
        mark_shared_loop(marker, directive, node);
    else if ((directive->words & OMP_SECTIONS) && node->kind == NODE_BLOCK)
        walk_sections(marker, directive, node);
    else if (directive->words & OMP_SINGLE)
        mark_single(marker, directive, node);
    else
        mark_from(marker, node, directive->pragma->next);
}

// Whether the construct's pieces are parallel with those of the next statement, even on one thread.
// A static loop is promised the same threads as the one before.
static bool overlaps_next(const Directive *directive, const Node *node) {
    if (!directive_clause(directive, "nowait").text || node->parent->kind != NODE_BLOCK ||
        !node->next || !node->next->first->pragmas)
        return false;
    Directive next = directive_read(node->next->first->pragmas);
    return (next.words & (OMP_FOR | OMP_SECTIONS | OMP_SINGLE)) && !(next.words & OMP_PARALLEL) &&
           !directive_is_static_loop(&next);
}

// Marks the construct that `directive` begins from outside `outermost`, which is its own pragma or
// that of a `target` around it.
static void open_construct(Marker *marker, const Directive *directive, Node *node,
                           const Pragma *outermost) {
    marker_open_before(marker, outermost, NULL);
    add(marker, "{");
    marker_add_site(marker, directive, true);
    add(marker, " __heddle_omp_reach(&__heddle_site);");
    inexact_mark_reductions(marker, directive);
    if (directive->words & (OMP_PARALLEL | OMP_TEAMS))
        variables_keep_in_place(marker, directive, node);
    if (lane_of(directive, node))
        open_simd(marker, directive, node);
    marker_close_before(marker, outermost);
}

static void mark_construct(Marker *marker, const Directive *directive, Node *node) {
    open_construct(marker, directive, node, directive->pragma);
    mark_inside(marker, directive, node);
    marker_copy_through(marker, node->last);
    if (lane_of(directive, node))
        add(marker, " __heddle_omp_simd_end();");
    else if ((directive->words & WORKSHARING) && !(directive->words & (OMP_PARALLEL | OMP_TEAMS)) &&
             !overlaps_next(directive, node))
        add(marker, " __heddle_omp_pieces_end();");
    add(marker, " }");
}

// Nothing may stand between `target` and its `teams`.
static void mark_target(Marker *marker, const Directive *target, Node *node) {
    Node *inner = node;
    Directive teams = directive_find(inner->first, OMP_TEAMS);
    while (!teams.words && inner->kind == NODE_BLOCK && inner->child) {
        inner = inner->child;
        teams = directive_find(inner->first, OMP_TEAMS);
    }
    if (!teams.words || (teams.words & OMP_TARGET)) {
        mark_from(marker, node, target->pragma->next);
        return;
    }
    open_construct(marker, &teams, inner, target->pragma);
    mark_inside(marker, &teams, inner);
    marker_copy_through(marker, node->last);
    add(marker, " }");
}

static void mark_atomic(Marker *marker, const Directive *directive, Node *statement) {
    const Node *target = atomic_target(directive, statement);
    marker_open_before(marker, directive->pragma, target ? target->first : NULL);
    add(marker, "{");
    if (directive_clause(directive, "capture").text)
        add(marker, " __heddle_omp_capture();");
    if (target) {
        inexact_mark_atomic(marker, directive, target);
        atomic_add_mark(marker, directive, target);
    }
    marker_close_before(marker, directive->pragma);
    marker_copy_through(marker, statement->last);
    add(marker, " }");
}

// `target data` and the like hold no `teams` of their own, and some have no statement.
static bool is_target_region(const Directive *directive) {
    return directive->words == OMP_TARGET && !directive_clause(directive, "data").text &&
           !directive_clause(directive, "update").text;
}

// Marks a statement, whose pragmas before `pragma` have been dealt with.
static void mark_from(Marker *marker, Node *node, const Pragma *pragma) {
    for (; pragma; pragma = pragma->next) {
        Directive directive = directive_read(pragma);
        if (directive.words & HAS_SITE)
            mark_construct(marker, &directive, node);
        else if (directive.words & OMP_ATOMIC)
            mark_atomic(marker, &directive, node);
        else if (is_target_region(&directive))
            mark_target(marker, &directive, node);
        else
            continue;
        return;
    }
    walk_children(marker, node);
}

static const Marks marks = {mark_from, open_section, close_piece, .keeps_calls = false};

void openmp_mark(const char *text, size_t length, Text *marked) {
    walk_text(&marks, text, length, false, marked);
}

void openmp_mark_cxx(const char *text, size_t length, Text *marked) {
    walk_text(&marks, text, length, true, marked);
}

bool openmp_mark_ignored(Text *text) {
    Unit unit;
    unit_parse(&unit, text_string(text), text->length, DIALECT_CILK);
    Text site = {0};
    LIST_EACH (token, &unit.tokens.list) {
        const Pragma *pragma = directive_find(token, OMP_PARALLEL).pragma;
        if (pragma && !pragma->file->is_system && !site.length)
            text_print(&site,
                       "\nstatic struct __heddle_site __heddle_ignored " MARKER_LISTED
                       " = { %s, \"\", \"parallel\", %u, __heddle_site_omp_ignored };\n",
                       pragma->file->quoted, pragma->line);
    }
    unit_free(&unit);
    bool found = site.length > 0;
    text_add(text, text_string(&site));
    text_free(&site);
    return found;
}

bool openmp_is_mentioned(const char *text) {
    return strstr(text, "pragma omp ") || strstr(text, " omp_get_thread_num") ||
           strstr(text, " omp_get_team_num");
}
