// A first heddle.yaml, from a look at a folder.
#pragma once

#include "project/failure.h"

typedef struct {
    const char *system; // "a Makefile", "CMake" and so on
    const char *command;
} DraftBuild;

// A zeroed draft is empty.
typedef struct {
    Arena arena;
    LIST(DraftBuild) builds; // that the folder offers, likeliest first
    const char *build;       // the command that is written; or else:
    Arguments sources, flags;
    Arguments programs; // that could be run, best first
    Arguments arguments;
    Arguments large_files;
} Draft;

// Fills in what the caller has not. Fails if it finds nothing to build.
bool draft_survey(Draft *draft, const char *root, Failure *failure);
// Takes the programs that a build made, and puts the likeliest first.
void draft_rank_programs(Draft *draft, const char *root);
void draft_write(Draft *draft, Text *yaml);
void draft_free(Draft *draft);
