// The functions of C++, and those that the translation of Cilk adds to it.
#pragma once

#include "symbols/module.h"

typedef enum {
    CXX_NAMED,
    CXX_LAMBDA,
    CXX_LOOP_BODY, // these two are lambdas that the user wrote as statements
    CXX_SPAWNED_STATEMENT,
    CXX_LOWERING, // of include/heddle/cxx
} CxxRole;

bool die_is_cxx(Dwarf_Die *die);

// cxx_names.c. Each takes a function or an inlined call.

CxxRole cxx_role(Symbols *symbols, Dwarf_Die *function);
// As demangle.h has it.
const char *cxx_name(Symbols *symbols, Dwarf_Die *function);
// The name of the function in whose text a lambda or a class stands.
const char *cxx_name_around(Symbols *symbols, Dwarf_Die *die);
// What holds a declaration, past any blocks. Returns false at the top of a file.
bool cxx_find_scope(Symbols *symbols, Dwarf_Die *die, Dwarf_Die *scope);

// cxx_calls.c

// A function or an inlined call, and where it has got to.
typedef struct {
    Dwarf_Die function;
    Place place;
} Activation;

typedef LIST(Activation) Activations;

// Adds the calls that the same code would have in C. `active` is innermost first.
void cxx_add_calls(Symbols *symbols, const Activations *active, Calls *calls);
