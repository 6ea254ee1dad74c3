// `#pragma simd` becomes `#pragma omp simd`. One element at a time is always a right way to run
// such a loop, so where OpenMP cannot say the same, the pragma just goes.
#include "front/vectors/clause.h"
#include "front/vectors/header.h"
#include "front/vectors/pass.h"
#include "front/vectors/scan.h"

#include <string.h>

typedef struct {
    Pass *pass;
    const Token *keyword; // of the loop
    const Pragma *pragma;
    Text text; // of the new pragma
    bool is_dropped;
} Translation;

static void report(Pass *pass, const Pragma *pragma, Level level, const char *message) {
    Place place = {pragma->file->name, pragma->line, 1};
    Diagnostic *added = diagnostics_add(pass->diagnostics, level, place, "%s", message);
    added->option = level == LEVEL_WARNING ? "cilk-simd" : NULL;
    pass->has_failed |= level == LEVEL_ERROR;
}

bool simd_is_allowed_in(const Node *node) {
    return !node_is_under_pragma(node, " simd") && !node_is_under_pragma(node, "omp atomic");
}

// The hosts let only one of their pragmas govern a loop.
static bool has_rival(const Token *token) {
    static const char *const rivals[] = {"omp", "GCC", "clang", "unroll", "nounroll"};
    for (const Pragma *pragma = token->pragmas; pragma; pragma = pragma->next)
        for (size_t i = 0; i < COUNT_OF(rivals); i++)
            if (pragma_after(pragma, rivals[i]))
                return true;
    return false;
}

static void translate_clause(Translation *to, const Clause *clause) {
    bool is_about_data = clause_is(clause, "private firstprivate lastprivate reduction linear");
    if (is_about_data && to->keyword->kind == TOKEN_CILK_FOR) {
        report(to->pass, to->pragma, LEVEL_ERROR,
               "before a cilk_for, #pragma simd cannot name variables; declare a private one in "
               "the body, and use a reducer for a reduction");
    } else if (clause_is(clause, "linear")) {
        clause_print_linear(clause, &to->text);
    } else if (clause_is(clause, "firstprivate")) {
        to->is_dropped = true;
    } else if (is_about_data) {
        clause_print(clause, &to->text);
    } else if (clause_is(clause, "vectorlength")) {
        clause_print_first(clause, "safelen(", &to->text);
    } else if (clause_is(clause, "vectorlengthfor")) { // the narrowest vectors have 16 bytes
        clause_print_first(clause, "safelen(1 + 15 / sizeof(", &to->text);
        text_add_char(&to->text, ')');
    } else if (!clause_is(clause, "assert noassert vecremainder novecremainder")) {
        report(to->pass, to->pragma, LEVEL_WARNING,
               arena_format(&to->pass->unit->arena,
                            "'%s' is no clause of #pragma simd, so the pragma is ignored",
                            clause->name->name->text));
        to->is_dropped = true;
    }
}

static void translate_clauses(Translation *to, const char *clauses) {
    Tokens tokens;
    tokens_read(&tokens, &to->pass->unit->arena, clauses, strlen(clauses), DIALECT_CILK);
    const Token *at = tokens.list.items + 1, *end = tokens.list.items + tokens.list.count - 1;
    for (Clause clause; clause_read(&at, end, &clause);)
        translate_clause(to, &clause);
    if (at < end) {
        report(to->pass, to->pragma, LEVEL_WARNING,
               "the clauses of this #pragma simd cannot be read, so it is ignored");
        to->is_dropped = true;
    }
    tokens_free(&tokens);
}

// The keyword of the loop that starts at this token, or NULL.
static const Token *loop_keyword(const Token *token) {
    if (token->kind == TOKEN_GRAINSIZE) {
        while (token->kind != TOKEN_GRAINSIZE_END && token->kind != TOKEN_END)
            token++;
        token += token->kind != TOKEN_END;
    }
    return token->kind == TOKEN_FOR || token->kind == TOKEN_CILK_FOR ? token : NULL;
}

// Returns the pragma's new text.
static const char *translate(Pass *pass, const Token *token, const Pragma *pragma) {
    Translation to = {.pass = pass, .keyword = loop_keyword(token), .pragma = pragma};
    pass->has_changed = true;
    if (!to.keyword) {
        report(pass, pragma, LEVEL_WARNING,
               "no for loop follows this #pragma simd, so it is ignored");
        return "";
    }
    to.is_dropped = !header_is_canonical(to.keyword) || has_rival(token) || has_rival(to.keyword);
    text_add(&to.text, "#pragma omp simd");
    translate_clauses(&to, pragma_after(pragma, "simd"));
    const char *text = arena_adopt_text(&pass->unit->arena, &to.text);
    return to.is_dropped ? "" : text;
}

void simd_translate_pragmas(Pass *pass) {
    LIST_EACH (token, &pass->unit->tokens.list) {
        // -fopenmp-simd would bring to life what the user's own options leave dead.
        for (Pragma *pragma = token->pragmas; pragma; pragma = pragma->next)
            if (!pass->options.has_openmp && pragma_after(pragma, "omp"))
                pragma->text = "";
        for (Pragma *pragma = token->pragmas; pragma; pragma = pragma->next)
            if (pragma_after(pragma, "simd"))
                pragma->text = translate(pass, token, pragma);
    }
}
