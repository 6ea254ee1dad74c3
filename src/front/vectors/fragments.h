// C++ has no parser here. Its tokens are searched for the notation, and only the statements and
// reductions that have some are given to the parser of C, which then knows no name and no type.
#pragma once

#include "front/syntax.h"

// As unit_parse, but the root's children are those fragments. Returns false after an error.
bool fragments_parse(Unit *unit, const char *text, size_t length, Diagnostics *diagnostics);
