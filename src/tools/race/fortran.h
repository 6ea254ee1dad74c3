// A race in Fortran. It is understood as C is, from the lines of tools/source_fortran.h, and is
// then put in Fortran's terms.
#pragma once

#include "tools/race/races.h"

bool race_is_in_fortran(const Race *race);
// Finds both expressions, and names memory that debug information has no name for.
void fortran_spell_pair(Race *pair, Sources *sources);
// A copy with its expressions as they were written. It shares the race's lists.
Race fortran_shown(const Race *race, Arena *arena);
// Rewords the finding's fix, and keeps those of its edits that can be made in Fortran.
void fortran_reword(Finding *finding, Sources *sources);
