// The readers of heddle.yaml's parts. Each returns false, having set the file's failure.
#pragma once

#include "project/config/config.h"
#include "project/config/yaml_file.h"

// For yaml_file_check_keys.
#define RECIPE_KEYS                                                                                \
    "build/make/compile run/command/test/execute sources/src/files cflags/flags/ldflags/libs "     \
    "args/arguments stdin env/environment cwd/workdir/directory setup/modules timeout "            \
    "max-memory/memory max-output"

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
// Finds keys that are missing, or that contradict each other.
bool config_check_recipe(YamlFile *file, const Recipe *recipe);

#define TRACE_KEYS "sensors/sensor off policy buffer max-disk/disk last"
// (trace.c)
bool config_read_trace(YamlFile *file, const yaml_node_t *mapping, TraceSettings *trace);

// `node` may be NULL.
bool config_read_tools(YamlFile *file, const yaml_node_t *node, Config *config);
bool config_read_suppressions(YamlFile *file, const yaml_node_t *node, Suppressions *suppressions);
