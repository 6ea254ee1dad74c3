// The user's function: what must come before it, its head, and its body.

#include "front/lower/emit.h"

#include <string.h>

bool is_cilk5_main(const Node *function) {
    const Symbol *symbol = function->symbol;
    return symbol->storage & STORAGE_PROCEDURE && (strcmp(symbol->name->text, "main") == 0 ||
                                                   strcmp(symbol->name->text, "cilk_main") == 0);
}

// The scheduler and the profiler know a frame by its address, so it cannot be shared with a caller.
static bool must_keep_frame(const Emitter *emitter) {
    return emitter->plan->task->first_spawn;
}

const char *head_replacement(const Emitter *emitter, const Token *token) {
    const Node *function = emitter->plan->node;
    if (!emitter->plan->task || token < function->first ||
        token > function_declarator(function)->last)
        return NULL;
    if (must_keep_frame(emitter) &&
        (token_is(token, "always_inline") || token_is(token, "__always_inline__")))
        return "__noinline__";
    if (!is_cilk5_main(function))
        return NULL;
    if (token->kind == TOKEN_VOID && token <= function_specifiers(function)->last)
        return "int";
    return token->name == function->symbol->name ? "main" : NULL;
}

static const Token *closing_parenthesis(const Token *token, const Token *last) {
    for (int open = 0; token < last; token++) {
        open += (token->kind == '(') - (token->kind == ')');
        if (!open)
            break;
    }
    return token;
}

static void emit_attributes_of(Emitter *emitter, const Node *holder) {
    FOR_CHILDREN (attribute, holder) {
        if (attribute->kind != NODE_UNEVALUATED)
            continue;
        for (const Token *token = attribute->first; token < attribute->last; token++) {
            if (token[1].kind != '(' ||
                !(token_is(token, "target") || token_is(token, "__target__") ||
                  token_is(token, "optimize") || token_is(token, "__optimize__")))
                continue;
            emit(emitter, "__attribute__((");
            for (const Token *last = closing_parenthesis(token + 1, attribute->last), *at = token;
                 at <= last; at++)
                emit(emitter, "$k", at);
            emit(emitter, "))");
        }
    }
}

// An earlier declaration's count too.
void emit_inherited_attributes(Emitter *emitter) {
    for (const Symbol *symbol = emitter->plan->node->symbol; symbol && symbol->node;
         symbol = symbol->hidden) {
        emit_attributes_of(emitter, symbol->node->parent->child);
        emit_attributes_of(emitter, symbol->node);
    }
}

// Helpers come first and may call the function.
static void emit_prototype(Emitter *emitter, Node *node) {
    Aside aside;
    aside_begin(emitter, &aside, node->first);
    emitter->at.is_at_file_scope = emitter->at.is_inline = true;
    emitter->at.defining = function_declarator(node);
    emit(emitter, "$n $n;", function_specifiers(node), function_declarator(node));
    if (is_cilk5_main(node))
        emit(emitter, "typedef int __heddle_result_$u;", emitter->plan->task->id);
    else
        emit(emitter, "typedef $t __heddle_result_$u;", node->symbol->type->base,
             emitter->plan->task->id);
    aside_end(emitter, &aside);
}

static void emit_preliminaries(Emitter *emitter, Node *node) {
    Aside aside;
    aside_begin(emitter, &aside, node->first);
    emit_tag_forwards(emitter, node);
    aside_end(emitter, &aside);
    emit_moved_declarations(emitter, function_specifiers(node));
    emit_moved_declarations(emitter, function_declarator(node));
    emit_prototype(emitter, node);
    for (Node *part = function_declarator(node)->next; part; part = part->next)
        emit_moved_declarations(emitter, part);
    emitter->has_base_case = emit_base_case_function(emitter, node);
}

// Cilk-5 takes its own options, such as --nproc, from the front of the command line.
static void emit_cilk5_start(Emitter *emitter, const Node *node) {
    const Symbol *count = node->symbol->type->parameters;
    if (count && count->next && count->name && count->next->name)
        emit(emitter, "Cilk_init(&$s, (char **)$s);", count->name->text, count->next->name->text);
    else
        emit(emitter, "Cilk_init(0, 0);");
}

void emit_function(Emitter *emitter, Node *node) {
    Task *task = emitter->plan->task;
    if (emitter->plan->moves_types)
        emit_preliminaries(emitter, node);
    emit_node(emitter, function_specifiers(node));
    if (must_keep_frame(emitter))
        emit(emitter, "__attribute__((__noinline__))");
    emit_range(emitter, node, function_specifiers(node)->last + 1, task->body->first - 1);
    emitter->at.task = task;
    emit_in_place_of(emitter, task->body->first);
    emit(emitter, "{");
    emit_task_state(emitter);
    if (is_cilk5_main(node))
        emit_cilk5_start(emitter, node);
    emit_region(emitter, task->region);
    emit(emitter, is_cilk5_main(node) ? "return 0; }" : "}");
}
