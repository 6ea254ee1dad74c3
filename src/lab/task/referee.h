// Holds each run's output to the reference's.
#pragma once

#include "lab/task/entrant.h"

typedef struct {
    Entrant *reference;
    bool is_off, has_expected;
    Outputs expected;
    size_t steady_lines; // after a second run; SIZE_MAX before
    int encores;         // runs of the reference that were made only to see what varies
} Referee;

// Returns NULL, or what is wrong, which the caller frees. The reference's run must come first.
char *referee_judge(Referee *referee, const Entrant *entrant, const Outcome *outcome);
// Adds a sentence to an array, if some of the output went unchecked.
void referee_add_warning(const Referee *referee, json_t *warnings);
void referee_free(Referee *referee);
