// The lengths of sections: where that of a[:] comes from, and whether two of them agree.
#include "front/vectors/pass.h"

#include <limits.h>
#include <string.h>

static const char no_length[] =
    "[:] needs an array of known length; give a start and a length, as in [0:n]";

static bool evaluate_literal(const Token *token, long *value) {
    char *end;
    *value = strtol(token->text, &end, 0);
    return end > token->text && end + strspn(end, "uUlL") == token->text + token->length;
}

static bool apply(int op, long *left, long right) {
    if (op == '+')
        *left += right;
    else if (op == '-')
        *left -= right;
    else if (op == '*')
        *left *= right;
    else if (op == '/' && right > 0)
        *left /= right;
    else
        return false;
    return true;
}

// Signed and unsigned arithmetic agree on these.
static bool is_small(long value) {
    return value >= 0 && value <= INT_MAX;
}

bool length_evaluate(const Node *node, long *value) {
    if (node->kind == NODE_LITERAL)
        return evaluate_literal(node->first, value) && is_small(*value);
    if ((node->kind != NODE_PARENTHESES && node->kind != NODE_BINARY) ||
        !length_evaluate(node->child, value))
        return false;
    for (const Node *operand = node->child->next; operand; operand = operand->next) {
        long right;
        if (!length_evaluate(operand, &right) || !apply(operand->first[-1].kind, value, right) ||
            !is_small(*value))
            return false;
    }
    return true;
}

// The parameter that a section's array names, if that was declared with a bound.
static Symbol *bounded_parameter(const Node *section) {
    const Node *array = node_inner(section->child);
    if (array->kind != NODE_NAME || !array->symbol || !array->symbol->is_parameter)
        return NULL;
    const Type *declared = array->type ? array->type->converted : NULL;
    return declared && declared->kind == TYPE_ARRAY && declared->syntax ? array->symbol : NULL;
}

static const Type *declared_array(const Node *section) {
    const Symbol *parameter = bounded_parameter(section);
    return parameter ? parameter->type->converted : section->child->type;
}

void length_check_whole(Pass *pass, Node *section) {
    Symbol *parameter = bounded_parameter(section);
    if (!type_is(declared_array(section), TYPE_ARRAY) && !pass->options.is_cxx)
        pass_report(pass, LEVEL_ERROR, section->op, "%s", no_length);
    else if (parameter && !declared_array(section)->syntax->is_constant)
        symbol_facts_for(pass, parameter)->extent = ++pass->last_id;
}

void length_assert_whole(Pass *pass, Node *section) {
    Node *array = section->child;
    writer_move_to(&pass->writer, section->op);
    generate(pass,
             "static_assert(!__is_class(__typeof__($t)) &&"
             " !__is_constructible(__typeof__($t), __typeof__(&$t[0])), \"$s\");",
             array, array, array, no_length);
}

// The body may change or hide what a bound names.
void length_keep_extents(Pass *pass, const Node *function) {
    for (const Symbol *each = function->symbol->type->parameters; each; each = each->next) {
        const SymbolFacts *facts = each->note;
        if (facts && facts->extent)
            generate(pass, "const long $v = $t;", facts->extent, each->type->converted->syntax);
    }
}

void length_write(Pass *pass, Node *section) {
    const Symbol *parameter = bounded_parameter(section);
    const SymbolFacts *facts = parameter ? parameter->note : NULL;
    if (section->child->next)
        generate(pass, "(long)(($n) | 0)", node_child(section, 2));
    else if (facts && facts->extent)
        generate(pass, "$v", facts->extent);
    else if (parameter)
        generate(pass, "(long)($t)", declared_array(section)->syntax);
    else
        generate(pass, "(long)(sizeof($t) / sizeof($t[0]))", section->child, section->child);
}

// The expression that gives the length, or NULL if only the host knows it.
static Node *length_of(const Node *section) {
    if (section->child->next)
        return node_child(section, 2);
    const Type *array = declared_array(section);
    return !type_is(array, TYPE_ARRAY) || array->is_bound_by_initializer ? NULL : array->syntax;
}

// That of a[:] is no constant to the host if a row's length varies.
bool length_is_constant(const Node *section) {
    const Node *length = length_of(section);
    if (!section->child->next && type_has_variable_size(section->child->type))
        return false;
    return !length || length->is_constant;
}

static bool evaluate(const Node *section, long *value) {
    return length_of(section) && length_evaluate(length_of(section), value);
}

static void write_constant(Pass *pass, Node *section) {
    if (section->child->next)
        generate(pass, "(long)($t)", length_of(section));
    else
        length_write(pass, section);
}

void length_compare(Pass *pass, Node *first, Node *section) {
    long expected, own;
    if (evaluate(first, &expected) && evaluate(section, &own)) {
        if (own != expected)
            pass_report(pass, LEVEL_ERROR, section->op,
                        "this section has length %ld, and the one that it goes with has length "
                        "%ld; they must be the same",
                        own, expected);
    } else {
        writer_move_to(&pass->writer, section->op);
        generate(pass, pass->options.is_cxx ? "static_assert(" : "_Static_assert(");
        write_constant(pass, first);
        generate(pass, "==");
        write_constant(pass, section);
        generate(pass, ", \"sections that go together must have the same length\");");
    }
}
