// An assignment may read an element only where it writes it. Early Cilk Plus, and Fortran, define
// a[1:n] = a[0:n], so it is an easy mistake; this finds the cases that constants make certain.
#include "front/vectors/pass.h"

// A section of a named array, with a constant start and no stride.
static bool is_simple(const Node *node, long *start) {
    return node->kind == NODE_SECTION && node->child->kind == NODE_NAME && node->child->symbol &&
           node_child(node, 2) == node->last_child && length_evaluate(node->child->next, start);
}

static const Node *find_shifted(const Node *node, const Symbol *array, long start, long length) {
    long own;
    if (is_simple(node, &own) && node->child->symbol == array && own != start &&
        labs(own - start) < length)
        return node;
    if (!facts_of(node).varies || node_is_operator(node, NODE_UNARY, '&') ||
        node->kind == NODE_MEMBER || node->kind == NODE_SUBSCRIPT)
        return NULL;
    FOR_CHILDREN (child, node) {
        const Node *found = find_shifted(child, array, start, length);
        if (found)
            return found;
    }
    return NULL;
}

void overlap_check(Pass *pass, Node *assignment) {
    const Node *target = node_inner(assignment->child);
    long start, length;
    if (!is_simple(target, &start))
        return;
    if (!length_evaluate(target->last_child, &length))
        length = 2; // a section that is never longer than 1 would not have been written as one
    const Node *read = find_shifted(assignment->last_child, target->child->symbol, start, length);
    if (read)
        pass_report(pass, LEVEL_WARNING, read->op,
                    "this section partly overlaps the one that is assigned, so the result is "
                    "undefined; go through a second array, or use memmove")
            ->option = "cilk-overlap";
}
