// Reads values together with their places.
#include "project/config/parts.h"

#include <string.h>

static bool read_value(YamlFile *file, const yaml_node_t *node, const char *key, Setting *setting) {
    setting->place = yaml_file_place(file, node);
    return yaml_file_read_text(file, node, arena_format(file->arena, "'%s'", key), &setting->text);
}

bool config_read_setting(YamlFile *file, const yaml_node_t *mapping, const char *key,
                         Setting *setting) {
    const yaml_node_t *node = yaml_file_value(file, mapping, key);
    if (node && yaml_node_is_empty(node)) {
        *setting = (Setting){0};
        return true;
    }
    return !node || read_value(file, node, key, setting);
}

void *config_keep_items(Arena *arena, void *items, size_t size) {
    void *kept = size ? memcpy(arena_take(arena, size), items, size) : NULL;
    free(items);
    return kept;
}

static bool add_value(YamlFile *file, const yaml_node_t *node, const char *key, Settings *list) {
    Setting setting = {0};
    if (!read_value(file, node, key, &setting))
        return false;
    LIST_ADD(list, setting);
    return true;
}

bool config_read_list(YamlFile *file, const yaml_node_t *mapping, const char *key, Settings *list) {
    const yaml_node_t *node = yaml_file_value(file, mapping, key);
    if (!node)
        return true;
    *list = (Settings){0};
    bool fine = true;
    if (node->type == YAML_SEQUENCE_NODE) {
        YAML_EACH_ITEM (item, node)
            fine = fine && add_value(file, yaml_file_node(file, *item), key, list);
    } else if (!yaml_node_is_empty(node)) {
        fine = add_value(file, node, key, list);
    }
    CONFIG_KEEP_LIST(file->arena, list);
    return fine;
}
