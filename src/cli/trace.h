// What sets `heddle trace` apart from the other analyses.
#pragma once

#include "cli/request.h"

// Joins the command line's settings with the project's, and chooses where the trace goes.
void trace_settle(Request *call);
// Whether the command is about a trace that is there already, so that nothing is to be run.
bool trace_is_stored(const Request *call);
// Fills the first trial from that trace, or switches its sensors; or sets the refusal.
void trace_use_stored(Request *call);
