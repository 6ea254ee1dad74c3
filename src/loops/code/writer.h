// What the parts that write code share.
#pragma once

#include "loops/code.h"
#include "loops/dependences.h"

#include <isl/ast.h>
#include <isl/ast_build.h>

typedef enum {
    MACRO_MIN,
    MACRO_MAX,
    MACRO_FLOOR,
    MACRO_APART,
    MACRO_COUNT,
} Macro;

typedef enum {
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_TIGHTLY,
} Binding;

// An expression in C. Its text lives in the nest.
typedef struct {
    const char *text;
    Binding binding;
    bool is_long;
} Phrase;

// A variable that the new code declares.
typedef struct {
    const CVariable *variable;
    const char *name;
} Local;

typedef LIST(const CVariable *) Variables;

// A loop that is being written. isl's iterators point at these.
typedef struct {
    Branch loop;
    const char *name;
    bool counts_down; // the counter is minus the iterator
    bool is_marked;   // as parallel, or as a vector loop
    Freedom freedom;
} OpenLoop;

typedef struct {
    const Order *order;
    Nest *nest;
    Parallelism parallelism;
    const Judgement *judgement;
    Code *code;

    const char *margin, *unit; // the nest's own indentation, and one step more
    int indent;
    unsigned line;
    bool uses[MACRO_COUNT];

    OpenLoop levels[MOST_DEPTH];
    bool is_in_parallel;
    bool hides_counters; // in macros, so that statements need them under their own names
    LIST(Local) locals;
    Variables owed; // to be declared at this depth or deeper
} Writer;

#define FORMAT(writer, ...) arena_format(&(writer)->nest->arena, __VA_ARGS__)

// rewrite.c
void write_line(Writer *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Text from the file, whose later lines lose the indentation of the line that holds `origin`.
void write_lines(Writer *writer, const char *text, unsigned origin);
const char *macro_name(Writer *writer, Macro macro);

// expressions.c. Each of these uses up its isl argument.
// `sign` times the expression, plus `offset`.
Phrase phrase_of(Writer *writer, isl_ast_expr *expression, long sign, long offset);
// Of the parameters. It is right wherever the value is defined.
Phrase phrase_of_value(Writer *writer, isl_pw_aff *value);
// Of the parameters, given that they are in `known`.
Phrase phrase_of_set(Writer *writer, isl_set *set, isl_set *known);
// "i < n"
const char *loop_condition(Writer *writer, const OpenLoop *level, isl_ast_expr *condition);
const char *bracketed(Writer *writer, Phrase phrase, Binding least);

// names.c. Returns NULL, or why there are none that will do.
const char *names_choose(Writer *writer);
const char *name_for_loop(Writer *writer, Branch loop);
const char *name_for_variable(const Writer *writer, const CVariable *variable);
bool mention_is_hidden(const Nest *nest, const Mention *mention);
// The depth of the statement's loop that has this counter; or -1.
int counter_depth(const Statement *statement, const CVariable *variable);

// statements.c
void write_statement(Writer *writer, const Statement *statement, isl_ast_expr *call, bool declares);
void write_declaration(Writer *writer, const CVariable *variable);
// It only copies a folded scalar to where that already is.
bool statement_is_idle(const Statement *statement);

// tree.c. Returns NULL if the budget ran out.
isl_ast_node *tree_build(Writer *writer);
const Piece *tree_piece(isl_ast_node *statement);
Branch tree_loop(const Writer *writer, isl_ast_node *loop);
// loops.c
void write_loops(Writer *writer, isl_ast_node *tree);
// Whether it needs a declaration around this node, and not only in loops within it.
bool is_declared_around(Writer *writer, isl_ast_node *node, const CVariable *variable);

// marks.c. Writes any directive, and returns the keyword for the loop.
const char *write_marks(Writer *writer, OpenLoop *level);

// guard.c
Arguments guard_conditions(Writer *writer);
void write_allocations(Writer *writer);
void write_last_values(Writer *writer);
