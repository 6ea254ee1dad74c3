// Knows the usual forms of a canonical loop's first clause and step.
#include "front/openmp/counter.h"

#include <string.h>

// 1 for ++ and +=, -1 for -- and -=, and otherwise 0.
static int direction_of(const Node *step) {
    bool is_unit = step->kind == NODE_POSTFIX || step->kind == NODE_UNARY;
    if (!is_unit && !(step->kind == NODE_ASSIGNMENT && step->last_child->is_constant))
        return 0;
    int kind = step->op->kind;
    return (kind == TOKEN_INCREMENT || kind == TOKEN_ADD_ASSIGN) -
           (kind == TOKEN_DECREMENT || kind == TOKEN_SUBTRACT_ASSIGN);
}

bool counter_add_iteration(Marker *marker, Node *loop) {
    Start counter = for_start(loop->child);
    const Node *step = node_inner(loop->last_child->previous);
    int direction = direction_of(step);
    if (!direction || !counter.symbol || !counter.symbol->type ||
        counter.symbol->type->kind != TYPE_SCALAR || !counter.value || !counter.value->is_constant)
        return false;
    text_print(marker->output, " %d * ((long)%s - (long)(", direction, counter.symbol->name->text);
    node_print_tokens(counter.value, marker->output);
    text_add(marker->output, "))");
    if (step->kind == NODE_ASSIGNMENT) {
        text_add(marker->output, " / (long)(");
        node_print_tokens(step->last_child, marker->output);
        text_add(marker->output, ")");
    }
    return true;
}

static bool is_signed_or_wide(const Type *type) {
    while (type && type->kind == TYPE_SCALAR && type->alias)
        type = type->alias->type;
    if (!type || !type->words)
        return type && type->kind == TYPE_POINTER;
    return strstr(type->words, "long") ||
           !(strstr(type->words, "unsigned") || strstr(type->words, "char"));
}

bool counter_suits_dynamic(const Node *loop) {
    if (loop->kind != NODE_FOR)
        return false;
    if (loop->child->kind == NODE_EMPTY) // over one of C++'s ranges
        return true;
    Start counter = for_start(loop->child);
    if (counter.symbol && is_signed_or_wide(counter.symbol->type))
        return true;
    Node *condition = node_inner(loop->child->next);
    if (condition->kind == NODE_BINARY && node_inner(condition->child)->symbol == counter.symbol &&
        (condition->op->kind == '<' || condition->op->kind == TOKEN_LESS_EQUAL))
        return true;
    return direction_of(node_inner(loop->last_child->previous)) > 0;
}
