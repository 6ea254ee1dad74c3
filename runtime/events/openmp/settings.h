// The control variables that a program starts with. None depends on the machine.
#pragma once

#include "events/openmp/model.h"

enum {
    DEFAULT_THREADS = 4,
    DEFAULT_TEAMS = 2,
    MOST_THREADS = 256, // in a team
    MOST_ACTIVE_LEVELS = 255,
};

Settings settings_initial(void);
// For the implicit tasks of a parallel region, from level 1.
void settings_enter_level(Settings *settings, unsigned level);
size_t settings_stack_size(void);
