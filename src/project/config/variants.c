// Reads the lab's variants, each over the one that it extends.
#include "base/path.h"
#include "project/config/parts.h"

#include <string.h>

static const char keys[] =
    "extends/base/inherit/inherits cc/compiler cflags/flags/ldflags env/environment "
    "sources/src/files build/make run/command args/arguments setup/modules replace/override "
    "loops/script revision/git/commit/rev/branch";

static bool make_relative(YamlFile *file, const Config *config, Setting *path) {
    path->text = arena_adopt(file->arena, path_normalize(path->text));
    if (*path->text == '/' && path_is_within(path->text, config->root))
        path->text = arena_adopt(file->arena, path_relative(config->root, path->text));
    if (*path->text != '/')
        return true;
    file->failure->place = path->place;
    return failure_set(file->failure, FAILURE_CONFIG, "give this path from the project's folder");
}

static bool read_replacements(YamlFile *file, const yaml_node_t *node, const Config *config,
                              Variant *variant) {
    Settings own = {0}, all = {0};
    bool fine = config_read_list(file, node, "replace", &own);
    LIST_EACH (path, &variant->replacements)
        LIST_ADD(&all, *path);
    LIST_EACH (path, &own) {
        fine = fine && make_relative(file, config, path);
        LIST_ADD(&all, *path);
    }
    CONFIG_KEEP_LIST(file->arena, &all);
    variant->replacements = all;
    return fine;
}

static bool read_rewrite(YamlFile *file, const yaml_node_t *node, const Config *config,
                         Rewrite *rewrite) {
    if (node->type != YAML_MAPPING_NODE)
        return yaml_file_refuse(file, node,
                                "write it as 'loops: { file: sim.c, script: tiled.loops }'");
    return yaml_file_check_keys(file, node, "'loops'",
                                "file/source script nest/line parallel options/flags") &&
           config_read_setting(file, node, "file", &rewrite->file) &&
           config_read_setting(file, node, "script", &rewrite->script) &&
           config_read_setting(file, node, "nest", &rewrite->nest) &&
           config_read_setting(file, node, "parallel", &rewrite->parallel) &&
           config_read_words(file, node, "options", &rewrite->options) &&
           (rewrite->file.text ? make_relative(file, config, &rewrite->file)
                               : yaml_file_refuse(file, node, "'loops' needs a 'file'"));
}

static bool read_rewrites(YamlFile *file, const yaml_node_t *node, const Config *config,
                          Variant *variant) {
    if (yaml_node_is_empty(node))
        return true;
    __typeof__(variant->rewrites) all = {0};
    LIST_EACH (rewrite, &variant->rewrites)
        LIST_ADD(&all, *rewrite);
    bool is_list = node->type == YAML_SEQUENCE_NODE, fine = true;
    const yaml_node_item_t *items = is_list ? node->data.sequence.items.start : NULL;
    for (long i = 0; fine && i < (is_list ? node->data.sequence.items.top - items : 1); i++) {
        Rewrite rewrite = {0};
        fine =
            read_rewrite(file, is_list ? yaml_file_node(file, items[i]) : node, config, &rewrite);
        LIST_ADD(&all, rewrite);
    }
    CONFIG_KEEP_LIST(file->arena, &all);
    variant->rewrites = all;
    return fine;
}

// Flags add to those that it inherits, and go with any kind of build.
static bool read_recipe(YamlFile *file, const yaml_node_t *node, Variant *variant) {
    Setting flags = {0}, shared = variant->recipe.cflags;
    if (!config_read_words(file, node, "cflags", &flags) ||
        !config_read_recipe(file, node, &variant->recipe))
        return false;
    variant->recipe.cflags = variant->recipe.build.text ? (Setting){0} : shared;
    if (flags.text && variant->flags.text)
        flags.text = arena_format(file->arena, "%s %s", variant->flags.text, flags.text);
    variant->flags = flags.text ? flags : variant->flags;
    return config_check_recipe(file, &variant->recipe);
}

static bool inherit(YamlFile *file, const yaml_node_t *node, const Config *config,
                    Variant *variant) {
    Setting name = {0};
    if (!config_read_setting(file, node, "extends", &name))
        return false;
    const Variant *parent = name.text ? LAB_FIND(&config->lab.variants, name.text) : variant;
    if (!parent)
        return yaml_file_refuse(file, yaml_file_value(file, node, "extends"),
                                "a variant extends one above it, and %s",
                                arena_adopt(file->arena, LAB_UNKNOWN(&config->lab.variants,
                                                                     "such variant", name.text)));
    Variant own = *variant;
    *variant = *parent;
    variant->name = own.name;
    variant->place = own.place;
    return true;
}

static bool read_variant(YamlFile *file, const yaml_node_t *node, const char *name,
                         Config *config) {
    Variant variant = {name, yaml_file_place(file, node), .recipe = config->recipe};
    if (!yaml_node_is_empty(node) && node->type != YAML_MAPPING_NODE)
        return yaml_file_refuse(file, node, "write a variant as 'fast: { cflags: -O3 }'");
    bool fine = yaml_node_is_empty(node) ||
                (yaml_file_check_keys(file, node,
                                      arena_format(file->arena, "the variant '%s'", name), keys) &&
                 inherit(file, node, config, &variant) && read_recipe(file, node, &variant) &&
                 config_read_setting(file, node, "cc", &variant.compiler) &&
                 config_read_setting(file, node, "revision", &variant.revision) &&
                 read_replacements(file, node, config, &variant) &&
                 read_rewrites(file, yaml_file_value(file, node, "loops"), config, &variant));
    LIST_ADD(&config->lab.variants, variant);
    return fine;
}

bool config_read_variants(YamlFile *file, const yaml_node_t *lab, Config *config) {
    bool fine = config_read_entries(file, lab, "variants", config, read_variant);
    if (!config->lab.variants.count)
        LIST_ADD(&config->lab.variants, (Variant){"base", .recipe = config->recipe});
    CONFIG_KEEP_LIST(file->arena, &config->lab.variants);
    return fine;
}
