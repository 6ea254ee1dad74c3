// The folders in which an editor may run a project's commands without being asked. The list is kept
// under XDG_CONFIG_HOME, where no project can add itself.
#pragma once

#include "project/failure.h"

// `folder` is absolute and without links. Trust in a folder covers those in it.
bool trust_covers(const char *folder);
bool trust_grant(const char *folder, Failure *failure);
bool trust_revoke(const char *folder, Failure *failure);
// Adds each trusted folder as a line.
void trust_list(Text *folders);
