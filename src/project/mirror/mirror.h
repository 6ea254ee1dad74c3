// A tool's private copy of a project, in which it builds and runs. The copy stays from run to run,
// so builds are incremental. It lies at the project's own absolute path under a base folder, so
// `..` leads to copies too.
#pragma once

#include "project/mirror/manifest.h"

// A zeroed mirror is closed.
typedef struct {
    Arena arena;
    const char *home; // for files of its own
    const char *base; // stands for /
    const char *root; // the copy of the project's root
    int lock;         // for each process that works in it to keep open
    Manifest manifest;
} Mirror;

// Takes the mirror of that name under .heddle, or a spare if another run is using it.
bool mirror_open(Mirror *mirror, const char *private_folder, const char *name, const char *root,
                 Failure *failure);
// Makes it ready for a build. If `key` is not the last build's, that one starts from nothing.
bool mirror_update(Mirror *mirror, const Config *config, uint64_t key, Failure *failure);
// Notes what a build has made. Returns false if the build passed over a change; the mirror is then
// ready for another update and another build.
bool mirror_accept_build(Mirror *mirror, Failure *failure);
// Undoes what a run did to it.
bool mirror_reset(Mirror *mirror, Failure *failure);
void mirror_close(Mirror *mirror);

// The copy of a path from the root. It lives in the mirror's arena.
const char *mirror_path(Mirror *mirror, const char *path);
// Where Heddle's own build of `sources` goes. It is emptied with the copy.
const char *mirror_objects(Mirror *mirror);

// For the files of the mirror.

// Makes an entry's copy, and sets its stamp. `time` is in nanoseconds; 0 is now. (copy.c)
bool mirror_copy_entry(Mirror *mirror, Entry *entry, int64_t time, Failure *failure);
// Makes newer each source that a change bears on, since makefiles often omit headers.
// It uses up `changed_names`. (dependents.c)
void mirror_touch_dependents(Mirror *mirror, Arguments *changed_names, bool everything);
// The folder in which the compiler lists the headers that it read from outside the project, and
// whether any of those has changed since. (headers.c)
const char *mirror_header_lists(Mirror *mirror);
bool mirror_headers_have_changed(Mirror *mirror);
// Lists what was built and is older than a source of its that has changed since a time.
// (leftovers.c)
void mirror_find_leftovers(Mirror *mirror, int64_t since, Arguments *leftovers);
// A library of the user's, made from the project's sources, that the build did not make again; or
// NULL. (leftovers.c)
const char *mirror_find_unbuilt_library(Mirror *mirror, const Arguments *ignored);
