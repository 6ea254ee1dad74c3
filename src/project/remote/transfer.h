// Copies a project's files to the remote folder and back. Neither way loses anything: a file that
// would be overwritten, and that Heddle did not put there, is first moved under .heddle/replaced.
#pragma once

#include "project/remote/remote.h"

typedef struct {
    size_t copied, removed;
    const char *kept_in; // where files were moved aside, if any were; in the remote's arena
} Transfer;

// Sends what has changed. It removes only a file that it sent, and that is still as it was sent.
bool remote_push(Remote *remote, const Config *config, Transfer *transfer, Failure *failure);
// Fetches the project's `outputs`, or all files if it lists none. It removes nothing, and leaves a
// file that is newer here.
bool remote_pull(Remote *remote, const Config *config, Transfer *transfer, Failure *failure);

// For the two of them. (rsync.c)

// Copies the files in `list`, each ending in a NUL, or everything if that is NULL.
// If `backups` is not NULL, it is the receiver's .heddle/replaced, as seen from `to`.
bool remote_rsync(Remote *remote, const char *from, const char *to, const Text *list,
                  const Arguments *options, const char *backups, Transfer *transfer,
                  Failure *failure);
