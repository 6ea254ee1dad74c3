// Which files are Fortran, and how their lines are laid out.
#pragma once

#include <stdbool.h>

// As gfortran tells them apart. The first two are run through the preprocessor.
#define FORTRAN_FIXED_CPP ".F .FOR .FTN .fpp .FPP"
#define FORTRAN_FREE_CPP ".F90 .F95 .F03 .F08"
#define FORTRAN_FIXED FORTRAN_FIXED_CPP " .f .for .ftn"
#define FORTRAN_EXTENSIONS FORTRAN_FIXED " " FORTRAN_FREE_CPP " .f90 .f95 .f03 .f08"

enum {
    FORTRAN_FIXED_COLUMNS = 72,
    FORTRAN_FREE_COLUMNS = 132,
};

typedef struct {
    bool is_fixed;
    bool has_openmp;  // otherwise its directives, and lines that start with `!$`, are comments
    unsigned columns; // that count in fixed form; 0 for all
} FortranForm;

// `path` may be NULL.
bool fortran_is_source(const char *path);
// The form that the file's name implies, with OpenMP.
FortranForm fortran_form_of(const char *path);
// Changes the form as one of gfortran's options would.
void fortran_form_apply(FortranForm *form, const char *option);
