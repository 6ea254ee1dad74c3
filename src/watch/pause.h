// Whether a project's tools are paused. It is kept in a file, so that it outlasts the engine.
#pragma once

#include <stdbool.h>

bool pause_is_set(const char *root);
// Returns false, with errno set, on failure.
bool pause_set(const char *root, bool is_paused);
// The caller frees it. NULL if the project can have no private folder.
char *pause_path(const char *root);
