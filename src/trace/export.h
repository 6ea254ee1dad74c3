// A timeline in Chrome's trace event format, which Perfetto opens.
#pragma once

#include "trace/timeline.h"

// Returns false, with errno set, on failure.
bool timeline_export(const Timeline *timeline, const char *path);
