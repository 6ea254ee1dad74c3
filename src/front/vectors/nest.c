#include "front/vectors/nest.h"

#include "base/strings.h"

#include <string.h>

// Where a walk of the nest stands.
typedef struct {
    unsigned dimension; // the first that the node's sections take
    unsigned guard;     // the id of what says whether the node will be reached, or 0
} Context;

static void prepare(Nest *nest, Node *node, Context context);

// The context of what is reached only if the condition, which has been prepared, has this truth.
static Context guarded_by(Pass *pass, Node *condition, bool truth, Context context) {
    if (facts_of(condition).varies)
        return context;
    unsigned guard = ++pass->last_id;
    generate(pass, "const int $v =", guard);
    if (context.guard)
        generate(pass, "$v &&", context.guard);
    generate(pass, truth ? "!!" : "!");
    if (facts_of(condition).value)
        generate(pass, "$v;", facts_of(condition).value);
    else
        generate(pass, "($t);", condition);
    return (Context){context.dimension, guard};
}

// The `| 0` has the host refuse what is no integer.
static unsigned hold_integer(Pass *pass, Node *node, unsigned guard) {
    unsigned id = ++pass->last_id;
    generate(pass, "const long $v =", id);
    if (guard)
        generate(pass, "!$v ? 0 :", guard);
    generate(pass, "(long)(($n) | 0);", node);
    return id;
}

static void prepare_length(Nest *nest, Node *section, Dimension *dimension, unsigned guard) {
    Pass *pass = nest->pass;
    if (length_is_constant(section) && dimension->constant)
        length_compare(pass, dimension->constant, section);
    else if (length_is_constant(section))
        dimension->constant = section;
    if (!dimension->has_count) {
        dimension->has_count = true;
        generate(pass, "const long $v =", dimension->count);
    } else {
        if (!section->child->next)
            return;
        if (guard)
            generate(pass, "if ($v)", guard);
        generate(pass, "(void)");
    }
    length_write(pass, section);
    generate(pass, ";");
}

static void prepare_section(Nest *nest, Node *section, Context context) {
    Pass *pass = nest->pass;
    Node *start = section->child->next, *stride = node_child(section, 3);
    Dimension *dimension = &nest->dimensions[context.dimension + facts_of(section->child).rank];
    Facts *facts = facts_for(pass, section);
    prepare(nest, section->child, context);
    if (!start && pass->options.is_cxx)
        length_assert_whole(pass, section);
    facts->start = start ? hold_integer(pass, start, context.guard) : 0;
    prepare_length(nest, section, dimension, context.guard);
    facts->stride = stride ? hold_integer(pass, stride, context.guard) : 0;
    facts->counter = dimension->counter;
}

static void prepare_implicit_index(Nest *nest, Node *call) {
    long dimension = 0;
    length_evaluate(call->last_child, &dimension);
    if (dimension < nest->rank)
        facts_for(nest->pass, call)->counter = nest->dimensions[dimension].counter;
    else
        pass_report(nest->pass, LEVEL_ERROR, call->last_child->first,
                    "there is no dimension %ld here: the rank is %u, and dimensions count from 0",
                    dimension, nest->rank);
}

// Conditions and what they choose, in turn, from `first` on: the parts of an `if` or a `?:`.
static void prepare_choices(Nest *nest, Node *first, Context context) {
    Node *node = first;
    for (; node && node->next; node = node->next->next) {
        prepare(nest, node, context);
        prepare(nest, node->next, guarded_by(nest->pass, node, true, context));
        if (node->next->next)
            context = guarded_by(nest->pass, node, false, context);
    }
    if (node)
        prepare(nest, node, context);
}

// The operands of &&, || or `c ?: b`, where each is reached if those before it have this truth.
static void prepare_in_turn(Nest *nest, Node *node, bool truth, Context context) {
    FOR_CHILDREN (operand, node) {
        prepare(nest, operand, context);
        if (operand->next)
            context = guarded_by(nest->pass, operand, truth, context);
    }
}

// Any other function might have effects that the host, once it has inlined them, would mix up.
static bool is_pure_call(Node *call) {
    const char *name = node_callee_name(call);
    const Symbol *function = node_inner(call->child)->symbol;
    if (!*name || !function)
        return string_starts(name, "__builtin_");
    return simd_is_vector_function(function) ||
           (function->node && strstr(function->node->first->file->name, "bits/mathcalls"));
}

// Whether two elements of the target may be one object, as in counts[keys[0:n]]++.
static bool may_repeat(Node *target) {
    Node *node = node_inner(target);
    if (node_is_operator(node, NODE_MEMBER, '.'))
        return may_repeat(node->child);
    if (node->kind != NODE_SECTION &&
        (node->kind != NODE_SUBSCRIPT || facts_of(node->last_child).varies))
        return true;
    return facts_of(node->child).varies &&
           (type_is(node->child->type, TYPE_POINTER) || may_repeat(node->child));
}

static void prepare_varying(Nest *nest, Node *node, Context context) {
    if (builtin_called(node)) {
        prepare_implicit_index(nest, node);
    } else if (node->kind == NODE_SECTION) {
        prepare_section(nest, node, context);
    } else if (node->kind == NODE_SUBSCRIPT) {
        prepare(nest, node->child, context);
        context.dimension += facts_of(node->child).rank;
        prepare(nest, node->last_child, context);
    } else if (node->kind == NODE_CONDITIONAL && node_child(node, 2)) {
        prepare_choices(nest, node->child, context);
    } else if (node->kind == NODE_CONDITIONAL || node_is_operator(node, NODE_BINARY, TOKEN_OR) ||
               node_is_operator(node, NODE_BINARY, TOKEN_AND)) {
        prepare_in_turn(nest, node, node->op->kind == TOKEN_AND, context);
    } else {
        nest->is_ordered |= node->kind == NODE_CALL && !is_pure_call(node);
        nest->is_ordered |= node_is_write(node) && may_repeat(node->child);
        FOR_CHILDREN (child, node)
            if (node->kind != NODE_GENERIC || child != node->child)
                prepare(nest, child, context);
    }
}

static void prepare(Nest *nest, Node *node, Context context) {
    if (facts_of(node).varies) {
        prepare_varying(nest, node, context);
    } else if (node->kind == NODE_IF) {
        prepare_choices(nest, node->child, context);
    } else if (node->kind == NODE_BLOCK || node->kind == NODE_EXPRESSION_STATEMENT ||
               node->kind == NODE_LIST || node->parent->kind == NODE_EXPRESSION_STATEMENT) {
        FOR_CHILDREN (child, node)
            prepare(nest, child, context);
    } else if (node_is_expression(node)) {
        scalar_prepare(nest->pass, node, context.guard);
    }
}

Nest nest_begin(Pass *pass, const Node *root, unsigned rank) {
    Nest nest = {pass, root, rank, arena_take(&pass->unit->arena, rank * sizeof(Dimension)), false};
    for (unsigned i = 0; i < rank; i++) {
        nest.dimensions[i].counter = ++pass->last_id;
        nest.dimensions[i].count = ++pass->last_id;
        generate(pass, "long $v;", nest.dimensions[i].counter);
    }
    return nest;
}

void nest_prepare(Nest *nest, Node *expression) {
    prepare(nest, expression, (Context){0});
}

void nest_write_loops(const Nest *nest, const char *clauses) {
    Pass *pass = nest->pass;
    bool is_simd =
        pass->options.asks_for_simd && !nest->is_ordered && simd_is_allowed_in(nest->root);
    writer_move_to(&pass->writer, nest->root->first);
    for (unsigned i = 0; i < nest->rank; i++) {
        Dimension each = nest->dimensions[i];
        if (is_simd && i == nest->rank - 1)
            write_pragma(&pass->writer, arena_format(&pass->unit->arena, "omp simd%s", clauses));
        generate(pass, "for ($v = 0; $v < $v; $v++)", each.counter, each.counter, each.count,
                 each.counter);
    }
}

// It stays an expression, so that a spawn before it still copies the scalars that it reads.
void nest_write_statement(Pass *pass, Node *expression) {
    generate(pass, "__extension__({");
    Nest nest = nest_begin(pass, expression, facts_of(expression).rank);
    nest_prepare(&nest, expression);
    nest_write_loops(&nest, "");
    facts_for(pass, expression)->has_nest = true;
    generate(pass, "{ $n; } })", expression);
}

void nest_write_masked(Pass *pass, Node *mask) {
    Node *statement = mask->parent;
    generate(pass, "{");
    Nest nest = nest_begin(pass, mask, facts_of(mask).rank);
    prepare_choices(&nest, mask, (Context){0});
    nest_write_loops(&nest, "");
    generate(pass, "{");
    rewrite_range(pass, statement, mask->first - 2, statement->last);
    generate(pass, "} }");
}
