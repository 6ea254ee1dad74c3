// An analysis's side of runtime/window/format.h.
#pragma once

#include "project/failure.h"

#define WINDOW_EXTENTS                                                                             \
    "a number of seconds, a loop such as main/loop1 or sim.c:40, or a region's name"
#define WINDOW_PASSES "a number of passes, or FIRST-LAST"

// Both return false if the text is not as described above.
bool window_take_extent(RunWindow *window, const char *text);
bool window_take_passes(RunWindow *window, const char *text);

void window_add_variables(RunWindow window, Arena *arena, Arguments *variables);
// Whether the run that has just ended got that far; these are WINDOW_OPENED and WINDOW_CLOSED.
bool window_has_event(const char *records, char event);
// Fails, saying that the run did not reach it.
bool window_refuse(RunWindow window, Failure *failure);
// "passes 3 to 5 of main/loop1".
const char *window_describe(RunWindow window, Arena *arena);
// Says in every form that the result is of part of a run. `is_cut` is false if that ended by
// itself.
void window_label(const char *extent, bool is_cut, Result *result);
