// What a trace comes to, as the JSON of docs/trace.md.
#pragma once

#include "trace/cast.h"
#include "trace/reader.h"

json_t *trace_summarize(const Reader *reader);

// For its parts. A summary has all else when these are added to it.
json_t *diagnose(const Timeline *timeline, const Cast *cast, const json_t *summary);
json_t *list_caveats(const Reader *reader, const json_t *summary);

static inline double seconds_of(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e9;
}

static inline uint64_t nanoseconds_in(const json_t *object, const char *field) {
    return (uint64_t)(json_number_value(json_object_get(object, field)) * 1e9);
}
