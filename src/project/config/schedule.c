// Reads the keys that say when and where a tool runs, which a site, a project and a tool may give.
#include "project/config/parts.h"

#include <string.h>

bool config_read_slurm(YamlFile *file, const yaml_node_t *node, SlurmConfig *slurm) {
    if (!node)
        return true;
    slurm->is_used = true;
    if (node->type != YAML_MAPPING_NODE)
        return yaml_node_is_empty(node) ||
               yaml_file_read_flag(file, node, "'slurm'", &slurm->is_used);
    if (!yaml_file_check_keys(file, node, "'slurm'",
                              "partition/queue account/project time/walltime "
                              "cores/cpus/cpus-per-task options/sbatch/flags"))
        return false;
    const yaml_node_t *cores = yaml_file_value(file, node, "cores");
    return config_read_setting(file, node, "partition", &slurm->partition) &&
           config_read_setting(file, node, "account", &slurm->account) &&
           config_read_setting(file, node, "time", &slurm->time) &&
           config_read_words(file, node, "options", &slurm->options) &&
           (!cores || yaml_file_read_count(file, cores, "'cores'", &slurm->cores));
}

static bool read_when(YamlFile *file, const yaml_node_t *mapping, When *when) {
    Setting word = {0};
    if (!config_read_setting(file, mapping, "when", &word))
        return false;
    for (When each = WHEN_SAVE; word.text && each <= WHEN_SNAPSHOT; each++) {
        if (strcmp(word.text, when_name(each)) == 0) {
            *when = each;
            return true;
        }
    }
    return !word.text || yaml_file_refuse(file, yaml_file_value(file, mapping, "when"),
                                          "'when' is save, manual or snapshot");
}

const char *when_name(When when) {
    static const char *const names[] = {
        [WHEN_SAVE] = "save", [WHEN_MANUAL] = "manual", [WHEN_SNAPSHOT] = "snapshot"};
    return names[when];
}

bool config_read_schedule(YamlFile *file, const yaml_node_t *mapping, Schedule *schedule) {
    return read_when(file, mapping, &schedule->when) &&
           config_read_slurm(file, yaml_file_value(file, mapping, "slurm"), &schedule->slurm);
}

bool config_read_idle(YamlFile *file, const yaml_node_t *mapping, double *seconds) {
    Setting idle = {0};
    return config_read_setting(file, mapping, "idle", &idle) &&
           (!idle.text || limits_parse_seconds(idle.text, seconds) ||
            yaml_file_refuse(file, yaml_file_value(file, mapping, "idle"),
                             "'idle' must be a number of seconds above zero"));
}
