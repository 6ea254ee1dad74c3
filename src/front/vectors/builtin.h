// The notation's built-in functions.
#pragma once

#include "front/syntax.h"

typedef enum {
    BUILTIN_FOLD,     // add, mul, and, or, xor
    BUILTIN_TEST,     // all_zero and its kin
    BUILTIN_EXTREME,  // max, min
    BUILTIN_POSITION, // max_ind, min_ind
    BUILTIN_GENERAL,
    BUILTIN_MUTATING,
    BUILTIN_INDEX,
    BUILTIN_ALIGNED,
} BuiltinKind;

typedef struct {
    const char *name;
    BuiltinKind kind;
    unsigned arguments;
    const char *op;       // combines an element with the result, or says that it beats the result
    const char *identity; // of a fold or a test
    const char *test;     // what a test asks of each element
} Builtin;

// These give NULL for any other name or node. A program's own function of the name comes first.
const Builtin *builtin_named(const Token *token);
const Builtin *builtin_called(const Node *node);

// These accept NULL.
bool builtin_is_reduction(const Builtin *builtin);
bool builtin_is_sectional(const Builtin *builtin);

// The argument whose elements a reduction combines.
Node *builtin_operand(const Builtin *builtin, const Node *call);
