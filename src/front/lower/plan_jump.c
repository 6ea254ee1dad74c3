// Where jumps go. None may cross the edge of a task, which becomes a function of its own.

#include "front/lower/plan.h"

static bool takes(const Node *statement, NodeKind jump) {
    if (statement->kind == NODE_FUNCTION)
        return jump == NODE_RETURN;
    if (statement->kind == NODE_SWITCH)
        return jump == NODE_BREAK || jump == NODE_CASE;
    return node_is_loop(statement) && (jump == NODE_BREAK || jump == NODE_CONTINUE);
}

// NULL for a computed goto. One that leaves an inlet finds its procedure's label, to be reported.
static Node *label_of(const Node *jump) {
    const Symbol *label = jump->symbol;
    while (label && !label->node)
        label = label->next;
    return label ? label->node : NULL;
}

Node *jump_target(const Node *jump) {
    if (jump->kind == NODE_GOTO || jump->kind == NODE_LABEL_ADDRESS)
        return label_of(jump);
    Node *target = jump->parent;
    while (target && !takes(target, jump->kind))
        target = target->parent;
    return target;
}

// The innermost outlined task that holds the node, or NULL.
static const Task *outlined_around(const Node *node) {
    for (; node->parent; node = node->parent) {
        const Node *parent = node->parent;
        if (!parent->note || node != parent->last_child)
            continue;
        if (parent->kind == NODE_CILK_FOR || parent->kind == NODE_FUNCTION)
            return parent->note;
        if (spawn_of(parent) && spawn_of(parent)->task)
            return spawn_of(parent)->task;
    }
    return NULL;
}

static void report_leaving(Lowering *lowering, const Node *jump, const Task *task) {
    lowering_report(lowering, LEVEL_ERROR, jump->first, "'%s' cannot leave %s%s",
                    jump->first->name->text, task_description(task),
                    task->kind == TASK_LOOP
                        ? ", whose iterations run in parallel; 'continue' ends just this one"
                    : task->kind == TASK_INLET ? ""
                                               : ", which runs in parallel with what follows it");
}

static void report_entering(Lowering *lowering, const Node *jump, const Task *task) {
    lowering_report(lowering, LEVEL_ERROR, jump->first, "%s cannot jump into %s",
                    jump->kind == NODE_CASE ? "a switch" : "'goto'", task_description(task));
}

static const Node *scope_around(const Node *node) {
    while (node && node->kind != NODE_SCOPE)
        node = node->parent;
    return node;
}

// Its label is known only at run time, too late to decide on a sync.
static void check_computed_goto(Lowering *lowering, const Node *jump) {
    if (scope_around(jump))
        lowering_report(lowering, LEVEL_ERROR, jump->first,
                        "a computed 'goto' cannot stand in a cilk_scope, as it might leave it");
}

void jump_check(Lowering *lowering, const Node *jump) {
    NodeKind kind = jump->kind;
    if (kind == NODE_GOTO && jump->child)
        check_computed_goto(lowering, jump);
    bool is_jump = kind == NODE_CASE || kind == NODE_LABEL_ADDRESS || node_is_jump(jump);
    const Node *target = is_jump ? jump_target(jump) : NULL;
    if (!target)
        return;
    const Task *from = outlined_around(jump), *to = outlined_around(target);
    if (from && from->node == target) {
        if (kind == NODE_BREAK)
            report_leaving(lowering, jump, from);
    } else if (from != to && kind == NODE_LABEL_ADDRESS) {
        lowering_report(lowering, LEVEL_ERROR, jump->first,
                        "a label's address cannot be taken across the edge of %s",
                        task_description(from ? from : to));
    } else if (from && !node_contains(from->body, target)) {
        (kind == NODE_CASE ? report_entering : report_leaving)(lowering, jump, from);
    } else if (from != to) {
        report_entering(lowering, jump, to);
    }
}
