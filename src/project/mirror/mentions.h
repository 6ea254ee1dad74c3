// The other files that a source or a build file names. They are found in its text, without running
// anything, so there may be too many.
#pragma once

#include "base/text.h"

#include <stdbool.h>

// Mentions are kept as lines, each of which starts with its kind.
typedef enum {
    MENTION_INCLUDE = 'i',      // a name without its folder; "*" if a macro gives it
    MENTION_FORCED = 'f',       // the same, given to every source by -include
    MENTION_INCLUDE_PATH = 'p', // either of those as written, if it has a folder
    MENTION_SETTINGS = 's',     // a name without its folder, which a makefile includes
    MENTION_MODULE = 'm',       // a Fortran module that it defines; a use includes that name
    MENTION_UPWARD = 'u',       // a path that starts with `..`
    MENTION_ROAMING = 'r', // one of dots alone, in which the build may work, as in `make -C ..`
} MentionKind;

void mentions_find(const char *path, const Text *contents, Text *mentions);
// Gives the next of that kind, which the caller frees, and moves `rest` on; NULL at the end.
char *mentions_next(const char **rest, MentionKind kind);
bool mentions_have(const char *mentions, MentionKind kind, const char *name);
