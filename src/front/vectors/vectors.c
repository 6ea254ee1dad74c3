// Parses a file, checks its notation, and writes it again with loops.
#include "front/vectors/fragments.h"
#include "front/vectors/pass.h"
#include "front/vectors/scan.h"

// What only overloading can tell in C++: the type of a sum, and whether a name is cheap to copy.
static const char cxx_prelude[] =
    "template <class __T> __T __heddle_summed(__T); int __heddle_summed(bool); "
    "template <class __T> "
    "struct __heddle_class { static const bool __is = __is_class(__T) || __is_union(__T); }; "
    "template <class __T, bool = __heddle_class<__T>::__is> "
    "struct __heddle_kind { typedef __T __scalar; }; "
    "template <class __T> struct __heddle_kind<__T, true> { typedef __T &__object; }; "
    "template <class __T> inline __attribute__((__always_inline__)) "
    "typename __heddle_kind<__T>::__scalar __heddle_held(__T __x) { return __x; } "
    "template <class __T> inline __attribute__((__always_inline__)) "
    "typename __heddle_kind<__T>::__object __heddle_held(__T &__x) { return __x; }";

Diagnostic *pass_report(Pass *pass, Level level, const Token *token, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *added = diagnostics_vadd(
        pass->diagnostics, level, token_place(&pass->unit->tokens, token), format, arguments);
    va_end(arguments);
    pass->has_failed |= level == LEVEL_ERROR;
    return added;
}

Facts *facts_for(Pass *pass, Node *node) {
    if (!node->note)
        node->note = ARENA_NEW(&pass->unit->arena, Facts);
    return node->note;
}

SymbolFacts *symbol_facts_for(Pass *pass, Symbol *symbol) {
    if (!symbol->note)
        symbol->note = ARENA_NEW(&pass->unit->arena, SymbolFacts);
    return symbol->note;
}

// What did not parse may be an extension that only the host knows, unless it has a section.
static void report_syntax_errors(Pass *pass) {
    const Diagnostic *error = pass->unit->errors.items;
    FOR_CHILDREN (node, pass->unit->root) {
        if (node->kind != NODE_SKIPPED)
            continue;
        if (scan_for_section(node->first, node->last)) {
            diagnostics_add(pass->diagnostics, LEVEL_ERROR, error->place, "%s", error->message);
            pass->has_failed = true;
        }
        error++;
    }
}

static void write_unit(Pass *pass, Text *lowered) {
    const Tokens *tokens = &pass->unit->tokens;
    const Token *first = tokens->list.items;
    pass->writer = (Writer){.tokens = tokens, .output = lowered, .previous = first, .line = first};
    if (pass->options.is_cxx) {
        writer_begin_replacing(&pass->writer, first + 1);
        generate(pass, cxx_prelude);
    }
    rewrite_range(pass, pass->unit->root, first + 1, first + tokens->list.count - 1);
}

// Returns whether there is a tree to go on with.
static bool read_unit(Pass *pass, const char *text, size_t length) {
    if (pass->options.is_cxx) {
        pass->has_failed = !fragments_parse(pass->unit, text, length, pass->diagnostics);
        return !pass->has_failed;
    }
    unit_parse(pass->unit, text, length, pass->options.dialect);
    report_syntax_errors(pass);
    return true;
}

bool vectors_lower(const char *text, size_t length, const VectorOptions *options, Text *lowered,
                   Diagnostics *diagnostics) {
    Unit unit;
    Pass pass = {.unit = &unit, .options = *options, .diagnostics = diagnostics};
    if (read_unit(&pass, text, length)) {
        simd_translate_pragmas(&pass);
        rank_measure(&pass, unit.root);
    }
    if (!pass.has_failed)
        write_unit(&pass, lowered);
    if (pass.has_failed || !pass.has_changed)
        text_free(lowered);
    unit_free(&unit);
    return !pass.has_failed;
}
