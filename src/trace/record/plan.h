// How a run is to be recorded, as `heddle trace` hands it to the recorder.
#pragma once

#include "base/arguments.h"

#include <stdbool.h>
#include <stdint.h>

#define RECORD_COMMAND "__record"
// Beside a trace while it is recorded: more rules for its sensors, as in runtime/trace/rules.h.
#define SWITCHES_SUFFIX ".switches"

typedef struct {
    const char *path, *rules, *title;
    Arguments companions; // commands for the shell, to run alongside
    unsigned copies;
    uint64_t buffer, disk; // in bytes
    double last;           // the seconds that a flight recorder keeps; or 0
    bool may_drop, wants_outline;
} Plan;

const char *plan_to_word(const Plan *plan, Arena *arena);
bool plan_from_word(Plan *plan, const char *word, Arena *arena);

// The words are a plan, a program's file, and its arguments from its name on. It ends as the
// program does.
int record_main(int count, char **words);
