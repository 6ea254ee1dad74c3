// Making, listing and removing folders.
#pragma once

#include "base/arguments.h"

#include <stdbool.h>
#include <sys/types.h>

// Makes those above it too. Returns false, with errno set, unless it is there afterwards.
bool folder_make(const char *path, mode_t mode);
// Adds the names in it, sorted, without `.` and `..`. Returns false, with errno set, on failure.
bool folder_list(const char *path, Arena *arena, Arguments *names);
// Removes a file, or a folder and all that is in it. It follows no link.
void folder_remove(const char *path);

// Each returns a path that the caller frees, or NULL if the user has no home. It may not exist yet.
char *folder_for_cache(void);
char *folder_for_settings(void);
