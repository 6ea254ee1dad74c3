// The sensors in the user's code, as the rest of the tracer sees them.
#pragma once

#include <stdbool.h>

extern bool runs_cilk; // the scheduler has started

enum {
    TRIAL_EVENTS = 18
};

// For timing: does so many steps of work, TRIAL_EVENTS / 2 times, each time within a sensor or not.
void sensors_fire_trial(bool is_sensed, unsigned steps);
