// Reads the OpenMP directives among a Fortran file's statements.
#pragma once

#include "front/fortran/scan.h"

// The words of a directive's name. `end parallel do` has three.
enum {
    OMP_PARALLEL = 1 << 0,
    OMP_DO = 1 << 1,
    OMP_LOOP = 1 << 2,
    OMP_SIMD = 1 << 3,
    OMP_DISTRIBUTE = 1 << 4,
    OMP_SECTIONS = 1 << 5,
    OMP_SECTION = 1 << 6,
    OMP_SINGLE = 1 << 7,
    OMP_TASK = 1 << 8,
    OMP_TASKLOOP = 1 << 9,
    OMP_TASKGROUP = 1 << 10,
    OMP_TARGET = 1 << 11,
    OMP_DATA = 1 << 12, // what follows `target` when that begins no region of code
    OMP_TEAMS = 1 << 13,
    OMP_MASKED = 1 << 14, // or master
    OMP_ATOMIC = 1 << 15,
    OMP_ORDERED = 1 << 16,
    OMP_SCAN = 1 << 17,
    OMP_TRANSFORM = 1 << 18, // tile and its kin
    OMP_WORKSHARE = 1 << 19,
    OMP_CRITICAL = 1 << 20,
    OMP_END = 1 << 21,
    OMP_LOOPS = OMP_DO | OMP_LOOP | OMP_SIMD | OMP_DISTRIBUTE | OMP_TASKLOOP,
};

// Sets the statement's words, name and clauses.
void fortran_directive_read(Statement *directive, Arena *arena);
// What follows the name of the first such clause, or NULL.
const char *fortran_clause(const Statement *directive, const char *name);
// On the directive or on the one that ends its construct.
bool fortran_has_nowait(const Statement *directive);
bool fortran_privatizes(const Statement *directive, const char *variable);
// How many nested loops give its iterations, or 0 if that is not written as a number.
unsigned fortran_loop_depth(const Statement *directive);
// Whether the construct has a directive with one of these words within it.
bool fortran_holds(const Statement *construct, unsigned words);
// The argument of `schedule` after any modifiers, as in "static,4)"; "static)" if it has none.
const char *fortran_schedule(const Statement *directive);
// The directive's text with another schedule.
const char *fortran_with_schedule(const Statement *directive, const char *schedule, Arena *arena);
