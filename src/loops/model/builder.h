// What the parts that build a model share.
#pragma once

#include "loops/nest.h"

enum {
    LIKELY_SIZE = 1500,          // of a parameter about which nothing is known
    LIKELY_LENGTH = 1000 * 1000, // of a loop that is alone, or a product of sizes
};

// A sum of products, each of some factors that have parameters alone and one affine `value`.
typedef struct {
    int count;
    struct Product {
        int factor_count;
        isl_pw_aff *factors[MOST_FACTORS], *value;
    } products[MOST_FACTORS + 2];
} Polynomial;

// An access whose subscripts may yet be split.
typedef struct {
    Statement *statement;
    size_t index;
    isl_set *domain;
    Polynomial *subscripts[MOST_SUBSCRIPTS]; // NULL where one depends on data
} Draft;

typedef struct {
    Nest *nest;
    int depth, beta[MOST_LOOPS + 1];
    const Loop *loops[MOST_LOOPS];
    isl_set *domain;      // of the code being read; it has `depth` dimensions
    isl_set *wraps;       // where what has been converted so far would not have its value in C
    bool may_wrap_back;   // a part of what has been converted may wrap, unless it keeps its C type
    const Term *obstacle; // what the last conversion that failed stopped at
    LIST(Draft) drafts;
    LIST(const Term *) invariants; // the terms that parameters stand for
    Statement *header;             // has the reads of all bounds and conditions
    unsigned comments_from;
} Builder;

// affine.c and conditions.c. The results belong to the nest, and are NULL if the term has no such
// form.
isl_pw_aff *affine_value(Builder *builder, const Term *term);
isl_set *affine_condition(Builder *builder, const Term *term);
Polynomial *affine_polynomial(Builder *builder, const Term *term);
// Whether each factor of one is among the other's, and which of those they are, as bits.
bool product_divides(const struct Product *one, const struct Product *other, unsigned *shared);
// It stays the same in every build, or the guard will notice.
bool affine_constant(Builder *builder, const Term *term, long *value);
// Assumes that nothing converted since the last call wraps around, within `where`.
void affine_assume_no_wrap(Builder *builder, isl_set *where);
void affine_note_range(Builder *builder, isl_pw_aff *value, CType type);
// Uses up the set.
void builder_assume_never(Builder *builder, isl_set *cases);
bool builder_writes(const Builder *builder, const CVariable *variable);
const Loop *builder_loop_of(const Builder *builder, const CVariable *variable);

// accesses.c
bool accesses_read(Builder *builder, Statement *statement, const Term *term);
// The variable and its fields, with no subscript; or NULL.
const char *path_text(Builder *builder, const Term *term);
// reductions.c: sets `reduction`, once the accesses have been read.
void reduction_notice(Statement *statement);

// helpers.c
// To the maths library, or to a function with the `const` attribute.
bool call_is_known_pure(const Term *call);
bool function_is_helper(const CFile *file, const char *name);
// irregular.c
bool loop_is_irregular(const Builder *builder, const Term *loop);
// Whether it is an `if (...) continue;` directly in the body of a `for`.
bool is_skip(const Term *term);
// shapes.c
bool shapes_settle(Builder *builder);
// sizes.c
void sizes_guess(Nest *nest);
// protection.c: sets `untouched`.
void protection_find(Nest *nest);
// overlaps.c
bool overlaps_find(Builder *builder);

bool is_vouched(const Arguments *names, const char *name);
