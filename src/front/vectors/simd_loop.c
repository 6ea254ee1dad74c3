// `#pragma simd` becomes `#pragma omp simd`. One element at a time is always a right way to run
// such a loop, so where OpenMP cannot say the same, the pragma just goes.
#include "front/vectors/clause.h"
#include "front/vectors/pass.h"
#include "front/vectors/scan.h"

#include <string.h>

typedef struct {
    Pass *pass;
    const Node *loop;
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

static bool names(const Node *node, const Symbol *symbol) {
    return node->kind == NODE_NAME && node->symbol == symbol;
}

static bool is_canonical_step(const Node *step, const Symbol *counter) {
    if (!node_is_write(step) || !names(step->child, counter))
        return false;
    if (!node_is_operator(step, NODE_ASSIGNMENT, '='))
        return step->op->kind != TOKEN_OTHER_ASSIGN;
    const Node *sum = step->last_child;
    return (node_is_operator(sum, NODE_BINARY, '+') || node_is_operator(sum, NODE_BINARY, '-')) &&
           names(sum->child, counter) && !node_child(sum, 2);
}

// OpenMP wants one counter, which the header sets, compares and steps.
static bool is_canonical(const Node *loop) {
    const Node *step = loop->last_child->previous, *test = step->previous, *start = test->previous;
    const Symbol *counter = for_start(start).symbol;
    if (!counter || node_child(start, 2) || test->kind != NODE_BINARY || node_child(test, 2) ||
        !(names(test->child, counter) || names(test->last_child, counter)) ||
        !is_canonical_step(step, counter))
        return false;
    int relation = test->op->kind;
    return relation == '<' || relation == '>' || relation == TOKEN_LESS_EQUAL ||
           relation == TOKEN_GREATER_EQUAL ||
           (relation == TOKEN_NOT_EQUAL && step->kind != NODE_ASSIGNMENT);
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
    if (is_about_data && to->loop->kind == NODE_CILK_FOR) {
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

static void translate_before(Pass *pass, const Node *loop, const Token *token) {
    for (Pragma *pragma = token->pragmas; pragma; pragma = pragma->next) {
        const char *clauses = pragma_after(pragma, "simd");
        if (!clauses)
            continue;
        Translation to = {.pass = pass, .loop = loop, .pragma = pragma};
        to.is_dropped = !is_canonical(loop) || has_rival(token) || has_rival(loop->first) ||
                        !simd_is_allowed_in(loop->parent);
        text_add(&to.text, "#pragma omp simd");
        translate_clauses(&to, clauses);
        const char *text = arena_adopt(&pass->unit->arena, text_release(&to.text));
        pragma->text = to.is_dropped ? "" : text;
        pass->has_changed = true;
    }
}

static void translate_loops(Pass *pass, const Node *node) {
    if (node->kind == NODE_FOR || node->kind == NODE_CILK_FOR)
        translate_before(pass, node, node->first);
    if (node->kind == NODE_CILK_FOR) // after its grain size
        translate_before(pass, node, node->op);
    FOR_CHILDREN (child, node)
        translate_loops(pass, child);
}

// -fopenmp-simd would bring to life what the user's own options leave dead.
static void erase_openmp(const Tokens *tokens) {
    LIST_EACH (token, &tokens->list)
        for (Pragma *pragma = token->pragmas; pragma; pragma = pragma->next)
            if (pragma_after(pragma, "omp"))
                pragma->text = "";
}

static void erase_strays(Pass *pass) {
    LIST_EACH (token, &pass->unit->tokens.list) {
        for (Pragma *pragma = token->pragmas; pragma; pragma = pragma->next) {
            if (!pragma_after(pragma, "simd") || token->kind == TOKEN_FOR)
                continue;
            report(pass, pragma, LEVEL_WARNING,
                   "no for loop follows this #pragma simd, so it is ignored");
            pragma->text = "";
            pass->has_changed = true;
        }
    }
}

void simd_translate_pragmas(Pass *pass) {
    if (!pass->options.has_openmp)
        erase_openmp(&pass->unit->tokens);
    translate_loops(pass, pass->unit->root);
    erase_strays(pass);
}
