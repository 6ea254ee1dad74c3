// The values of the tracer's settings, which the command line and heddle.yaml write alike.
#pragma once

#include "tools/tool.h"

#define TRACE_POLICY_VALUES "'complete' or 'drop'"
#define TRACE_BUFFER_VALUES "a size from 128K to 1G"
#define TRACE_DISK_VALUES "a size from 1M, such as 500M"
#define TRACE_LAST_VALUES "a number of seconds above zero"

bool trace_take_policy(TraceSettings *trace, const char *value);
bool trace_take_buffer(TraceSettings *trace, const char *value);
bool trace_take_disk(TraceSettings *trace, const char *value);
bool trace_take_last(TraceSettings *trace, const char *value);

// A click overrides heddle.yaml, and the command line overrides both. `off` is the sign for sensors
// that start switched off: '+' in the rules for building, and '-' in those for running.
const char *trace_join_rules(Arena *arena, const TraceSettings *project, const char *picks,
                             const TraceSettings *given, char off);
