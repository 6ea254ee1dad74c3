// Writes the tree as it was, but for the nodes that the notation changes.
#include "front/vectors/nest.h"

#include <stdio.h>
#include <string.h>

void rewrite_range(Pass *pass, Node *node, const Token *first, const Token *last) {
    FOR_CHILDREN (child, node) {
        if (child->first < first || child->last > last || child->last < child->first)
            continue;
        write_tokens(&pass->writer, first, child->first - 1);
        rewrite(pass, child);
        first = child->last + 1;
    }
    write_tokens(&pass->writer, first, last);
}

static void quote(Pass *pass, Node *node) {
    bool was_quoting = pass->writer.is_quoting;
    pass->writer.is_quoting = true;
    rewrite(pass, node);
    pass->writer.is_quoting = was_quoting;
}

static void generate_string(Pass *pass, const char *string) {
    write_generated(&pass->writer, string, strlen(string));
}

static void generate_variable(Pass *pass, unsigned id) {
    char name[sizeof GENERATED_NAME + 10];
    snprintf(name, sizeof name, GENERATED_NAME, id);
    generate_string(pass, name);
}

void generate(Pass *pass, const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    pass->has_changed = true;
    if (pass->writer.position == AFTER_GENERATED)
        generate_string(pass, " ");
    for (const char *at = template; *at; at += 2) {
        size_t length = strcspn(at, "$");
        write_generated(&pass->writer, at, length);
        at += length;
        if (!*at)
            break;
        if (at[1] == 'v')
            generate_variable(pass, va_arg(arguments, unsigned));
        else if (at[1] == 's')
            generate_string(pass, va_arg(arguments, const char *));
        else
            (at[1] == 't' ? quote : rewrite)(pass, va_arg(arguments, Node *));
    }
    va_end(arguments);
}

// To gcc, a bit-field's own type has only that many bits.
void generate_type(Pass *pass, Node *node) {
    const Symbol *named = node_inner(node)->symbol;
    generate(pass, "__typeof__(((void)0, $s($t)))", named && named->is_bit_field ? "+" : "", node);
}

// In C++ that type keeps an element's `const`, which `auto` drops.
void generate_declaration(Pass *pass, Node *node, unsigned id, const char *value) {
    if (pass->options.is_cxx)
        generate(pass, "auto $v = (", id);
    generate_type(pass, node);
    if (pass->options.is_cxx)
        generate(pass, ")$s;", value);
    else
        generate(pass, "$v = $s;", id, value);
}

// The brackets stay the user's, since the host gives an access the place of one of them. A section
// with no nest is one that is never evaluated.
static void rewrite_section(Pass *pass, Node *section, Facts facts) {
    rewrite(pass, section->child);
    write_token(&pass->writer, section->op);
    if (facts.start)
        generate(pass, "$v +", facts.start);
    generate(pass, facts.counter ? "$v" : "0", facts.counter);
    if (facts.stride)
        generate(pass, "* $v", facts.stride);
    writer_end_replacing(&pass->writer, section->last - 1);
    write_token(&pass->writer, section->last);
}

static void write_builtin(Pass *pass, const Builtin *builtin, Node *call, Facts facts) {
    if (builtin->kind == BUILTIN_INDEX)
        generate(pass, facts.counter ? "($v + 0)" : "0L", facts.counter);
    else if (builtin->kind == BUILTIN_ALIGNED)
        generate(pass, "((unsigned long)($n) % ($n) ? __builtin_unreachable() : (void)0)",
                 call_arguments(call), call->last_child);
    else if (pass->writer.is_quoting)
        reduce_write_for_type(pass, builtin, call);
    else
        reduce_write(pass, builtin, call);
}

static bool is_root(const Node *node, Facts facts) {
    return facts.varies && !facts.has_nest && rank_is_statement(node);
}

static void replace(Pass *pass, Node *node, Facts facts) {
    writer_begin_replacing(&pass->writer, node->first);
    if (facts.value)
        generate(pass, "$v", facts.value);
    else if (facts.is_done)
        generate(pass, "(void)0");
    else if (is_root(node, facts))
        nest_write_statement(pass, node);
    else
        write_builtin(pass, builtin_called(node), node, facts);
    writer_end_replacing(&pass->writer, node->last);
}

// The first condition of an `if` and its `else if`s to be a mask with no nest yet, or NULL.
static Node *find_mask(const Node *statement) {
    FOR_CHILDREN (child, statement)
        if (facts_of(child).varies && !facts_of(child).has_nest)
            return child;
    return NULL;
}

static void rewrite_masked(Pass *pass, Node *statement, Node *mask) {
    const Token *keyword = mask->first - 2;
    rewrite_range(pass, statement, statement->first, keyword - 1);
    writer_begin_replacing(&pass->writer, keyword);
    nest_write_masked(pass, mask);
    writer_end_replacing(&pass->writer, statement->last);
}

// Local labels must come first in their block.
static void rewrite_body(Pass *pass, Node *body) {
    const Token *opening = body->first;
    for (const Node *child = body->child; child && child->kind == NODE_LOCAL_LABELS;
         child = child->next)
        opening = child->last;
    rewrite_range(pass, body, body->first, opening);
    length_keep_extents(pass, body->parent);
    rewrite_range(pass, body, opening + 1, body->last);
}

void rewrite(Pass *pass, Node *node) {
    bool is_quoting = pass->writer.is_quoting;
    Facts facts = is_quoting ? (Facts){0} : facts_of(node);
    Node *mask = node->kind == NODE_IF && !is_quoting ? find_mask(node) : NULL;
    if ((node->kind == NODE_FUNCTION || node->kind == NODE_DECLARATION) && !is_quoting)
        simd_declare(pass, node);
    if (facts.value || facts.is_done || is_root(node, facts) || builtin_called(node))
        replace(pass, node, facts);
    else if (node->kind == NODE_SECTION)
        rewrite_section(pass, node, facts);
    else if (mask)
        rewrite_masked(pass, node, mask);
    else if (node->kind == NODE_BLOCK && node->parent->kind == NODE_FUNCTION)
        rewrite_body(pass, node);
    else if (node->kind != NODE_UNEVALUATED || !simd_rewrite_attribute(pass, node))
        rewrite_range(pass, node, node->first, node->last);
}
