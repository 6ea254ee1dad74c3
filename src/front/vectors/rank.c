// Gives each expression its rank, and refuses those that stand where they have no meaning.
#include "base/strings.h"
#include "front/vectors/pass.h"

enum {
    MOST_DIMENSIONS = 32
};

static bool is_sequence(const Node *node) {
    return node_is_operator(node, NODE_BINARY, ',') &&
           node->parent->kind == NODE_EXPRESSION_STATEMENT;
}

bool rank_is_statement(const Node *node) {
    return node->parent->kind == NODE_EXPRESSION_STATEMENT ? !is_sequence(node)
                                                           : is_sequence(node->parent);
}

// The caret goes to what makes the expression vary.
static const Token *varying_token(const Node *node) {
    FOR_CHILDREN (child, node)
        if (facts_of(child).varies)
            return varying_token(child);
    return node->kind == NODE_SECTION ? node->op : node->first;
}

static void set_rank(Pass *pass, Node *node, unsigned rank) {
    if (rank > MOST_DIMENSIONS) {
        pass_report(pass, LEVEL_ERROR, node->op,
                    "this has more than %d dimensions, which is Heddle's limit", MOST_DIMENSIONS);
        rank = 1;
    }
    facts_for(pass, node)->rank = rank;
    facts_for(pass, node)->varies = true;
}

static void require_scalar(Pass *pass, const Node *node, const char *role) {
    if (!facts_of(node).varies)
        return;
    if (facts_of(node).rank)
        pass_report(pass, LEVEL_ERROR, varying_token(node),
                    "%s must be one value, and this has rank %u; a reduction such as "
                    "__sec_reduce_add makes one value of a section",
                    role, facts_of(node).rank);
    else
        pass_report(pass, LEVEL_ERROR, varying_token(node),
                    "__sec_implicit_index has no section to count here");
}

// An operation on each element, whose operands are `first` and those after it.
static void measure_elementwise(Pass *pass, Node *node, const Node *first) {
    for (const Node *operand = first; operand; operand = operand->next) {
        unsigned rank = facts_of(node).rank, own = facts_of(operand).rank;
        if (rank && own && rank != own)
            pass_report(pass, LEVEL_ERROR, varying_token(operand),
                        "this operand has rank %u, and the one before it has rank %u; sections "
                        "in one operation must have the same rank",
                        own, rank);
        else if (facts_of(operand).varies)
            set_rank(pass, node, own ? own : rank);
    }
}

static void measure_section(Pass *pass, Node *section) {
    for (const Node *part = section->child->next; part; part = part->next)
        require_scalar(pass, part, "a section's start, length or stride");
    if (!section->child->next)
        length_check_whole(pass, section);
    set_rank(pass, section, facts_of(section->child).rank + 1);
}

static void measure_subscript(Pass *pass, Node *node) {
    Facts array = facts_of(node->child), index = facts_of(node->last_child);
    if (array.varies || index.varies)
        set_rank(pass, node, array.rank + index.rank);
}

static void refuse_spawn(Pass *pass, const Node *spawn) {
    pass_report(pass, LEVEL_ERROR, spawn->first,
                "a spawn cannot stand among sections; to spawn the whole statement, put the "
                "keyword before it");
}

static void measure_assignment(Pass *pass, Node *node) {
    if (!facts_of(node->child).varies) {
        require_scalar(pass, node->last_child, "what is assigned to a scalar");
        return;
    }
    if (node_inner(node->last_child)->kind == NODE_SPAWN)
        refuse_spawn(pass, node_inner(node->last_child));
    measure_elementwise(pass, node, node->child);
    overlap_check(pass, node);
}

static bool has_arguments(const Node *call, unsigned count) {
    return node_child(call, count) == call->last_child && !node_find_child(call, NODE_TYPE_NAME);
}

// A pragma has one line, and file scope has no room for a loop.
static bool can_hold_loops(const Node *node) {
    for (; node->parent; node = node->parent) {
        if (node->parent->kind == NODE_CILK_FOR && !node->previous)
            return false;
        if (node->kind == NODE_BLOCK)
            return true;
    }
    return false;
}

static void measure_reduction(Pass *pass, const Builtin *builtin, const Node *call) {
    const Node *operand = builtin_operand(builtin, call);
    unsigned rank = facts_of(operand).rank;
    if (!rank)
        pass_report(pass, LEVEL_ERROR, operand->first, "%s needs a section here, such as a[0:n]",
                    builtin->name);
    else if (rank > 1 && builtin->kind == BUILTIN_POSITION)
        pass_report(pass, LEVEL_ERROR, varying_token(operand),
                    "%s needs a section of rank 1, and this has rank %u", builtin->name, rank);
    else if (!pass->options.is_cxx && !can_hold_loops(call))
        pass_report(pass, LEVEL_ERROR, call->first,
                    "a reduction can stand only in a function's body, and in no pragma");
    FOR_CHILDREN (argument, call)
        if (argument != operand)
            require_scalar(pass, argument, "this argument");
}

static void measure_call(Pass *pass, Node *call) {
    const Builtin *builtin = builtin_called(call);
    long dimension;
    if (!builtin)
        measure_elementwise(pass, call, call->child);
    else if (!has_arguments(call, builtin->arguments))
        pass_report(pass, LEVEL_ERROR, call->first, "%s takes %u argument%s", builtin->name,
                    builtin->arguments, plural(builtin->arguments));
    else if (builtin_is_reduction(builtin))
        measure_reduction(pass, builtin, call);
    else if (builtin->kind == BUILTIN_ALIGNED)
        FOR_CHILDREN (argument, call)
            require_scalar(pass, argument, "this argument");
    else if (!length_evaluate(call->last_child, &dimension))
        pass_report(pass, LEVEL_ERROR, call->last_child->first,
                    "__sec_implicit_index takes the number of a dimension, such as 0");
    else
        set_rank(pass, call, 0);
}

static void check_masked(Pass *pass, Node *node, unsigned rank) {
    facts_for(pass, node)->has_nest = true;
    if (node->kind == NODE_BLOCK || node->kind == NODE_IF ||
        node->kind == NODE_EXPRESSION_STATEMENT || is_sequence(node)) {
        FOR_CHILDREN (child, node)
            check_masked(pass, child, rank);
        return;
    }
    unsigned own = facts_of(node).rank;
    if (!node_is_expression(node))
        pass_report(pass, LEVEL_ERROR, node->first,
                    "only expressions, blocks and other ifs can stand under a condition that is a "
                    "section; to test the whole section, use __sec_reduce_any_nonzero or its kin");
    else if (own != rank && (own || rank_is_statement(node)))
        pass_report(pass, LEVEL_ERROR, varying_token(node),
                    "this has rank %u, under a condition of rank %u; they must be the same", own,
                    rank);
}

// Statements are checked from the outside in, since the outermost mask decides for all within it.
static void check_statements(Pass *pass, Node *node) {
    unsigned mask = 0;
    FOR_CHILDREN (child, node) {
        Facts facts = facts_of(child);
        bool is_condition = node->kind == NODE_IF && node_is_expression(child);
        bool is_root =
            facts.varies && !facts.has_nest && (is_condition || rank_is_statement(child));
        if (mask)
            check_masked(pass, child, mask);
        else if (is_root && !facts.rank)
            require_scalar(pass, child, "this");
        else if (is_root && is_condition)
            mask = facts.rank;
        check_statements(pass, child);
    }
}

static const char *role_in(const Node *parent) {
    switch (parent->kind) {
    case NODE_INITIALIZER:
        return "an initial value";
    case NODE_RETURN:
        return "what a function returns";
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
    case NODE_CILK_FOR:
        return "a loop's condition or step";
    default:
        return "this";
    }
}

static void measure(Pass *pass, Node *node) {
    FOR_CHILDREN (child, node)
        measure(pass, child);
    switch (node->kind) {
    case NODE_SECTION:
        measure_section(pass, node);
        break;
    case NODE_SUBSCRIPT:
        measure_subscript(pass, node);
        break;
    case NODE_ASSIGNMENT:
        measure_assignment(pass, node);
        break;
    case NODE_CALL:
        measure_call(pass, node);
        break;
    case NODE_GENERIC:
        measure_elementwise(pass, node, node->child->next);
        break;
    case NODE_SPAWN:
        if (facts_of(node->child).varies)
            refuse_spawn(pass, node);
        break;
    case NODE_SIZEOF:
    case NODE_UNEVALUATED:
    case NODE_EXPRESSION_STATEMENT:
    case NODE_IF:
        break;
    default:
        if (!node_is_expression(node) && node->kind != NODE_LIST)
            FOR_CHILDREN (child, node)
                require_scalar(pass, child, role_in(node));
        else if (!is_sequence(node))
            measure_elementwise(pass, node, node->child);
    }
}

// After an error ranks are missing, and would draw false ones from the statements around them.
void rank_measure(Pass *pass, Node *node) {
    FOR_CHILDREN (declaration, node) {
        bool had_failed = pass->has_failed;
        pass->has_failed = false;
        measure(pass, declaration);
        if (!pass->has_failed)
            check_statements(pass, declaration);
        pass->has_failed |= had_failed;
    }
}
