// What a Fortran source needs from its build, and what it gives to other sources.
#pragma once

#include "base/arguments.h"
#include "front/fortran/form.h"

// Modules are named in lower case, and a submodule as `ancestor@name`.
typedef struct {
    Arguments modules, uses, includes;
    bool has_openmp, has_mpi, has_program;
    Arena arena;
} FortranNeeds;

// Adds to `needs`, which starts zeroed.
void fortran_needs_read(FortranNeeds *needs, const char *text, FortranForm form);
// The same for a file, and for those beside it that it includes.
void fortran_needs_of_file(FortranNeeds *needs, const char *path, FortranForm form);
void fortran_needs_free(FortranNeeds *needs);
