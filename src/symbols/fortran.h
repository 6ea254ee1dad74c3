// Names as Fortran has them, where gfortran's debug information and symbols have others.
#pragma once

#include "symbols/types.h"

bool die_is_fortran(Dwarf_Die *die);
// The C function that starts a main program, which the user never wrote.
bool fortran_is_start_up(Dwarf_Die *function);
// The procedure that holds an OpenMP construct's code, from that code's symbol.
const char *fortran_procedure_name(Symbols *symbols, const char *symbol);
// `solve` for `__grid_MOD_solve`. Any other symbol is left as it is.
const char *fortran_without_module(const char *symbol);
// As type_spell: `(i,j)%mass`.
void fortran_spell(Dwarf_Die *type, uint64_t offset, Selectors *selectors);
