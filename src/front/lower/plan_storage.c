// Expressions whose storage depends on the strand or the thread that evaluates them.

#include "front/lower/plan.h"

#include "base/strings.h"

#include <string.h>

static bool is_one_of(const char *name, const char *names) {
    return string_is_among(name, strlen(name), names);
}

bool is_alloca(Node *call) {
    return is_one_of(node_callee_name(call),
                     "alloca __builtin_alloca __builtin_alloca_with_align") &&
           call_arguments(call);
}

Symbol *literal_symbol(const Node *literal) {
    return node_find_child(literal->child, NODE_DECLARATOR)->symbol;
}

// A wrapper such as xmalloc is known by its name, and its size by the sizeof in it.
static unsigned wrapper_size_arguments(Node *call, const char *name) {
    if (!strstr(name, "alloc") || !type_is(type_target(call->type), TYPE_VOID))
        return 0;
    unsigned factors = 0, bit = 1;
    for (const Node *argument = call_arguments(call); argument && bit < 1U << MOST_SIZE_ARGUMENTS;
         argument = argument->next, bit *= 2)
        if (node_has_token(argument, "sizeof"))
            factors = strstr(name, "calloc") ? bit | bit / 2 : bit;
    return factors;
}

unsigned allocation_size_arguments(Node *call) {
    static const struct {
        const char *name;
        unsigned factors;
    } allocators[] = {
        {"malloc", 1},        {"calloc", 3},   {"realloc", 2},    {"reallocarray", 6},
        {"aligned_alloc", 2}, {"memalign", 2}, {"_mm_malloc", 1},
    };
    const char *name = node_callee_name(call);
    for (size_t i = 0; *name && i < COUNT_OF(allocators); i++)
        if (strcmp(name, allocators[i].name) == 0)
            return allocators[i].factors;
    return is_alloca(call) ? 1 : wrapper_size_arguments(call, name);
}

static bool is_lvalue(const Node *node) {
    return (node->kind == NODE_NAME && node->symbol->kind == SYMBOL_OBJECT) ||
           node->kind == NODE_MEMBER || node->kind == NODE_SUBSCRIPT ||
           node_is_operator(node, NODE_UNARY, '*');
}

static bool is_addressed(Node *node) {
    const Node *parent = node_outer(node)->parent;
    return parent->kind == NODE_ADDRESSOF || node_is_operator(parent, NODE_UNARY, '&');
}

// A pointer to a reducer names the reducer itself, until it is used as a pointer to anything else.
static bool wants_view_pointer(Node *node) {
    if (node != node_inner(node) || node->kind == NODE_CONDITIONAL || node->kind == NODE_SPAWN ||
        node->kind == NODE_ADDRESSOF)
        return false;
    Node *parent = node_outer(node)->parent;
    if (node_is_operator(parent, NODE_MEMBER, TOKEN_ARROW))
        return true;
    if (is_one_of(node_callee_name(parent),
                  "__cilkrts_reducer_register __cilkrts_reducer_unregister"))
        return false;
    const Type *destination = expression_destination(node);
    bool is_address = node_is_operator(node, NODE_UNARY, '&');
    if (!type_is(destination, TYPE_POINTER))
        return is_address && !destination && parent->kind == NODE_CALL;
    return !type_points_at_reducer(destination) &&
           (is_address || !type_is(destination->base, TYPE_VOID));
}

static StorageUse call_use(Node *call) {
    const Node *argument = call_arguments(call);
    if (argument && allocation_size_arguments(call) &&
        type_holds_reducer(type_target(expression_destination(call))))
        return STORAGE_USE_ALLOCATION;
    if (argument && !argument->next && type_holds_reducer(type_target(argument->type)) &&
        is_one_of(node_callee_name(call), "free _mm_free"))
        return STORAGE_USE_FREE;
    return STORAGE_USE_PLAIN;
}

// Compilers assume that a function ends on the thread that it began on.
static StorageUse thread_use(const Symbol *symbol) {
    if (symbol->storage & STORAGE_THREAD)
        return STORAGE_USE_THREAD_LOCAL;
    if (symbol->kind == SYMBOL_FUNCTION &&
        is_one_of(symbol->name->text, "__errno_location __h_errno_location pthread_self"))
        return STORAGE_USE_THREAD_FUNCTION;
    return STORAGE_USE_PLAIN;
}

StorageUse storage_use_of(const Lowering *lowering, Node *node) {
    if (node->kind == NODE_CALL && !type_points_at_reducer(node->type))
        return call_use(node);
    if (!node_is_expression(node) || !node->type)
        return STORAGE_USE_PLAIN;
    if (node->type->reducer && is_lvalue(node) && !is_addressed(node))
        return STORAGE_USE_VIEW;
    if (type_points_at_reducer(node->type) && wants_view_pointer(node))
        return STORAGE_USE_VIEW_POINTER;
    if (node->kind == NODE_COMPOUND_LITERAL && type_holds_reducer(node->type))
        return STORAGE_USE_LITERAL;
    if (node->kind == NODE_NAME && lowering->options.target == LOWER_TO_SCHEDULER)
        return thread_use(node->symbol);
    return STORAGE_USE_PLAIN;
}
