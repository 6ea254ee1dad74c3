// Where a project is, and where Heddle keeps its own files for it.
#pragma once

#include "project/failure.h"

#define PROJECT_FILE "heddle.yaml"
#define PERSONAL_FILE "heddle.local.yaml" // beside it, with keys that go over its own

// The caller frees what these return. Each is absolute and without links.

// The nearest folder that has a heddle.yaml, from `folder` upwards; or NULL.
char *root_find(const char *folder);
// The same from the current folder, for a command that needs a project.
char *root_require(Failure *failure);
// The project's .heddle, made if need be. It is in the user's cache if the project cannot hold it.
char *root_private_folder(const char *root, Failure *failure);
// A path for a socket or a lock that belongs to `key` and to this user, on this machine.
char *root_meeting_point(const char *key, const char *suffix, Failure *failure);
