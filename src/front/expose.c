// Copies the text, and wraps each expression that falls into a hole:
//
//     f(s)       f(({ __auto_type copy = s; copy; }))        a copy is instrumented
//     local[i]   (*(typeof(local) *)(long)&local)[i]         hides that it is on the stack
//     *wide      (__heddle_on_read(&*wide, sizeof *wide), *wide)
#include "front/expose.h"

#include "base/strings.h"
#include "front/storage.h"
#include "front/type.h"

#include <string.h>

typedef struct {
    const Tokens *tokens;
    bool for_clang;
    Text *output;
    const char *copied; // the text before this has been written
} Exposer;

static void expose(Exposer *exposer, Node *node);

static void copy_to(Exposer *exposer, const char *position) {
    text_add_bytes(exposer->output, exposer->copied, (size_t)(position - exposer->copied));
    exposer->copied = position;
}

// What is copied next stands `offset` bytes into the token, as it did.
static void resume_at(Exposer *exposer, const Token *token, unsigned offset) {
    int indent = tokens_indent_of(exposer->tokens, token->text + offset);
    if (indent == MOST_KEPT_INDENT)
        return;
    text_add_line_marker(exposer->output, token->file, token->line, false);
    text_print(exposer->output, "%*s", indent, "");
}

// `prefix` has the spelling of `named` in place of each @.
static void wrap(Exposer *exposer, Node *node, const char *prefix, const Node *named,
                 const char *suffix) {
    copy_to(exposer, node->first->text);
    for (; *prefix; prefix++) {
        if (*prefix == '@')
            node_print_tokens(named, exposer->output);
        else
            text_add_char(exposer->output, *prefix);
    }
    resume_at(exposer, node->first, 0);
    FOR_CHILDREN (child, node)
        expose(exposer, child);
    copy_to(exposer, node->last->text + node->last->length);
    text_add(exposer->output, suffix);
    resume_at(exposer, node->last, node->last->length);
}

static bool is_argument(const Node *node) {
    Node *call = node->parent;
    return call->kind == NODE_CALL && node != call->child &&
           !string_starts(node_callee_name(call), "__builtin_");
}

static bool is_unseen_copy(Node *node) {
    if (!type_is(node->type, TYPE_RECORD) || node->type->qualifiers & QUALIFIER_ATOMIC ||
        !node_is_expression(node))
        return false;
    if (is_argument(node))
        return storage_may_be_shared(node);
    return node_is_operator(node->parent, NODE_ASSIGNMENT, '=') &&
           node_inner(node)->kind == NODE_CALL && storage_may_be_shared(node->parent->child);
}

// clang asks whether the element's own address escapes, and not whether its variable's does.
static bool is_unseen_local(Node *node) {
    if (node->kind != NODE_NAME || !storage_is_automatic(node->symbol))
        return false;
    bool has_parts = type_is(node->type, TYPE_RECORD) ||
                     (type_is(node->type, TYPE_ARRAY) && !node->symbol->is_parameter);
    return has_parts && storage_may_be_shared(node);
}

static bool is_wide(const Type *type) {
    if (!type_is(type, TYPE_SCALAR))
        return false;
    if (type->alias || type->converted)
        return is_wide(type->alias ? type->alias->type : type->converted);
    return type->attribute ||
           (type->words && strstr(type->words, "long") && strstr(type->words, "double"));
}

// The hook evaluates the address a second time.
static bool is_unseen_wide(Node *node) {
    const Symbol *named = node_inner(node)->symbol;
    return is_wide(node->type) && !(named && named->is_bit_field) && storage_may_be_shared(node) &&
           !node_has_effects(node) && !node_is_under_pragma(node, "omp atomic");
}

static bool is_read(Node *node) {
    const Node *parent = node->parent;
    return parent->kind == NODE_BINARY || parent->kind == NODE_CAST ||
           parent->kind == NODE_CONDITIONAL || parent->kind == NODE_RETURN ||
           parent->kind == NODE_INITIALIZER || parent->kind == NODE_LIST || is_argument(node) ||
           node_is_operator(parent, NODE_UNARY, '-') ||
           (parent->kind == NODE_ASSIGNMENT && parent->child != node);
}

static bool expose_copy(Exposer *exposer, Node *node) {
    if (!is_unseen_copy(node))
        return false;
    wrap(exposer, node, "__extension__({ __auto_type __heddle_copy =", NULL, "; __heddle_copy; })");
    return true;
}

static bool expose_to_clang(Exposer *exposer, Node *node) {
    if (is_unseen_local(node))
        wrap(exposer, node, "(*(__typeof__(@) *)(unsigned long)&", node, ")");
    else if (node_is_write(node) && is_unseen_wide(node->child))
        wrap(exposer, node, "(__heddle_on_write(&(@), sizeof(@)),", node->child, ")");
    else if (node_is_expression(node) && is_read(node) && is_unseen_wide(node))
        wrap(exposer, node, "(__heddle_on_read(&(@), sizeof(@)),", node, ")");
    else
        return false;
    return true;
}

static void expose(Exposer *exposer, Node *node) {
    if (node->kind == NODE_SIZEOF || node->kind == NODE_UNEVALUATED || node->kind == NODE_ASM ||
        node->kind == NODE_TYPE_NAME || node->kind == NODE_PARAMETERS ||
        (node->kind == NODE_DECLARATOR && node->symbol && node->symbol->storage))
        return;
    if (expose_copy(exposer, node) || (exposer->for_clang && expose_to_clang(exposer, node)))
        return;
    FOR_CHILDREN (child, node)
        expose(exposer, child);
}

static bool needs_definition(const Symbol *function) {
    bool is_static = function->hidden && function->hidden->storage & STORAGE_STATIC;
    return !function->storage && !is_static && function->name->mentions > 1;
}

// Unoptimised code calls an inline function's external definition, which the program may lack.
static void define_weakly(Exposer *exposer, const Node *function) {
    const Node *specifiers = function_specifiers(function);
    if (function->first->file->is_system || node_has_token(specifiers, "always_inline") ||
        node_has_token(specifiers, "__always_inline__") || !needs_definition(function->symbol))
        return;
    for (const Token *token = specifiers->first; token <= specifiers->last; token++) {
        if (token_is(token, "inline") || token_is(token, "__inline") ||
            token_is(token, "__inline__")) {
            copy_to(exposer, token->text);
            text_add(exposer->output, "__attribute__((__weak__))");
            exposer->copied += token->length;
            resume_at(exposer, token, token->length);
        }
    }
}

bool expose_accesses(const char *text, size_t length, bool for_clang, Text *exposed) {
    Unit unit;
    unit_parse(&unit, text, length, DIALECT_CILK);
    Exposer exposer = {&unit.tokens, for_clang, exposed, text};
    FOR_CHILDREN (node, unit.root) {
        if (node->kind != NODE_FUNCTION || !node->symbol)
            continue;
        define_weakly(&exposer, node);
        storage_find_escapes(node->last_child);
        expose(&exposer, node->last_child);
    }
    copy_to(&exposer, text + length);
    unit_free(&unit);
    return exposed->length != length;
}
