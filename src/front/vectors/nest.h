// The loops that visit each element, and what is computed before them:
//
//     y[i:n] += f() * x[0:n:2];
//
//     const long start = i, count = n; __auto_type scalar = f(); const long from = 0, stride = 2;
//     #pragma omp simd
//     for (k = 0; k < count; k++) y[start + k] += scalar * x[from + k * stride];
#pragma once

#include "front/vectors/pass.h"

typedef struct {
    unsigned counter, count; // ids
    bool has_count;
    Node *constant; // the first section whose length is a constant, or NULL
} Dimension;

typedef struct {
    Pass *pass;
    const Node *root;
    unsigned rank;
    Dimension *dimensions; // from the outermost loop inwards
    bool is_ordered;       // its elements might disturb one another, so they are taken in turn
} Nest;

// Each writes declarations, in a block that the caller has opened.
Nest nest_begin(Pass *pass, const Node *root, unsigned rank);
void nest_prepare(Nest *nest, Node *expression);
// The heads of the loops, whose body is the next statement. `clauses` are for `omp simd`.
void nest_write_loops(const Nest *nest, const char *clauses);

void nest_write_statement(Pass *pass, Node *expression);
// The part of an `if` from this condition to the end.
void nest_write_masked(Pass *pass, Node *mask);
