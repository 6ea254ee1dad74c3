// Reads what the compiler left about a build (cc/notes.h).
#pragma once

#include "lab/task/entrant.h"

// {"compilers": {COMMAND: true}, "flags": {LINE: true}, "places": [...]}. A place has "interval",
// "file", "line", "end_line", "siblings" (the loops beside it, itself included) and "remarks",
// each with "line", "vectorized" and "text". Files are from the project's root.
json_t *notes_read(Entrant *entrant);
// A file as the compiler named it in some folder, or NULL, as a path from the root; or NULL.
const char *notes_locate(Entrant *entrant, const char *folder, const char *file);
