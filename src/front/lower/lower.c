// Parses a file, and lowers each declaration that needs it. The rest of the text is copied.

#include "base/strings.h"
#include "front/lower/emit.h"

#include <string.h>

static bool has_cilk(const Node *node) {
    for (const Token *token = node->first; token <= node->last; token++)
        if (token_is_cilk(token))
            return true;
    return false;
}

static bool has_reducers(const Unit *unit) {
    LIST_EACH (token, &unit->tokens.list)
        if (token->kind == TOKEN_HYPEROBJECT)
            return true;
    return false;
}

// What did not parse may be an extension that only the host knows, and can pass through unless it
// holds Cilk or might use a reducer. Earlier errors are shown too, as they may be the cause.
static bool report_syntax_errors(const Unit *unit, Diagnostics *diagnostics) {
    size_t seen = 0, fatal = 0;
    bool any_is_fatal = unit->errors.count && has_reducers(unit);
    FOR_CHILDREN (node, unit->root) {
        if (node->kind != NODE_SKIPPED)
            continue;
        seen++;
        if (has_cilk(node) || (any_is_fatal && !node->last->file->is_system))
            fatal = seen;
    }
    for (size_t i = 0; i < fatal && i < 10; i++)
        diagnostics_add(diagnostics, LEVEL_ERROR, unit->errors.items[i].place, "%s",
                        unit->errors.items[i].message);
    return fatal > 0;
}

static bool is_inline(const Node *function) {
    const Node *specifiers = function_specifiers(function);
    return node_has_token(specifiers, "__inline") || node_has_token(specifiers, "__inline__") ||
           node_has_token(specifiers, "inline");
}

static bool is_kept_unnamed(const Node *function) {
    for (const Token *token = function->first; token < function->last_child->first; token++)
        if (string_is_among(token->text, token->length,
                            "constructor __constructor__ destructor __destructor__ used __used__"))
            return true;
    return false;
}

// A header such as immintrin.h defines thousands of inline functions, and the host takes longer to
// read those than to compile the program. Ours are named only by the code that is yet to be
// written.
static bool is_unused_header_function(const Node *node) {
    if (node->kind != NODE_FUNCTION || !node->last->file->is_system || node->first->pragmas)
        return false;
    const Symbol *function = node->symbol;
    return function->name->mentions == 1 && is_inline(node) &&
           (function->storage & STORAGE_STATIC ||
            node_has_token(function_specifiers(node), "__gnu_inline__")) &&
           !is_kept_unnamed(node) && !string_starts(function->name->text, "__heddle_");
}

// Keeps the lines and their markers.
static void add_blanked(Text *lowered, const char *at, const char *end) {
    while ((at = memchr(at, '\n', (size_t)(end - at)))) {
        bool is_marker = string_starts(++at, "# ");
        text_add_char(lowered, '\n');
        text_add_bytes(lowered, at, is_marker ? strcspn(at, "\n") : 0);
    }
}

static void lower_unit(Lowering *lowering, Text *lowered) {
    const Tokens *tokens = &lowering->unit->tokens;
    const char *copied = tokens->text;
    FOR_CHILDREN (node, lowering->unit->root) {
        if (node->kind == NODE_SKIPPED)
            continue;
        bool is_unused = is_unused_header_function(node);
        Plan plan = is_unused ? (Plan){0} : plan_declaration(lowering, node);
        if (lowering->has_failed || !(is_unused || plan.has_rewrites || has_cilk(node)))
            continue;
        text_add_bytes(lowered, copied, (size_t)(node->first->text - copied));
        copied = node->last->text + node->last->length;
        if (is_unused)
            add_blanked(lowered, node->first->text, copied);
        else
            emit_external(lowering, &plan, lowered);
    }
    text_add_bytes(lowered, copied, (size_t)(tokens->text + tokens->length - copied));
}

LowerStatus front_lower(const char *text, size_t length, const LowerOptions *options, Text *lowered,
                        Diagnostics *diagnostics) {
    Unit unit;
    unit_parse(&unit, text, length, options->dialect);
    LowerStatus status = unit.is_too_deep ? LOWER_MISUSE : LOWER_SYNTAX_ERROR;
    if (!report_syntax_errors(&unit, diagnostics)) {
        Lowering lowering = {.unit = &unit, .options = *options, .diagnostics = diagnostics};
        lower_unit(&lowering, lowered);
        status = lowering.has_failed ? LOWER_MISUSE : LOWER_DONE;
    }
    unit_free(&unit);
    return status;
}
