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
