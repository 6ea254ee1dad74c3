// Reads the keys that only the tracer has.
#include "project/config/parts.h"

#include "project/trace_options.h"

static bool read_patterns(YamlFile *file, const yaml_node_t *mapping, const char *key,
                          Arguments *patterns) {
    Settings list = {0};
    if (!config_read_list(file, mapping, key, &list))
        return false;
    LIST_EACH (pattern, &list)
        LIST_ADD(patterns, pattern->text);
    CONFIG_KEEP_LIST(file->arena, patterns);
    return true;
}

bool config_read_trace(YamlFile *file, const yaml_node_t *mapping, TraceSettings *trace) {
    static const struct {
        const char *key, *expected;
        bool (*take)(TraceSettings *trace, const char *value);
    } values[] = {
        {"policy", TRACE_POLICY_VALUES, trace_take_policy},
        {"buffer", TRACE_BUFFER_VALUES, trace_take_buffer},
        {"max-disk", TRACE_DISK_VALUES, trace_take_disk},
        {"last", TRACE_LAST_VALUES, trace_take_last},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        Setting setting = {0};
        if (!config_read_setting(file, mapping, values[i].key, &setting))
            return false;
        if (setting.text && !values[i].take(trace, setting.text))
            return yaml_file_refuse(file, yaml_file_value(file, mapping, values[i].key),
                                    "'%s' takes %s", values[i].key, values[i].expected);
    }
    return read_patterns(file, mapping, "sensors", &trace->sensors) &&
           read_patterns(file, mapping, "off", &trace->off);
}
