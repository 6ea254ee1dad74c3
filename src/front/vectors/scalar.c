// Holds the scalars of a nest, so that each is computed once.
#include "front/vectors/pass.h"

static bool is_subscripted(const Node *scalar) {
    const Node *user = scalar->parent;
    return (user->kind == NODE_SECTION || user->kind == NODE_SUBSCRIPT) && user->child == scalar;
}

static bool is_callee(const Node *node) {
    return node->parent->kind == NODE_CALL && node == node->parent->child;
}

static bool is_discarded(const Node *node) {
    return type_is(node->type, TYPE_VOID) ||
           (node_is_operator(node->parent, NODE_BINARY, ',') && node->next);
}

// If such a scalar were held, gcc would go on to complain of the variable that holds it.
static bool has_undeclared_name(const Node *node) {
    FOR_CHILDREN (child, node)
        if (has_undeclared_name(child))
            return true;
    return node->kind == NODE_NAME && !node->symbol && !is_callee(node);
}

// A name that stays keeps its `restrict`, its bounds for the sanitizers, and its overloads.
static bool stays_in_place(Node *scalar) {
    const Node *node = node_inner(scalar);
    if (node->is_constant || (is_subscripted(scalar) && type_is(node->type, TYPE_SCALAR)))
        return true;
    if (node->kind != NODE_NAME)
        return false;
    return !node->symbol || type_is(node->type, TYPE_FUNCTION) || type_is(node->type, TYPE_ARRAY) ||
           (is_subscripted(scalar) && node->symbol->depth && !node->symbol->storage);
}

static void hold_in_c(Pass *pass, Node *scalar, unsigned guard) {
    unsigned value = ++pass->last_id;
    if (guard) {
        generate_declaration(pass, scalar, value, "{0}");
        generate(pass, "if ($v) $v = ($n);", guard, value, scalar);
    } else { // the comma lets a bit-field through
        generate(pass, "__auto_type $v = ((void)0, $n);", value, scalar);
    }
    facts_for(pass, scalar)->value = value;
}

// An argument, a container, an object or a stream may be meant as itself, and not as its value.
static bool may_be_reference(const Node *scalar) {
    const Node *user = scalar->parent;
    return user->kind == NODE_CALL || user->kind == NODE_MEMBER || is_subscripted(scalar) ||
           (node_is_operator(user, NODE_BINARY, TOKEN_SHIFT) && user->child == scalar);
}

static void hold_in_cxx(Pass *pass, Node *scalar, unsigned guard) {
    bool is_reference = may_be_reference(scalar);
    if (guard && is_reference) // a reference cannot be left unbound
        return;
    unsigned value = ++pass->last_id, type = ++pass->last_id;
    if (guard)
        generate(pass, "typedef __typeof__($t) $v; auto $v = $v ? ($n) : $v();", scalar, type,
                 value, guard, scalar, type);
    else
        generate(pass, "auto $s$v = ($n);", is_reference ? "&&" : "", value, scalar);
    facts_for(pass, scalar)->value = value;
}

// It may be a reference to one of the elements that change, as in `row[:] /= pivot`. One in
// parentheses may be the type of a cast.
static bool is_name_in_arithmetic(const Node *scalar) {
    const Node *user = scalar->parent;
    if (scalar->kind != NODE_NAME || token_is(scalar->first, "__null"))
        return false;
    if (user->kind == NODE_ASSIGNMENT)
        return user->op->kind != '=';
    return user->kind == NODE_BINARY && user->op->kind != TOKEN_SHIFT && user->op->kind != ',';
}

static void hold_name_in_cxx(Pass *pass, Node *scalar) {
    unsigned value = ++pass->last_id;
    generate(pass, "auto &&$v = ::__heddle_held($n);", value, scalar);
    facts_for(pass, scalar)->value = value;
}

void scalar_prepare(Pass *pass, Node *scalar, unsigned guard) {
    bool is_cxx = pass->options.is_cxx;
    if (is_cxx && is_name_in_arithmetic(scalar))
        return hold_name_in_cxx(pass, scalar);
    if (stays_in_place(scalar) || (!is_cxx && has_undeclared_name(scalar)))
        return;
    if (is_discarded(scalar)) {
        if (guard)
            generate(pass, "if ($v)", guard);
        generate(pass, "(void)($n);", scalar);
        facts_for(pass, scalar)->is_done = true;
    } else if (is_cxx && is_callee(scalar) && scalar->kind == NODE_MEMBER) {
        scalar_prepare(pass, scalar->child, guard); // a member function is no value
    } else {
        (is_cxx ? hold_in_cxx : hold_in_c)(pass, scalar, guard);
    }
}
