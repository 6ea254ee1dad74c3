// Reads an OpenMP directive from the text of a pragma whose macros have been expanded.
#pragma once

#include "front/token.h"

// The words of a directive's name. `parallel for simd` has three.
enum {
    OMP_PARALLEL = 1 << 0,
    OMP_FOR = 1 << 1,
    OMP_LOOP = 1 << 2,
    OMP_SIMD = 1 << 3,
    OMP_DISTRIBUTE = 1 << 4,
    OMP_SECTIONS = 1 << 5,
    OMP_SECTION = 1 << 6,
    OMP_SINGLE = 1 << 7,
    OMP_TASK = 1 << 8,
    OMP_TASKLOOP = 1 << 9,
    OMP_TARGET = 1 << 10,
    OMP_TEAMS = 1 << 11,
    OMP_MASKED = 1 << 12, // or master
    OMP_ATOMIC = 1 << 13,
    OMP_ORDERED = 1 << 14,
    OMP_SCAN = 1 << 15,
    OMP_TRANSFORM = 1 << 16, // tile and its kin, which need their loops as written
};

typedef struct {
    const char *text; // NULL if there is none
    int length;
} Words;

typedef struct {
    const Pragma *pragma;
    unsigned words; // 0 for any pragma that needs no marks
    Words name;
    const char *clauses;
} Directive;

Directive directive_read(const Pragma *pragma);
// The first of the token's directives to have one of these words. Its `words` are 0 if none has.
Directive directive_find(const Token *token, unsigned words);

// What the first clause of that name has in parentheses: empty if it has none.
Words directive_clause(const Directive *directive, const char *name);
// The same for the next such clause from `*at` on, which starts as `clauses` and is moved past it.
Words directive_next_clause(const char **at, const char *name);
// The word itself, where the first clause of that name has it.
Words directive_clause_word(const Directive *directive, const char *name, const char *word);
// Whether a clause gives each thread or lane its own copy of the variable.
bool directive_privatizes(const Directive *directive, const char *variable);
// How many nested loops give its iterations, or 0 if that is not written as a number.
unsigned directive_depth(const Directive *directive);
// Whether it is a loop whose iterations go to the same threads as those of others like it.
bool directive_is_static_loop(const Directive *directive);
// Whether it is a loop that gives each thread one block, and could take any other schedule.
bool directive_deals_blocks(const Directive *directive);
// The whole pragma, less a clause that has arguments.
void directive_print_without(const Directive *directive, const char *clause, Text *text);
