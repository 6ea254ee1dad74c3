// Types are left to the host, so each mark is a call under a condition that is a constant. It
// needs builtins that only C has.
#include "front/openmp/inexact.h"

#include "front/openmp/walk.h"

#include <string.h>

// As __builtin_classify_type numbers them. An array counts as a pointer, and complex follows real.
enum {
    CLASS_POINTER = 5,
    CLASS_REAL = 8
};

enum {
    MOST_DIMENSIONS = 2
};

static const char spaces[] = " \t";

// The variable, or one of its elements if it has any. It is never evaluated.
static void print_element(Text *text, const char *variable, unsigned dimensions) {
    if (!dimensions) {
        text_print(text, "(%s)", variable);
        return;
    }
    Text outer = {0};
    print_element(&outer, variable, dimensions - 1);
    text_print(
        text,
        "(*__builtin_choose_expr(__builtin_classify_type(%s) == %d, %s, (__typeof__(%s) *)0))",
        outer.bytes, CLASS_POINTER, outer.bytes, outer.bytes);
    text_free(&outer);
}

static void add_mark(Marker *marker, const char *value, const char *name) {
    text_print(marker->output,
               " if (__builtin_classify_type(%s) / 2 == %d) {"
               " extern void __heddle_omp_inexact(const char *); __heddle_omp_inexact(\"%s\"); }",
               value, CLASS_REAL / 2, name);
}

static void mark_variable(Marker *marker, const char *item) {
    char *name = string_format("%.*s", (int)strcspn(item, " \t[,)"), item);
    Text element = {0};
    print_element(&element, name, MOST_DIMENSIONS);
    if (name[0])
        add_mark(marker, element.bytes, name);
    text_free(&element);
    free(name);
}

// [MODIFIER,] OPERATOR: ITEM, ...
static void mark_clause(Marker *marker, Words clause) {
    const char *colon = memchr(clause.text, ':', (size_t)clause.length), *sign = colon;
    while (sign && sign > clause.text && strchr(spaces, sign[-1]))
        sign--;
    if (!sign || sign == clause.text || !strchr("+-*", sign[-1]))
        return;
    int depth = 0;
    for (const char *at = colon; at < clause.text + clause.length; at++) {
        depth += (*at == '[') - (*at == ']');
        if (at == colon || (*at == ',' && !depth))
            mark_variable(marker, at + 1 + strspn(at + 1, spaces));
    }
}

// The lanes of a simd loop are combined in the same order in every run.
void inexact_mark_reductions(Marker *marker, const Directive *directive) {
    static const char *const names[] = {"reduction", "in_reduction"};
    if (directive->words == OMP_SIMD || marker->marks->cxx_ending)
        return;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *at = directive->clauses;
        for (Words clause; (clause = directive_next_clause(&at, names[i])).text;)
            mark_clause(marker, clause);
    }
}

// `compare` makes a minimum or a maximum, which is exact.
void inexact_mark_atomic(Marker *marker, const Directive *directive, const Node *target) {
    if (directive_clause(directive, "compare").text || marker->marks->cxx_ending)
        return;
    Text value = {0};
    node_print_tokens(target, &value);
    add_mark(marker, text_string(&value), "");
    text_free(&value);
}
