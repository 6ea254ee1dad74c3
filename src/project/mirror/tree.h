// A project's files at one moment: all that a build or a run may need, with what its sources and
// makefiles reach through `..`. The engine compares two trees to see a change, a mirror is a copy
// of one, and a remote host is sent one.
#pragma once

#include "project/config/config.h"

#include <stdint.h>
#include <sys/stat.h>

// Under .heddle on a remote host: what lay N folders above the project is in a folder named N.
#define TREE_OUTSIDE_FOLDER "outside"
// On a remote host: the sources that the sender has deleted, which a scan leaves out. Each path has
// `//` on both sides.
#define TREE_WITHDRAWN_VARIABLE "HEDDLE_WITHDRAWN"

enum {
    TREE_SMALL_BYTES = 4 << 20 // a larger file is not read, and is known by its size and time
};

typedef enum {
    ENTRY_FOLDER,
    ENTRY_FILE,
    ENTRY_PRODUCT, // an object, a library or a program, which the user's own build may have made
    ENTRY_LINK,    // to somewhere in the project
    ENTRY_INPUT,   // large, and listed under `inputs`
    ENTRY_HUGE,    // too large to copy, and not listed
} EntryKind;

// Times are in nanoseconds. A zeroed stamp is that of a file that is not there.
typedef struct {
    int64_t size, modified, changed, inode;
} Stamp;

typedef struct {
    const char *path; // from the root, and normal
    EntryKind kind;
    mode_t mode;
    Stamp stamp;
    uint64_t hash;
    const char *mentions; // as in mentions.h; for a link, its target
    Stamp copy;           // for the mirror to set
} Entry;

// A zeroed tree is empty.
typedef struct Tree {
    Arena arena;
    LIST(Entry) entries; // sorted by path, so a folder comes before what is in it
    const char *root, *outside;
    const Overlays *overlays; // the config's
    int64_t time;             // when the scan began
} Tree;

typedef struct {
    const Config *config;
    const Tree *earlier; // spares reading the files that have not changed; or NULL
    // Called for each folder in which a change would matter, before it is listed. May be NULL.
    void (*on_folder)(void *context, const char *path);
    void *context;
} TreeScan;

// Fills an empty tree.
bool tree_scan(Tree *tree, const TreeScan *scan, Failure *failure);
void tree_sort(Tree *tree);
// NULL if there is no such entry.
const Entry *tree_find(const Tree *tree, const char *path);
// Where an entry's file is. The caller frees the path.
char *tree_origin(const Tree *tree, const char *path);
// The same for a folder above the root, such as `../..`.
char *tree_origin_of_ancestor(const Tree *tree, const char *path);
// The one entry whose path ends in this one, less any `../`; or NULL.
const Entry *tree_find_by_ending(const Tree *tree, const char *path);
void tree_free(Tree *tree);

// Whether a change to an entry should start a run.
bool entry_matters(const Config *config, const Entry *entry);
bool patterns_match(const Arguments *patterns, const char *path);

Stamp stamp_from(const struct stat *status);
// Of a link itself, and not of its target.
Stamp stamp_of(const char *path);
bool stamps_equal(Stamp one, Stamp other);
int64_t stamp_now(void);
