// A variant that is built here, and not run.
#pragma once

#include "project/config/config.h"

// The places of its intervals, as in notes.h; or NULL. The log gets what the build printed.
json_t *variant_preview(const Config *config, const json_t *plan, const char *name, Text *log,
                        Failure *failure);
