#pragma once

enum {
    TRIAL_EVENTS = 34
};

// Logs so many events, just as sensors would, for their times to show what each costs.
void sensors_fire_trial(void);
