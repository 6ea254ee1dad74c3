// The lab's side of runtime/lab/format.h.
#pragma once

#include "base/arguments.h"
#include "project/failure.h"

#define TOTAL_INTERVAL "total"

bool timers_reset(const char *path, Failure *failure);
// An array of {"interval", "sensor", "file", "line", "seconds", "entries", "stopped"}. Those in
// `too_short` are there too. They, and those that stopped, have no seconds.
json_t *timers_read(const char *path, const char *rules, const Arguments *too_short);
