// Turns the addresses of a process that has ended into source: lines, calls and variables. Names
// are the user's own, without what the translation of Cilk or OpenMP added.
#pragma once

#include "base/arena.h"
#include "base/diagnostic.h"

#include <stdint.h>

typedef struct Symbols Symbols;

// Every string that it gives lives in `arena`.
Symbols *symbols_new(Arena *arena);
void symbols_free(Symbols *symbols);
// `bias` is what the loader added to the file's addresses. A file that cannot be read is ignored.
void symbols_add_module(Symbols *symbols, const char *path, uint64_t bias);
// Until it is set to NULL again, a path under this folder is shown as relative even if that takes
// `..`. It is for a copy of the user's files, where the copy's own path would mean nothing.
void symbols_set_neighborhood(const char *folder);
// A source file's path as reports show it: relative, if it is under the current folder. `path` is
// as the compiler was given it, which is from the folder that it ran in.
const char *symbols_show_source(Symbols *symbols, const char *path);

typedef LIST(const char *) Names;

// Adds the libraries, and the files within the others, that have no symbol which starts with one of
// `marks`. That list ends in NULL. The system's own libraries and start-up files are left out.
void symbols_add_unmarked(Symbols *symbols, const char *const *marks, Names *names);

// Which part of the user's function some code is.
typedef enum {
    PART_FUNCTION,
    PART_SPAWN,  // evaluates a spawn; its caller is the rest of the function
    PART_LOOP,   // runs iterations of a cilk_for
    PART_BODY,   // the body of a loop, a spawned block or an inlet
    PART_OPENMP, // the body of an OpenMP construct, which the compiler made a function
} Part;

typedef struct {
    Place place;
    const char *function;
    Part part;
    unsigned column;    // only a hint, since it may count in preprocessed text; 0 if unknown
    bool starts_thread; // what it calls runs on another thread; for the caller to set
    bool is_cxx;
    const char *library; // the function of a system header that it calls; set by trail_tidy
} Call;

typedef LIST(Call) Calls;

// Adds the call that returns to an address, then those that it was inlined into. Adds nothing for
// code without line information.
void symbols_add_calls(Symbols *symbols, uint64_t return_address, Calls *calls);

// Whether the function around a call was written in C++.
bool symbols_is_cxx(Symbols *symbols, uint64_t return_address);
// That function's symbol, as the linker has it; or NULL.
const char *symbols_function_symbol(Symbols *symbols, uint64_t return_address);
// Whether a file is the system's, the compiler's or Heddle's.
bool symbols_is_system_header(const char *path);

// For code without lines: "deflate+0x4a" from the symbol table, or "libz.so.1+0x81f3"; or NULL.
const char *symbols_name_code(Symbols *symbols, uint64_t return_address);
// A function's symbol as Fortran names it, with any suffix from the optimiser kept: `solve.part.0`
// for `__grid_MOD_solve.part.0` or `solve_.part.0`.
const char *symbols_fortran_name(Symbols *symbols, const char *symbol);
// The text of a section of the module with this path, or NULL.
char *symbols_copy_section(Symbols *symbols, const char *path, const char *name);

typedef struct {
    const char *name;     // as C, down to the byte's field: `grid[i][j].mass`
    const char *element;  // the same with numbers, `grid[2][0].mass`; NULL if they are unknown
    const char *function; // that it is local to, or NULL
    Place declared;
    bool in_array, is_bit_field;
} Variable;

// A call that was live.
typedef struct {
    uint64_t pc; // past the prologue, and before any alloca
    uint64_t frame_pointer, stack_pointer;
} StackFrame;

// Each returns false if the address is in no such variable.
bool symbols_find_static(Symbols *symbols, uint64_t address, Variable *variable);
bool symbols_find_local(Symbols *symbols, StackFrame frame, uint64_t address, Variable *variable);
// For memory that a frame has added to itself. The name is that of its function's only
// variable-length array, or else NULL.
bool symbols_guess_dynamic_local(Symbols *symbols, StackFrame frame, Variable *variable);
