// Races within the C++ library's objects, told in terms of the user's variable and call.
#pragma once

#include "tools/race/races.h"

// The object of a member function of the library's in which an access was made; or a zeroed one.
Expression container_at(const Access *access, Sources *sources);
// Names a block that the library allocated after the variable that owns it, if the source shows it.
void container_name_block(Race *pair, Sources *sources);
// Whether two races on different memory are on one container: its own fields, and its blocks.
bool container_is_shared(const Race *one, const Race *other);
// NULL unless a container is changed.
const char *container_fix(const Race *race, Arena *arena);
// Has advice that was worded for C use C++'s names, if the race is in C++.
const char *reword_for_cxx(const Race *race, const char *fix, Arena *arena);
