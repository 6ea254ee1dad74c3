// The clauses of `#pragma simd` and of a vector attribute, and their spelling in OpenMP.
#pragma once

#include "front/token.h"

typedef struct {
    const Token *name;
    const Token *first, *end; // what is in its parentheses; `end` is just past that
} Clause;

// Reads the clause at `*at` and steps past it. Returns false at `end`, or at what is no clause.
bool clause_read(const Token **at, const Token *end, Clause *clause);
// `names` are separated by spaces.
bool clause_is(const Clause *clause, const char *names);

// Each adds a space first. `opening` ends in the parenthesis that these close.
void clause_print(const Clause *clause, Text *text);
void clause_print_first(const Clause *clause, const char *opening, Text *text);
// Each variable has a step of its own in Cilk Plus, and a clause has one step in OpenMP.
void clause_print_linear(const Clause *clause, Text *text);
