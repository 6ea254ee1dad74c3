// A variant that is built here, outside any sweep.
#pragma once

#include "project/config/config.h"

// The places of its intervals, as in notes.h; or NULL. The log gets what the build printed.
json_t *variant_preview(const Config *config, const json_t *plan, const char *name, Text *log,
                        Failure *failure);

typedef struct {
    const char *variant, *dataset;
    unsigned workers;   // or 0, for all cores
    Arguments launcher; // the words after `heddle` of a command that starts the program
} SingleRun;

// It is built with source lines. Its output is not checked, and its time is not kept.
bool variant_run_once(const Config *config, const json_t *plan, const SingleRun *run,
                      Failure *failure);
