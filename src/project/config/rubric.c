// Reads `grade`.
#include "project/config/parts.h"

#include <math.h>
#include <string.h>

static bool refuse(YamlFile *file, Setting setting, const char *message) {
    file->failure->place = setting.place;
    return failure_set(file->failure, FAILURE_CONFIG, "%s", message);
}

static bool read_threshold(YamlFile *file, const yaml_node_t *node, const char *key,
                           double *number) {
    Setting setting = {0};
    char *end;
    if (!config_read_setting(file, node, key, &setting) || !setting.text)
        return !file->failure->kind;
    *number = strtod(setting.text, &end);
    return (!*end && *number > 0 && isfinite(*number)) ||
           refuse(file, setting,
                  arena_format(file->arena, "'%s' takes a number above zero, such as 50 or 2.5e9",
                               key));
}

static bool read_faults(YamlFile *file, const yaml_node_t *node, Rubric *rubric) {
    Settings faults = {0};
    if (!config_read_list(file, node, "fail-on", &faults))
        return false;
    rubric->fails_race = rubric->fails_evasion = !yaml_file_value(file, node, "fail-on");
    LIST_EACH (fault, &faults) {
        bool *flag = strcmp(fault->text, "race") == 0      ? &rubric->fails_race
                     : strcmp(fault->text, "not-run") == 0 ? &rubric->fails_unreached
                     : strcmp(fault->text, "memory") == 0  ? &rubric->fails_memory
                     : strcmp(fault->text, "evasion") == 0 ? &rubric->fails_evasion
                                                           : NULL;
        if (!flag)
            return refuse(file, *fault, "'fail-on' takes race, not-run, memory and evasion");
        *flag = true;
    }
    return true;
}

bool config_read_rubric(YamlFile *file, const yaml_node_t *node, Rubric *rubric) {
    rubric->fails_race = rubric->fails_evasion = true;
    return yaml_node_is_empty(node) ||
           (yaml_file_check_keys(
                file, node, "'grade'",
                "files fail-on/fail max-work/work max-span/span min-parallelism/parallelism") &&
            config_read_list(file, node, "files", &rubric->files) &&
            read_faults(file, node, rubric) &&
            read_threshold(file, node, "max-work", &rubric->most_work) &&
            read_threshold(file, node, "max-span", &rubric->most_span) &&
            read_threshold(file, node, "min-parallelism", &rubric->least_parallelism));
}
