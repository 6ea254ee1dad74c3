// The C++ library and the lowering of Cilk are compiled with the program, from headers. What they
// cost is charged to the user's line that called them.
#pragma once

#include "tools/profile/scopes.h"

// Gives C++ sites their short names and the user's places, and folds those within the library into
// the user's calls. Comes before scopes_add_rows.
void library_fold(Program *program);
// Comes after it, and makes the calls within an inlined algorithm part of that one's row.
void library_join_algorithms(Program *program);
// Leaves out the library's functions, but for an algorithm that the user called.
void library_hide_calls(Calls *calls);
