// A private folder for one analysis, which goes away however Heddle ends. A small process, the
// janitor, removes it once nobody holds the lease: a pipe that the kernel closes even on kill -9.
#pragma once

#include "base/arguments.h"
#include "project/failure.h"

#include <sys/types.h>

#define PRIVATE_FOLDER ".heddle"

typedef struct {
    char *path; // absolute
    int lease;  // give a copy to each process that may write in the folder after we are gone
    pid_t janitor;
} Scratch;

bool scratch_can_hold_programs(const char *folder);
// The folder is under `home`, or .heddle here if that is NULL; or else in the system's temporary
// folder.
bool scratch_create(Scratch *scratch, const char *home, Failure *failure);
// Makes it a build's TMPDIR where that is safe, so that a compiler that is killed leaves nothing.
void scratch_offer(const Scratch *scratch, Arguments *environment, Arena *arena);
// Returns when the folder is gone, so every other holder of the lease must have ended.
void scratch_remove(Scratch *scratch);
