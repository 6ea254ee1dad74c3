// The readers of heddle.yaml's parts. Each returns false, having set the file's failure.
#pragma once

#include "project/config/config.h"
#include "project/config/yaml_file.h"

// For yaml_file_check_keys.
#define RECIPE_KEYS                                                                                \
    "build/make/compile run/command/test/execute sources/src/files cflags/flags/ldflags/libs "     \
    "args/arguments stdin env/environment cwd/workdir/directory setup/modules timeout "            \
    "max-memory/memory max-output window passes"

#define SCHEDULE_KEYS "when/trigger slurm/srun/queue"

// These leave their result alone if the mapping has no such key. (values.c)
bool config_read_setting(YamlFile *file, const yaml_node_t *mapping, const char *key,
                         Setting *setting);
// One value, or a list of them, which lives in the file's arena.
bool config_read_list(YamlFile *file, const yaml_node_t *mapping, const char *key, Settings *list);
// Copies a list's items into an arena, and frees its own.
#define CONFIG_KEEP_LIST(arena, list)                                                              \
    ((list)->items = config_keep_items(arena, (list)->items, (list)->count * sizeof *(list)->items))
void *config_keep_items(Arena *arena, void *items, size_t size);

// Reads the mapping's recipe keys over those in `recipe`. (recipe.c)
bool config_read_recipe(YamlFile *file, const yaml_node_t *mapping, Recipe *recipe);
// Text is left to the shell to split, while each item of a list is one word.
bool config_read_words(YamlFile *file, const yaml_node_t *mapping, const char *key, Setting *words);
bool config_read_size(YamlFile *file, const yaml_node_t *mapping, const char *key, uint64_t *bytes);
// Finds keys that are missing, or that contradict each other.
bool config_check_recipe(YamlFile *file, const Recipe *recipe);

// Each reads over what is there. (schedule.c)
bool config_read_schedule(YamlFile *file, const yaml_node_t *mapping, Schedule *schedule);
bool config_read_idle(YamlFile *file, const yaml_node_t *mapping, double *seconds);
bool config_read_slurm(YamlFile *file, const yaml_node_t *node, SlurmConfig *slurm);
// `node` may be NULL. (config.c)
bool config_check_version(YamlFile *file, const yaml_node_t *node);
bool config_read_cores(YamlFile *file, const yaml_node_t *node, unsigned *cores);
// Comes before the project's own file, which reads over it. (site.c)
bool config_read_site(Config *config, Failure *failure);

#define REMOTE_KEYS "host/user/username dir/folder/path ssh/port heddle"
#define TRACE_KEYS "sensors/sensor off policy buffer max-disk/disk last"
// (trace.c)
bool config_read_trace(YamlFile *file, const yaml_node_t *mapping, TraceSettings *trace);

// Reads `host`, `dir`, `ssh` and `heddle` of a mapping. (remote.c)
bool config_read_remote_keys(YamlFile *file, const yaml_node_t *node, const char *root,
                             RemoteConfig *remote);
// Reads each entry of a mapping from names to things, if there is one under `key`. (lab.c)
typedef bool EntryReader(YamlFile *file, const yaml_node_t *node, const char *name, Config *config);
bool config_read_entries(YamlFile *file, const yaml_node_t *lab, const char *key, Config *config,
                         EntryReader *read);
// (variants.c)
bool config_read_variants(YamlFile *file, const yaml_node_t *lab, Config *config);

// These follow config_read_tools, in this order. (targets.c, tools.c)
bool config_read_targets(YamlFile *file, const yaml_node_t *root, Config *config);
bool config_check_tools(YamlFile *file, const Config *config);

// `node` may be NULL.
bool config_read_rubric(YamlFile *file, const yaml_node_t *node, Rubric *rubric);
bool config_read_lab(YamlFile *file, const yaml_node_t *node, Config *config);
bool config_read_remote(YamlFile *file, const yaml_node_t *node, Config *config);
bool config_read_tools(YamlFile *file, const yaml_node_t *node, Config *config);
bool config_read_suppressions(YamlFile *file, const yaml_node_t *node, Suppressions *suppressions);
