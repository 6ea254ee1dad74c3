#include "front/outline.h"

#include "base/strings.h"
#include "front/openmp/directive.h"

#include <string.h>

typedef struct {
    Unit *unit;
    Outline outline;
    const char *function;
} Walk;

// Where a node stands.
typedef struct {
    const char *loop; // the number of the one around it, with a dot; or ""
    unsigned *loops;  // so far, within that one
    unsigned bound;   // how many more loops belong to a directive on an outer one
    bool is_fixed;    // its expressions must keep their form
} Context;

static void walk_node(Walk *walk, Node *node, Context context);

static bool has_kind(const Node *node, NodeKind kind, NodeKind unless_within) {
    FOR_CHILDREN (child, node)
        if (child->kind == kind ||
            (child->kind != unless_within && has_kind(child, kind, unless_within)))
            return true;
    return false;
}

static bool jumps_into(const Node *from, const Node *loop) {
    if (from == loop)
        return false;
    if (from->kind == NODE_LABEL_ADDRESS ||
        (from->kind == NODE_GOTO &&
         (!from->symbol || !from->symbol->node || node_contains(loop, from->symbol->node))))
        return true;
    FOR_CHILDREN (child, from)
        if (jumps_into(child, loop))
            return true;
    return false;
}

// No jump may enter the scope of a variable that has a clean-up.
static bool can_be_entered_sideways(const Node *loop) {
    const Node *function = loop;
    while (function->kind != NODE_FUNCTION)
        function = function->parent;
    return has_kind(loop, NODE_CASE, NODE_SWITCH) ||
           (has_kind(loop, NODE_LABEL, NODE_UNIT) && jumps_into(function, loop));
}

static void add(Walk *walk, ConstructKind kind, const char *name, const Token *token,
                const Node *node) {
    LIST_ADD(&walk->outline, (Construct){kind, name, token, node});
}

// How many loops, from this one inwards, a directive takes as they are written.
static unsigned loops_bound_by(const Node *loop) {
    unsigned count = 0;
    for (const Pragma *pragma = loop->first->pragmas; pragma; pragma = pragma->next) {
        Directive directive = directive_read(pragma);
        if (directive.words & (OMP_FOR | OMP_LOOP | OMP_SIMD | OMP_DISTRIBUTE | OMP_TASKLOOP))
            count = directive_depth(&directive);
        if (directive.words & (OMP_TRANSFORM | OMP_SIMD | OMP_TARGET | OMP_TEAMS | OMP_LOOP) ||
            (directive.words && !count))
            return UINT32_MAX;
    }
    return count;
}

static void walk_loop(Walk *walk, Node *loop, Context context) {
    Arena *arena = &walk->unit->arena;
    const char *number = arena_format(arena, "%s%u", context.loop, ++*context.loops);
    if (!context.bound && !can_be_entered_sideways(loop) &&
        !directive_find(loop->first, OMP_SECTION | OMP_SCAN).words)
        add(walk, CONSTRUCT_LOOP, arena_format(arena, "%s/loop%s", walk->function, number),
            loop->op ? loop->op : loop->first, loop);
    unsigned bound = context.bound ? context.bound : loops_bound_by(loop), inner = 0;
    Context within = {arena_format(arena, "%s.", number), &inner, bound - (bound > 0),
                      context.is_fixed};
    FOR_CHILDREN (child, loop) {
        bool is_in_header = child != (loop->kind == NODE_DO ? loop->child : loop->last_child);
        within.is_fixed = context.is_fixed || bound == UINT32_MAX ||
                          (is_in_header && (bound || loop->kind == NODE_CILK_FOR));
        walk_node(walk, child, within);
    }
}

// These depend on the scope or the form of the call, or are no calls at all.
static bool must_stay_as_written(Node *call) {
    const char *callee = node_callee_name(call);
    if (string_starts(callee, "__") || string_starts(callee, "heddle_region_") ||
        string_is_among(callee, strlen(callee), "_setjmp setjmp sigsetjmp alloca vfork getcontext"))
        return true;
    const Node *parent = node_outer(call)->parent;
    return !*callee || call->first->file->is_system || parent->kind == NODE_SPAWN ||
           parent->kind == NODE_MEMBER || has_kind(call, NODE_COMPOUND_LITERAL, NODE_UNIT) ||
           has_kind(call, NODE_SPAWN, NODE_UNIT);
}

static bool fixes_expressions(const Node *node) {
    bool is_static = node->kind == NODE_DECLARATOR && node->symbol && node->symbol->storage;
    return is_static || node->kind == NODE_UNEVALUATED || node->kind == NODE_SIZEOF ||
           node->kind == NODE_CASE || node->kind == NODE_SPAWN ||
           node->kind == NODE_SPAWN_STATEMENT || node->kind == NODE_PARAMETERS ||
           node->kind == NODE_MEMBERS ||
           (node->kind != NODE_EMPTY && directive_find(node->first, OMP_ATOMIC | OMP_TARGET).words);
}

static void walk_node(Walk *walk, Node *node, Context context) {
    if (node_is_loop(node))
        return walk_loop(walk, node, context);
    context.is_fixed |= fixes_expressions(node);
    if (node->kind == NODE_CALL && !context.is_fixed && !must_stay_as_written(node))
        add(walk, CONSTRUCT_CALL,
            arena_format(&walk->unit->arena, "%s/call:%s", walk->function, node_callee_name(node)),
            node->first, node);
    FOR_CHILDREN (child, node)
        walk_node(walk, child, context);
}

Outline outline_of(Unit *unit) {
    Walk walk = {.unit = unit};
    FOR_CHILDREN (node, unit->root) {
        const Node *declarator = node_find_child(node, NODE_DECLARATOR);
        if (node->kind != NODE_FUNCTION || !declarator->symbol || node->last->file->is_system)
            continue;
        walk.function = declarator->symbol->name->text;
        if (node_has_token(function_specifiers(node), "naked"))
            continue;
        add(&walk, CONSTRUCT_FUNCTION, walk.function, declarator->first, node->last_child);
        walk_node(&walk, node->last_child, (Context){"", .loops = &(unsigned){0}});
    }
    return walk.outline;
}
