#include "project/trace_options.h"

#include "project/limits.h"

#include <string.h>

bool trace_take_policy(TraceSettings *trace, const char *value) {
    trace->policy = strcmp(value, "drop") == 0 ? POLICY_DROP : POLICY_COMPLETE;
    return trace->policy == POLICY_DROP || strcmp(value, "complete") == 0;
}

bool trace_take_buffer(TraceSettings *trace, const char *value) {
    return limits_parse_size(value, &trace->buffer) && trace->buffer >= 128 << 10 &&
           trace->buffer <= 1 << 30;
}

bool trace_take_disk(TraceSettings *trace, const char *value) {
    return limits_parse_size(value, &trace->disk) && trace->disk >= 1 << 20;
}

bool trace_take_last(TraceSettings *trace, const char *value) {
    return limits_parse_seconds(value, &trace->last) && trace->last >= 0.001 && trace->last <= 1e6;
}

static void add_rules(Text *rules, char sign, const Arguments *patterns) {
    LIST_EACH (pattern, patterns)
        text_print(rules, "%c%s\n", sign, *pattern);
}

const char *trace_join_rules(Arena *arena, const TraceSettings *project, const char *picks,
                             const TraceSettings *given, char off) {
    Text rules = {0};
    add_rules(&rules, '+', &project->sensors);
    add_rules(&rules, off, &project->off);
    text_add(&rules, picks);
    add_rules(&rules, '+', &given->sensors);
    add_rules(&rules, off, &given->off);
    return arena_adopt_text(arena, &rules);
}
