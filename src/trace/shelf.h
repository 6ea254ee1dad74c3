// A project's recent traces, and the sensors that have been picked by clicking. Both are in its
// private folder. Strings live in `arena`.
#pragma once

#include "base/arguments.h"

#include <stdbool.h>

// Adds their paths, newest first.
void shelf_list(const char *private_folder, Arena *arena, Arguments *paths);
// Drops the oldest, and returns a path for one more.
const char *shelf_make_room(const char *private_folder, Arena *arena);

// As the rules of runtime/trace/rules.h.
const char *shelf_picks(const char *private_folder, Arena *arena);
// These return false, with errno set, on failure.
bool shelf_pick(const char *private_folder, const char *sensor, bool is_on);
// For a trace that is being recorded.
bool trace_switch_sensor(const char *trace, const char *sensor, bool is_on);
