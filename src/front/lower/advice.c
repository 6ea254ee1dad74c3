// Warnings about Cilk that is legal but probably wrong. They read a function from top to bottom,
// which is all the flow analysis that these habits need.

#include "base/strings.h"
#include "front/lower/plan.h"

#include <string.h>

typedef struct {
    Node *origin;         // the call that took a lock or gave a worker number
    const Symbol *holder; // of the worker number
    const Token *crossed; // the first construct since then at which the worker can change
} Held;

typedef struct {
    Lowering *lowering;
    LIST(Held) held;
} Advisor;

static const char *construct_name(const Token *keyword) {
    return keyword->kind == TOKEN_SPAWN      ? "spawn"
           : keyword->kind == TOKEN_CILK_FOR ? "cilk_for"
                                             : "sync";
}

static void cross(Advisor *advisor, const Token *keyword) {
    LIST_EACH (held, &advisor->held)
        if (!held->crossed)
            held->crossed = keyword;
}

static void forget(Advisor *advisor, Held *held) {
    *held = advisor->held.items[--advisor->held.count];
}

static bool asks_worker_number(Node *node) {
    node = node_inner(node);
    if (node->kind == NODE_CAST)
        node = node_inner(node->last_child);
    return strcmp(node_callee_name(node), "__cilkrts_get_worker_number") == 0;
}

static Held *number_in(Advisor *advisor, const Symbol *variable) {
    LIST_EACH (held, &advisor->held)
        if (held->holder == variable)
            return held;
    return NULL;
}

static void note_assignment(Advisor *advisor, const Symbol *variable, Node *value) {
    Held *held = number_in(advisor, variable);
    if (held)
        forget(advisor, held);
    if (asks_worker_number(value))
        LIST_ADD(&advisor->held, (Held){.origin = value, .holder = variable});
}

// Comparing an old number with another is how a program notices a steal.
static bool is_compared(Node *name) {
    const Node *parent = node_outer(name)->parent;
    return node_is_operator(parent, NODE_BINARY, TOKEN_EQUAL) ||
           node_is_operator(parent, NODE_BINARY, TOKEN_NOT_EQUAL);
}

static void check_number_use(Advisor *advisor, Node *name) {
    Held *held = number_in(advisor, name->symbol);
    if (!held || !held->crossed || is_compared(name))
        return;
    lowering_report(
        advisor->lowering, LEVEL_WARNING, name->first,
        "'%s' holds a worker number from before the %s on line %u, where another worker "
        "may take over; ask for the number again",
        name->symbol->name->text, construct_name(held->crossed), held->crossed->line)
        ->option = "cilk-worker-number";
    forget(advisor, held);
}

// 1 for a call that takes a lock, -1 for one that releases it, and otherwise 0.
static int lock_effect(Node *call) {
    static const char *const families[] = {"pthread_mutex_", "pthread_spin_", "pthread_rwlock_",
                                           "mtx_", "Cilk_"};
    const char *name = node_callee_name(call);
    for (size_t i = 0; call_arguments(call) && i < COUNT_OF(families); i++) {
        if (!string_starts(name, families[i]))
            continue;
        const char *verb = name + strlen(families[i]);
        if (strcmp(verb, "unlock") == 0)
            return -1;
        return strcmp(verb, "lock") == 0 || strcmp(verb, "rdlock") == 0 ||
               strcmp(verb, "wrlock") == 0;
    }
    return 0;
}

static bool same_text(const Node *left, const Node *right) {
    if (left->last - left->first != right->last - right->first)
        return false;
    for (const Token *a = left->first, *b = right->first; a <= left->last; a++, b++)
        if (a->length != b->length || memcmp(a->text, b->text, a->length) != 0)
            return false;
    return true;
}

static void note_unlock(Advisor *advisor, const Node *call) {
    LIST_EACH (held, &advisor->held) {
        if (held->holder || !same_text(call_arguments(held->origin), call_arguments(call)))
            continue;
        if (held->crossed)
            lowering_report(advisor->lowering, LEVEL_WARNING, held->crossed,
                            "the lock taken on line %u is held across this %s, so another thread "
                            "may come to release it, and a child that needs it may wait for ever",
                            held->origin->first->line, construct_name(held->crossed))
                ->option = "cilk-lock";
        forget(advisor, held);
        return;
    }
}

// A Cilk-5 procedure can only be spawned, so there the pattern is no mistake.
static void check_spawn_before_sync(Advisor *advisor, const Node *sync) {
    const Node *before = sync->parent->kind == NODE_BLOCK ? sync->previous : NULL;
    if (before && before->kind == NODE_DECLARATION)
        before = before->last_child;
    const Spawn *spawn = before ? spawn_of(before) : NULL;
    if (spawn && advisor->lowering->options.dialect == DIALECT_CILK)
        lowering_report(advisor->lowering, LEVEL_NOTE, spawn->keyword,
                        "nothing runs between this spawn and the sync, so a plain call is just as "
                        "parallel, and cheaper")
            ->option = "cilk-spawn-before-sync";
}

static void read_node(Advisor *advisor, Node *node);

static void read_children(Advisor *advisor, const Node *node) {
    FOR_CHILDREN (child, node) {
        if (node->kind == NODE_CILK_FOR && child == node->last_child)
            cross(advisor, node->op);
        read_node(advisor, child);
    }
}

static void read_assignment(Advisor *advisor, Node *node) {
    const Node *left = node_inner(node->child);
    if (node->op->kind != '=' || left->kind != NODE_NAME || !left->symbol) {
        read_children(advisor, node);
        return;
    }
    read_node(advisor, node->last_child);
    note_assignment(advisor, left->symbol, node->last_child);
}

static void read_node(Advisor *advisor, Node *node) {
    if (node->kind == NODE_ASSIGNMENT)
        read_assignment(advisor, node);
    else
        read_children(advisor, node);
    if (node->kind == NODE_NAME && node->symbol) {
        check_number_use(advisor, node);
    } else if (node->kind == NODE_INITIALIZER) {
        note_assignment(advisor, node->parent->symbol, node->child);
    } else if (node->kind == NODE_CALL && lock_effect(node) > 0) {
        LIST_ADD(&advisor->held, (Held){.origin = node});
    } else if (node->kind == NODE_CALL && lock_effect(node) < 0) {
        note_unlock(advisor, node);
    } else if (node->kind == NODE_SYNC) {
        check_spawn_before_sync(advisor, node);
        cross(advisor, node->first);
    } else if (node->kind == NODE_SCOPE) {
        cross(advisor, node->last);
    } else if (spawn_of(node)) {
        cross(advisor, spawn_of(node)->keyword);
    }
}

void advise(Lowering *lowering, Node *function) {
    Advisor advisor = {.lowering = lowering};
    read_node(&advisor, function);
    LIST_FREE(&advisor.held);
}
