// Heddle's own options on the command line of an analysis.
#pragma once

#include "cli/options.h"

enum {
    MOST_WORKERS = 4096 // that the scheduler starts
};

typedef struct {
    const char *name;
    const char *value;    // its name in the help; NULL if there is none
    const char *expected; // what a good value looks like
    const char *help;     // NULL: it is for Heddle's own use
    bool (*take)(Options *options, const char *value);
    const char *commands; // those that have it, separated by spaces; NULL: all
} OwnOption;

extern const OwnOption own_options[];
extern const size_t own_option_count;
