// A scan in progress: scan.c walks folders, and outside.c chooses those beyond the root.
#pragma once

#include "project/mirror/tree.h"

enum {
    WALK_MOST_ENTRIES = 200000
};

typedef struct {
    Tree *tree;
    const TreeScan *options;
    size_t room; // the number of entries at which the walk stops
    int64_t large_bytes;
    Arguments followed; // the real paths of the linked folders that the walk is in
    int depth;
} Walk;

// Adds a file, or a folder with all that is in it.
void walk_visit(Walk *walk, const char *path);
// Adds a folder alone.
void walk_add_folder_entry(Walk *walk, const char *path);
// Tells the scan's caller that a change in a folder would matter.
void walk_announce(const Walk *walk, const char *folder);

// Adds what the files so far reach through `..`. (outside.c)
void walk_outside(Walk *walk);
