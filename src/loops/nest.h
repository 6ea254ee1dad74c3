// A loop nest in the polyhedral model.
//
//   instance    One run of a statement, named by the values of the counters around it.
//   domain      A statement's instances, as a set of integer points.
//   parameter   An integer that does not change in the nest, such as `n`.
//   array       Anything that statements read or write. A scalar is one with no subscript.
//   temporary   An array whose last value nobody needs. Only the flow of its values matters.
//   object      Storage that another name might reach: a variable, or what a pointer points to.
//   order       When each instance runs. See order.h.
//   beta        A statement's place in the tree of loops: its index among siblings at each depth.
//
// The isl objects in these types belong to the nest, which frees them: copy one to use it up.
#pragma once

#include "loops/syntax.h"

#include <isl/aff.h>
#include <isl/map.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

enum {
    MOST_LOOPS = 8,  // around a statement, as it is written
    MOST_DEPTH = 24, // once it has been transformed
    MOST_SUBSCRIPTS = 8,
    MOST_FACTORS = 3, // of a stride
    MOST_STATEMENTS = 200,
};

// Opens the block that a rewritten nest falls back on.
#define FALLBACK_COMMENT "/* the loops as they were written */"

// What the user has said of the program, and wants of the result.
typedef struct {
    Arguments pure, disjoint; // names, or "all"
    Arguments sizes;          // NAME=VALUE, the usual values of parameters
    bool reorders_sums;
} Vouchers;

typedef struct {
    const char *key;
    const char *text; // as C
    CType type;
    bool is_constant; // a macro, which may differ in another build
    bool is_compound; // its text needs brackets
    long likely;      // its value, or a guess at it
} Parameter;

typedef struct {
    const char *text; // an expression for the variable, or the pointer
    const CVariable *variable;
    bool is_pointer, is_restrict, is_written;
    bool has_rows;         // it is reached through pointers that differ from element to element
    bool is_indexed;       // its first subscript counts its elements
    const Term *term;      // its first access
    const Term *unbounded; // an access whose first subscript is unknown; or NULL
    isl_set *touched;      // first subscripts
    int stride_count;
    isl_pw_aff *strides[MOST_FACTORS]; // by which those are multiplied, in flat indexing
} Object;

typedef struct {
    const char *key, *name;
    const Term *term; // its first access
    Object *object;
    CVariable *variable; // if it is the whole of one
    CType type;          // of an element
    bool is_written, is_temporary, is_declared_within;
} Array;

typedef struct {
    const Term *term;
    Array *array;
    bool writes;
    int subscript_count;
    isl_pw_aff *subscripts[MOST_SUBSCRIPTS]; // NULL where one depends on data
    isl_map *map;                            // from instances to elements
} Access;

typedef struct Loop {
    const Term *term;
    CVariable *counter;
    long step;
    bool steps_in_test; // as in `i-- > 0`, which sees 1 more than the body does
    int depth;          // of the loops around it
    const struct Loop *outer;
    isl_set *exits; // the outer counters, and then its own as it ends
} Loop;

// A counter or a temporary, where a statement names it.
typedef struct {
    const Term *term;
    bool is_in_subscript;
} Mention;

typedef struct Statement Statement;

// Where a scalar is kept instead, as part of a statement.
typedef struct {
    const CVariable *variable;
    const Statement *owner; // that has `destination`
    const Term *destination;
    const struct Expansion *expansion;
} Lodging;

struct Statement {
    int number;
    const Term *term;
    Span span;            // of a declaration, from its name and without its semicolon
    const char *comments; // that belong to it
    int depth, beta[MOST_LOOPS + 1];
    const Loop *loops[MOST_LOOPS];
    isl_set *domain;
    bool has_loop; // one whose course depends on data
    LIST(Access) accesses;
    LIST(Mention) mentions;
    LIST(Lodging) lodgings;
    const char *reduction; // "+" if it only adds to the element that it writes, and so on; or NULL
    int operations, slow_operations;
};

// Of an assignment or a reduction, whose last access it is.
static inline const Access *statement_write(const Statement *statement) {
    return &statement->accesses.items[statement->accesses.count - 1];
}

// A scalar that has become an array on the heap, with an element for each iteration of some loops.
typedef struct Expansion {
    Array *array;
    int depth;
    isl_pw_aff *lows[MOST_LOOPS], *counts[MOST_LOOPS]; // of the parameters
} Expansion;

typedef enum {
    DEPENDENCE_FLOW,
    DEPENDENCE_ANTI,
    DEPENDENCE_OUTPUT,
} DependenceKind;

typedef struct {
    DependenceKind kind;
    const Statement *from, *to;
    const Access *source, *sink;
    isl_map *map; // from each instance to the later ones that touch the same element
} Dependence;

// The values of a temporary.
typedef struct {
    const Array *array;
    const Statement *from, *to; // `from` is NULL for the value that it had before the nest
    isl_map *map;               // from each write to the reads that get it; or from nothing
} Flow;

typedef LIST(Flow) Flows;

typedef struct {
    const Object *one, *other;
} Overlap;

typedef struct {
    Place place;
    const char *reason, *help;
} Refusal;

typedef struct {
    void *object;
    void *(*free)(void *);
} Kept;

typedef struct {
    CFile *file;
    const CFunction *function;
    const Vouchers *vouchers;
    LIST(const Term *) roots;
    Span span;
    bool is_scop;
    Refusal refusal;   // why it has no model; its reason is NULL if it has one
    Refusal untouched; // why it may not be rewritten, likewise

    isl_ctx *isl;
    Arena arena;
    LIST(Kept) kept;
    LIST(Parameter) parameters;
    LIST(Object *) objects;
    LIST(Array *) arrays;
    LIST(Loop *) loops;
    LIST(Statement *) statements;
    LIST(Expansion *) expansions;
    isl_set *assumed;       // the parameters for which the model is true
    LIST(Overlap) overlaps; // pairs that must be apart for that

    LIST(Dependence) dependences;
    Flows flows;
} Nest;

#define KEEP(nest, type, object)                                                                   \
    ((isl_##type *)nest_keep(nest, object, (void *(*)(void *))isl_##type##_free))
void *nest_keep(Nest *nest, void *object, void *(*free)(void *));

typedef LIST(Nest *) Nests;

// Each is as yet without a model. Within one that is refused, nest_find_within finds more.
Nests nests_find(CFile *file, const Vouchers *vouchers);
void nest_find_within(const Nest *nest, Nests *nests);
// Another that is the same, before it was modelled.
Nest *nest_again(const Nest *nest);
// Returns false if it is refused.
bool nest_model(Nest *nest);
// In place of any that the array had.
void nest_find_dependences(Nest *nest, Array *array);
void nest_free(Nest *nest);

// budget.c. isl may now work for so long on this nest, and on no other is it watched. Past that,
// all that it gives is void.
void nest_set_budget(Nest *nest, int seconds);
void nest_end_budget(const Nest *nest);
bool nest_is_over_budget(const Nest *nest);
// NULL, or why nothing that isl gave under this budget can be trusted.
const char *nest_trouble(Nest *nest);

// Returns false. Only the first refusal is kept.
bool nest_refuse(Nest *nest, const Term *term, const char *help, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
unsigned nest_line(const Nest *nest);
bool nest_contains(const Nest *nest, const Term *term);
// Whether the program may read what the nest leaves in it.
bool nest_leaves_live(const Nest *nest, const CVariable *variable);
// The parameters, at their likely values.
isl_set *nest_likely(const Nest *nest);
const Parameter *nest_parameter(const Nest *nest, const char *name);
