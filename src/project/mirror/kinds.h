// What a file is, as far as its name or its first bytes tell.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A source or a header, in any language that a C program's build may hold.
bool file_is_code(const char *path);
// A makefile or the like, after whose change nothing that was built can be trusted.
bool file_is_recipe(const char *path);
// heddle.yaml, or the personal file beside it.
bool file_is_settings(const char *path);
// One of those two kinds, or a shell script.
bool file_gives_commands(const char *path);
// An object or a library.
bool file_is_compiled(const char *path);
bool file_is_library(const char *path);
// What no build or run needs: version control, editors' drafts, a compiler's notes, and .heddle.
bool file_is_clutter(const char *path, bool is_folder);

// Whether it is a program, an object or an archive.
bool bytes_start_as_product(const char *bytes, size_t length);
bool file_starts_as_product(const char *path);
