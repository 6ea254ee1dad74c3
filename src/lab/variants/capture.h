// Makes a variant of a command that builds the program, and adds it to heddle.yaml.
#pragma once

#include "project/config/config.h"

// The current folder is the root, and the command was given in `folder`. Returns the line that was
// added; or NULL, with the file as it was.
const char *variant_capture(const Config *config, const char *name, const Arguments *command,
                            const char *folder, Arena *arena, Failure *failure);
