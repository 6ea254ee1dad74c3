// Whole files in and out.
#pragma once

#include "base/text.h"

#include <stdbool.h>

// All return false, with errno set, on failure.
bool file_read(const char *path, Text *contents);
// For a path that could name anything, as a #line can: reading a pipe or a device might never end.
bool file_read_regular(const char *path, Text *contents);
bool file_write(const char *path, const char *bytes, size_t length);
bool file_append(const char *path, const char *bytes, size_t length);
// Writes beside the file and renames, so that a reader sees the old contents or the new. A file
// that is there keeps its permissions.
bool file_replace(const char *path, const char *bytes, size_t length);
// The same for a file of the user's: if it is a link, it stays one.
bool file_save(const char *path, const char *bytes, size_t length);
