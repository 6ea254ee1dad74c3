// C++ names as reports show them: `Tree::sum` or `a lambda in main`, with no template arguments and
// no parameters.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

#define LAMBDA_IN "a lambda in "

bool symbol_is_mangled(const char *symbol);
// With its types. Any suffix that the compiler added after a dot is left out.
const char *symbol_demangle(const char *symbol, Arena *arena);
// The short form of a demangled name. A lambda that stands for the body of a cilk_for or a spawned
// statement has its function's name.
const char *name_shorten(const char *name, Arena *arena);
// Of a short name.
bool name_is_library(const char *name);
bool name_is_lowering(const char *name);
