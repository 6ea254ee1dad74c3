// Compiles one Fortran source, with the marks that its tool wants.
#pragma once

#include "cc/driver.h"

// As unit_compile.
int fortran_compile(Driver *driver, const Input *input, const char *output);
