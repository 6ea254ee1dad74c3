// Builds the nodes from brackets and the shapes of statements. No name is resolved.
#include "front/cxx/sketch.h"

#include "front/cxx/cxx.h"

#include <string.h>

typedef struct {
    Cxx cxx;
    Arena *arena;
} Sketch;

static void add_statement(Sketch *sketch, Node *parent, Span span);

static Node *add_node(Sketch *sketch, Node *parent, NodeKind kind, Span span) {
    Node *node = ARENA_NEW(sketch->arena, Node);
    *node = (Node){kind, .first = span.first, .last = span.end - 1, .parent = parent};
    node->previous = parent->last_child;
    *(parent->child ? &parent->last_child->next : &parent->child) = node;
    return parent->last_child = node;
}

static Node *add_operator(Sketch *sketch, Node *parent, NodeKind kind, Span span, const Token *op) {
    Node *node = add_node(sketch, parent, kind, span);
    node->op = op;
    return node;
}

// Whatever it is, it counts as a name that nothing declares.
static Node *add_operand(Sketch *sketch, Node *parent, Span span) {
    Node *node = add_node(sketch, parent, NODE_NAME, span);
    node->is_constant = span.end == span.first + 1 && span.first->kind == TOKEN_NUMBER;
    return node;
}

static Symbol *new_symbol(Sketch *sketch, const Token *name, TypeKind kind) {
    Symbol *symbol = ARENA_NEW(sketch->arena, Symbol);
    symbol->name = name->name;
    symbol->type = ARENA_NEW(sketch->arena, Type);
    symbol->type->kind = kind;
    return symbol;
}

static bool is_increment(const Token *token) {
    return token->kind == TOKEN_INCREMENT || token->kind == TOKEN_DECREMENT;
}

// The end of what only names an object, as `grid.cells[i + 1]` does: it may be evaluated twice.
static const Token *skip_object(Span span) {
    while (span.first < span.end && !is_increment(span.first) && !is_assignment(span.first) &&
           span.first->kind != '(' && span.first->kind != '{')
        span.first++;
    return span.first;
}

// `++x`, `x++` or `x OP= value`; or else a SKIPPED node.
static void add_update(Sketch *sketch, Node *parent, Span span) {
    const Token *start = span.first + is_increment(span.first),
                *op = skip_object((Span){start, span.end});
    Span object = {start, op};
    if (start < op && start > span.first && op == span.end) {
        add_operand(sketch, add_operator(sketch, parent, NODE_UNARY, span, span.first), object);
    } else if (start < op && op + 1 == span.end && is_increment(op)) {
        add_operand(sketch, add_operator(sketch, parent, NODE_POSTFIX, span, op), object);
    } else if (start < op && op + 1 < span.end && is_assignment(op)) {
        Node *assignment = add_operator(sketch, parent, NODE_ASSIGNMENT, span, op);
        add_operand(sketch, assignment, object);
        add_operand(sketch, assignment, (Span){op + 1, span.end});
    } else {
        add_node(sketch, parent, NODE_SKIPPED, span);
    }
}

// `TYPE i = value`, whose type may be left out. Returns the counter, or NULL.
static Symbol *add_start(Sketch *sketch, Node *loop, Span span) {
    Node *clause = add_node(sketch, loop, NODE_EXPRESSION_STATEMENT, span);
    const Token *op = cxx_find(&sketch->cxx, span, '='), *name = op - 1;
    if (op == span.first || op + 1 >= span.end || name->kind != TOKEN_IDENTIFIER)
        return NULL;
    add_update(sketch, clause, (Span){name, span.end});
    Symbol *counter = clause->child->child->symbol = new_symbol(sketch, name, TYPE_SCALAR);
    if (name == span.first + 1 && is_among(span.first, "int long"))
        counter->type->words = span.first->name->text;
    return counter;
}

static void add_condition(Sketch *sketch, Node *loop, Span span, Symbol *counter) {
    if (!counter || span.end - span.first < 3 || span.first->name != counter->name) {
        add_node(sketch, loop, NODE_SKIPPED, span);
        return;
    }
    Node *comparison = add_operator(sketch, loop, NODE_BINARY, span, span.first + 1);
    add_operand(sketch, comparison, (Span){span.first, span.first + 1})->symbol = counter;
}

// A loop over a range has its three clauses EMPTY.
static void add_loop(Sketch *sketch, Node *parent, Span span) {
    Cxx *cxx = &sketch->cxx;
    Node *loop = add_node(sketch, parent, NODE_FOR, span);
    Span head = cxx_inside(cxx, span.first + 1);
    const Token *first = cxx_find(cxx, head, ';'),
                *second = cxx_find(cxx, (Span){first + 1, head.end}, ';');
    if (second < head.end) {
        Symbol *counter = add_start(sketch, loop, (Span){head.first, first});
        add_condition(sketch, loop, (Span){first + 1, second}, counter);
        add_update(sketch, loop, (Span){second + 1, head.end});
    } else {
        for (int i = 0; i < 3; i++)
            add_node(sketch, loop, NODE_EMPTY, head);
    }
    add_statement(sketch, loop, (Span){head.end + 1, span.end});
}

// With `all`, the span is a list of statements. Otherwise only a brace or a pragma shows where one
// starts, as in an `if` or a lambda.
static void add_statements(Sketch *sketch, Node *parent, Span span, bool all) {
    for (const Token *token = span.first; token < span.end && !sketch->cxx.diagnostics->count;) {
        bool starts = all || token->pragmas || token->kind == '{';
        const Token *end = starts ? cxx_statement_end(&sketch->cxx, token) : token;
        bool is_statement = end > token && end <= span.end;
        if (is_statement)
            add_statement(sketch, parent, (Span){token, end});
        token = is_statement ? end : token + 1;
    }
}

static bool is_atomic(const Token *first) {
    for (const Pragma *pragma = first->pragmas; pragma; pragma = pragma->next)
        if (strstr(pragma->text, "omp atomic"))
            return true;
    return false;
}

static void add_statement(Sketch *sketch, Node *parent, Span span) {
    Cxx *cxx = &sketch->cxx;
    const Token *first = span.first;
    if (first->kind == '{')
        add_statements(sketch, add_node(sketch, parent, NODE_BLOCK, span), cxx_inside(cxx, first),
                       true);
    else if (first->kind == TOKEN_FOR && first[1].kind == '(' &&
             cxx_skip(cxx, first + 1) < span.end)
        add_loop(sketch, parent, span);
    else if (is_atomic(first) && span.end[-1].kind == ';')
        add_update(sketch, add_node(sketch, parent, NODE_EXPRESSION_STATEMENT, span),
                   (Span){first, span.end - 1});
    else
        add_statements(sketch, add_node(sketch, parent, NODE_SKIPPED, span),
                       (Span){first + 1, span.end}, false);
}

static bool has_directive(Span span) {
    for (const Token *token = span.first; token < span.end; token++)
        for (const Pragma *pragma = token->pragmas; pragma; pragma = pragma->next)
            if (!pragma->file->is_system && strstr(pragma->text, " omp "))
                return true;
    return false;
}

static void add_function(Sketch *sketch, Node *root, const Function *function) {
    Span body = {function->body, cxx_skip(&sketch->cxx, function->body)};
    if (!has_directive(body))
        return;
    Node *node = add_node(sketch, root, NODE_FUNCTION, (Span){function->name, body.end});
    node->symbol = new_symbol(sketch, function->name, TYPE_FUNCTION);
    if (function->name->kind != TOKEN_IDENTIFIER)
        node->symbol->name = tokens_name(&sketch->cxx.tokens, "operator", strlen("operator"));
    add_statement(sketch, node, body);
}

void cxx_sketch(Unit *unit, const char *text, size_t length) {
    *unit = (Unit){0};
    Sketch sketch = {{.diagnostics = &unit->errors}, &unit->arena};
    Cxx *cxx = &sketch.cxx;
    tokens_read(&cxx->tokens, &unit->arena, text, length, DIALECT_CILK);
    cxx->first = cxx->tokens.list.items;
    cxx->last = cxx->first + cxx->tokens.list.count - 1;
    cxx->marks = memory_new(cxx->tokens.list.count * sizeof *cxx->marks);
    unit->root = ARENA_NEW(&unit->arena, Node);
    if (cxx_match_brackets(cxx))
        cxx_list_functions(cxx);
    LIST_EACH (function, &cxx->functions)
        if (function->body)
            add_function(&sketch, unit->root, function);
    if (unit->errors.count)
        *unit->root = (Node){0};
    unit->tokens = cxx->tokens;
    LIST_FREE(&cxx->functions);
    map_free(&cxx->data);
    map_free(&cxx->references);
    free(cxx->marks);
}
