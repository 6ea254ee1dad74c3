// The types of expressions, as far as pointers, arrays, records and functions go.

#include "front/type.h"

#include <string.h>

static Type *address_type(Arena *arena, Type *target) {
    return target && target->depth < NESTING_LIMIT ? type_new(arena, TYPE_POINTER, target) : NULL;
}

static Type *element_type(Arena *arena, const Type *type) {
    return type_qualified(arena, type_target(type),
                          type_is(type, TYPE_ARRAY) ? type->qualifiers : 0);
}

static Type *member_type(Arena *arena, Node *node) {
    Type *record = node->child->type;
    if (node->op->kind == TOKEN_ARROW)
        record = element_type(arena, record);
    node->symbol = type_member(record, node->last->name);
    return node->symbol ? type_qualified(arena, node->symbol->type, record->qualifiers) : NULL;
}

static Type *unary_type(Arena *arena, const Node *node) {
    Type *operand = node->child->type;
    switch (node->op->kind) {
    case '&':
        return address_type(arena, operand);
    case '*':
        return type_is(operand, TYPE_FUNCTION) ? operand : element_type(arena, operand);
    case TOKEN_EXTENSION:
        return operand;
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        return type_of_value(arena, operand);
    default:
        return NULL;
    }
}

// A sum is a pointer if exactly one of its operands is.
static Type *binary_type(Arena *arena, const Node *node) {
    if (node->op->kind == ',')
        return type_of_value(arena, node->last_child->type);
    if (node->op->kind != '+' && node->op->kind != '-')
        return NULL;
    Type *pointer = NULL;
    FOR_CHILDREN (operand, node)
        if (type_target(operand->type))
            pointer = pointer ? NULL : operand->type;
    return type_of_value(arena, pointer);
}

static Type *conditional_type(Arena *arena, const Node *node) {
    Type *left = type_of_value(arena, node->last_child->previous->type);
    Type *right = type_of_value(arena, node->last_child->type);
    if (type_is(left, TYPE_RECORD) || (type_target(left) && !type_is(left->base, TYPE_VOID)))
        return left;
    return type_is(right, TYPE_POINTER) ? right : NULL;
}

static Type *call_type(Node *node) {
    Type *function = type_callee(node->child->type);
    if (function)
        return function->base;
    return strcmp(node_callee_name(node), "__builtin_va_arg") == 0 ? node->last_child->type : NULL;
}

static Type *statement_expression_type(Arena *arena, const Node *node) {
    const Node *last = node->child->last_child;
    bool has_value = last && last->kind == NODE_EXPRESSION_STATEMENT && last->child;
    return has_value ? type_of_value(arena, last->child->type) : NULL;
}

static Type *type_of(Arena *arena, Node *node) {
    switch (node->kind) {
    case NODE_NAME:
        return node->symbol ? node->symbol->type : NULL;
    case NODE_PARENTHESES:
    case NODE_SPAWN:
    case NODE_CAST:
    case NODE_COMPOUND_LITERAL:
        return node->child->type;
    case NODE_ASSIGNMENT:
    case NODE_POSTFIX:
        return type_of_value(arena, node->child->type);
    case NODE_SUBSCRIPT:
        return element_type(arena, type_target(node->child->type) ? node->child->type
                                                                  : node->last_child->type);
    case NODE_SECTION:
        return element_type(arena, node->child->type);
    case NODE_MEMBER:
        return member_type(arena, node);
    case NODE_UNARY:
        return unary_type(arena, node);
    case NODE_ADDRESSOF:
        return address_type(arena, node->child->type);
    case NODE_BINARY:
        return binary_type(arena, node);
    case NODE_CONDITIONAL:
        return conditional_type(arena, node);
    case NODE_CALL:
        return call_type(node);
    case NODE_STATEMENT_EXPRESSION:
        return statement_expression_type(arena, node);
    default:
        return NULL;
    }
}

static bool are_constant(const Node *first) {
    for (const Node *node = first; node; node = node->next)
        if (node->kind == NODE_TYPE_NAME ? type_is_variably_modified(node->type)
                                         : !node->is_constant)
            return false;
    return true;
}

static bool is_constant_call(Node *call) {
    const char *name = node_callee_name(call);
    return (strcmp(name, "__builtin_types_compatible_p") == 0 ||
            strcmp(name, "__builtin_choose_expr") == 0) &&
           are_constant(call->child->next);
}

static bool is_constant(Node *node) {
    switch (node->kind) {
    case NODE_LITERAL:
        return true;
    case NODE_NAME:
        return node->symbol &&
               (node->symbol->kind == SYMBOL_CONSTANT || node->symbol->storage & STORAGE_CONSTEXPR);
    case NODE_SIZEOF:
        return !type_has_variable_size(node->child->type);
    case NODE_GENERIC:
        return are_constant(node->child->next);
    case NODE_CALL:
        return is_constant_call(node);
    case NODE_UNARY:
        return node->op->kind != '*' && node->child->is_constant;
    case NODE_PARENTHESES:
    case NODE_OFFSETOF:
    case NODE_CAST:
    case NODE_BINARY:
    case NODE_CONDITIONAL:
        return are_constant(node->child);
    default:
        return false;
    }
}

void expression_classify(Arena *arena, Node *node) {
    node->type = type_of(arena, node);
    node->is_constant = is_constant(node);
}

static Type *parameter_type(const Node *argument) {
    const Node *callee = argument->parent->child;
    Type *function = argument == callee ? NULL : type_callee(callee->type);
    Symbol *parameter = function && function->has_prototype ? function->parameters : NULL;
    for (const Node *before = callee->next; parameter && before != argument; before = before->next)
        parameter = parameter->next;
    return parameter ? parameter->type : NULL;
}

// Follows positions and designators, but not braces that were left out.
static Type *list_element_type(const Node *element) {
    Type *whole = expression_destination(element->parent);
    if (!type_is(whole, TYPE_RECORD))
        return type_is(whole, TYPE_ARRAY) ? whole->base : whole;
    Symbol *member = whole->tag->members;
    for (const Node *before = element->parent->child; before != element; before = before->next) {
        if (before->kind == NODE_DESIGNATOR)
            member = before->op ? type_member(whole, before->op->name) : NULL;
        else if (member)
            member = member->next;
    }
    return member ? member->type : NULL;
}

static Type *result_type(const Node *node) {
    while (node && node->kind != NODE_FUNCTION)
        node = node->parent;
    return node ? node->symbol->type->base : NULL;
}

Type *expression_destination(Node *node) {
    node = node_outer(node);
    Node *parent = node->parent;
    switch (parent->kind) {
    case NODE_ASSIGNMENT:
        return node != parent->child && parent->op->kind == '=' ? parent->child->type : NULL;
    case NODE_CAST:
    case NODE_COMPOUND_LITERAL:
        return parent->type;
    case NODE_CONDITIONAL:
        return node != parent->child ? expression_destination(parent) : NULL;
    case NODE_CALL:
        return parameter_type(node);
    case NODE_INITIALIZER:
        return parent->parent->symbol->type;
    case NODE_LIST:
        return list_element_type(node);
    case NODE_RETURN:
        return result_type(parent);
    default:
        return NULL;
    }
}
