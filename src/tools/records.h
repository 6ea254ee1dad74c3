// The files that a run's records are in: one at the path itself, and others whose names start so.
#pragma once

#include "base/arguments.h"

#include <stdint.h>

// Adds the path if there is such a file, and then that of each rank (events/rank.h), in order.
void records_list_ranks(const char *path, Arena *arena, Arguments *paths);
// Adds the whole lines of all those.
void records_read_lines(const char *path, Text *lines);
// In bytes, of all the files.
uint64_t records_size(const char *path);
void records_remove(const char *path);
