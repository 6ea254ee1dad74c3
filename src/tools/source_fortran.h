// Reads a Fortran file so that what understands a line of C understands its lines too. Each column
// stays where it is:
//
//     IF (k .GT. 0) p%x(i, j) = MAX(t, 0.0)   ! a comment
//     if (k  >   0) p.x[i, j] = max(t, 0.0);
//
// A directive's code starts with `#`, and a `do` with plain numbers becomes a `for`.
#pragma once

#include "tools/source.h"

void source_read_fortran(SourceFile *file, const char *contents, Arena *arena);
// A name or an expression, from either spelling to the other. NULL stays NULL.
const char *fortran_spelled_as_c(const char *fortran, Arena *arena);
const char *fortran_spelled_from_c(const char *code, Arena *arena);
