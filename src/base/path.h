// Paths as text. Nothing here looks at the file system, and the caller frees each string returned.
#pragma once

#include <stdbool.h>

// With no `.`, no doubled or final slash, and `..` only at the start. No path at all is ".".
char *path_normalize(const char *path);
// The normal form of `path` as seen from `folder`.
char *path_join(const char *folder, const char *path);
char *path_parent(const char *path);
// The way from `folder` to `path`. Both are absolute and normal.
char *path_relative(const char *folder, const char *path);

// Whether `path` is `folder` or lies in it. Both are normal.
bool path_is_within(const char *path, const char *folder);
// Whether a normal, relative path starts with `..`.
bool path_leads_out(const char *path);
// From the last dot of its name; empty if there is none.
const char *path_extension(const char *path);
// `extensions` are separated by spaces, as in ".c .h".
bool path_has_extension(const char *path, const char *extensions);

// Only * and ? are special, since brackets are part of names such as `grid[i]`.
bool wildcards_match(const char *pattern, const char *string);
// Here * and ? do not match a slash, `**/` stands for any number of folders, and a folder stands
// for all that is in it.
bool path_matches(const char *pattern, const char *path);
