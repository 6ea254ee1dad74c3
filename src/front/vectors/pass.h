// What the files of this folder share.
//
//     section    a[start:length:stride], or a[:]
//     rank       how many dimensions an expression has; that of a[0:n][0:m] + 1 is 2
//     to vary    to have a value for each element: to have a rank, or hold an implicit index
//     scalar     an operand that does not vary. It is held: computed once, before the loops
//     mask       a condition of an `if` that varies
//     nest       the loops for one statement, one masked `if`, or one reduction
//     guard      a scalar condition within a nest, which protects the scalars that depend on it
//
// rank.c measures and checks the whole tree. Then rewrite.c writes it, with a nest for each root.
#pragma once

#include "front/type.h"
#include "front/vectors/builtin.h"
#include "front/vectors/vectors.h"
#include "front/vectors/writer.h"

// A format for the variable with an id.
#define GENERATED_NAME "__heddle_vector_%u"

typedef struct {
    Unit *unit;
    VectorOptions options;
    Diagnostics *diagnostics;
    Writer writer;
    unsigned last_id; // of generated names
    bool has_changed, has_failed;
} Pass;

// A node's note. Most nodes have none.
typedef struct {
    unsigned rank;
    bool varies;
    bool has_nest; // under a mask from the start, and a root once its own is being written

    // Set as its nest is written. Each is the id of a generated variable, or 0.
    unsigned value;         // of a held scalar
    unsigned counter;       // of a section or an implicit index
    unsigned start, stride; // of a section
    bool is_done;           // a scalar that was evaluated for its effects alone
} Facts;

// A symbol's note.
typedef struct {
    bool is_vector_function;
    unsigned extent; // of an array parameter: the id of the variable that keeps its bound, or 0
} SymbolFacts;

// vectors.c
Diagnostic *pass_report(Pass *pass, Level level, const Token *token, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
Facts *facts_for(Pass *pass, Node *node);
SymbolFacts *symbol_facts_for(Pass *pass, Symbol *symbol);

static inline Facts facts_of(const Node *node) {
    return node->note ? *(const Facts *)node->note : (Facts){0};
}

// rank.c
void rank_measure(Pass *pass, Node *node);
// Whether its value is unused: it is a whole statement, or one of several between commas.
bool rank_is_statement(const Node *node);

// length.c
// Whether a small integer is all that the expression can be, as far as its literals tell.
bool length_evaluate(const Node *node, long *value);
// Checks that the array of `a[:]` has a known length.
void length_check_whole(Pass *pass, Node *section);
// In C++ only the host knows, so this writes an assertion.
void length_assert_whole(Pass *pass, Node *section);
// Writes what keeps the bounds of a function's array parameters.
void length_keep_extents(Pass *pass, const Node *function);
void length_write(Pass *pass, Node *section);
bool length_is_constant(const Node *section);
// Refuses two constant lengths that differ, or writes an assertion so that the host can.
void length_compare(Pass *pass, Node *first, Node *section);

// overlap.c
// Warns if an assignment certainly reads elements that it writes at another position.
void overlap_check(Pass *pass, Node *assignment);

// rewrite.c
void rewrite(Pass *pass, Node *node);
// The node's tokens and children, from `first` to `last`.
void rewrite_range(Pass *pass, Node *node, const Token *first, const Token *last);
// Generated code. In the template, $n is a node; $t is a node written only for its type; $s is a
// string; and $v is the generated variable with an id.
void generate(Pass *pass, const char *template, ...);
// Generates the type of an expression's value.
void generate_type(Pass *pass, Node *node);
// Declares a variable of that type, with a first value.
void generate_declaration(Pass *pass, Node *node, unsigned id, const char *value);

// scalar.c
// Writes what holds a scalar, unless it can stay where it is. `guard` is a variable's id, or 0.
void scalar_prepare(Pass *pass, Node *scalar, unsigned guard);

// reduce.c
void reduce_write(Pass *pass, const Builtin *builtin, Node *call);
void reduce_write_for_type(Pass *pass, const Builtin *builtin, Node *call);

// simd_loop.c
// Changes the text of each `#pragma simd`.
void simd_translate_pragmas(Pass *pass);
// Whether `omp simd` may stand here, given the constructs around it.
bool simd_is_allowed_in(const Node *node);

// simd_function.c
// Writes the pragmas that take the place of a declaration's vector attributes, if it has any.
void simd_declare(Pass *pass, Node *declaration);
// Returns false, with nothing written, if the attribute has no `vector`.
bool simd_rewrite_attribute(Pass *pass, const Node *attribute);
bool simd_is_vector_function(const Symbol *symbol);
