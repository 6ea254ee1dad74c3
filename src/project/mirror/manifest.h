// What a mirror or a remote folder was last given, kept in a file between runs.
#pragma once

#include "project/mirror/tree.h"

// A zeroed manifest is that of a place which has been given nothing.
typedef struct {
    uint64_t key; // of the settings that the place was built with
    Tree tree;    // with the stamps of the copies
    // All that the mirror held after its build; empty if that was cut short. Its time is the end of
    // the last whole build, or 0.
    Tree built;
} Manifest;

// A file that is missing, damaged or of another version leaves the manifest empty.
void manifest_load(Manifest *manifest, const char *path);
bool manifest_save(const Manifest *manifest, const char *path, Failure *failure);
void manifest_free(Manifest *manifest);
