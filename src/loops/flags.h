// The compiler's flags that bear on how a file is read.
#pragma once

#include "project/config/config.h"

void flags_for_reading(const Arguments *words, Arguments *flags);
// From the project's `cflags`, and from a compile_commands.json in its root or its `build` folder.
void flags_of_project(const Config *config, const char *path, Arena *arena, Arguments *flags);
// Whether the file is in a project that says how to build and run a program.
bool project_builds(const Config *config, const char *path);
