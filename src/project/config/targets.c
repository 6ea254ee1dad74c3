// Reads `targets`: the project's programs, and the datasets of each. A target's keys go over each
// tool's, so it is read once for each tool.
#include "project/config/parts.h"

#include <string.h>

enum {
    MOST_CASES = 256
};

#define RUN_KEYS                                                                                   \
    "run/command args/arguments stdin env/environment cwd timeout max-memory/memory max-output"

static Arguments find_added(YamlFile *file, const Arguments *before, const Arguments *after) {
    Arguments added = {0};
    LIST_EACH (setting, after)
        if (!LAB_FIND(before, *setting))
            LIST_ADD(&added, *setting);
    CONFIG_KEEP_LIST(file->arena, &added);
    return added;
}

static bool add_case(YamlFile *file, const yaml_node_t *node, Case each, ToolConfig *tool) {
    each.run_variables = find_added(file, &tool->recipe.environment, &each.recipe.environment);
    each.recipe.environment = tool->recipe.environment;
    LIST_ADD(&tool->cases, each);
    if (tool->cases.count > MOST_CASES)
        return yaml_file_refuse(file, node, "the targets may have %d datasets in all", MOST_CASES);
    return (each.recipe.build.text || each.recipe.sources.count ||
            yaml_file_refuse(file, node, "the target '%s' needs 'build' or 'sources'",
                             each.target)) &&
           config_check_recipe(file, &each.recipe);
}

// Its arguments follow the target's `run`.
static bool read_dataset(YamlFile *file, const yaml_node_t *all, const yaml_node_t *node,
                         Case *each) {
    Recipe *recipe = &each->recipe;
    if (node->type == YAML_MAPPING_NODE
            ? !yaml_file_check_keys(file, node, "a dataset", RUN_KEYS) ||
                  !config_read_recipe(file, node, recipe)
            : !config_read_words(file, all, each->dataset, &recipe->args))
        return false;
    if (recipe->run.text && recipe->args.text) {
        recipe->run =
            (Setting){arena_format(file->arena, "%s %s", recipe->run.text, recipe->args.text),
                      recipe->args.place};
        recipe->args = (Setting){0};
    }
    return true;
}

static bool read_name(YamlFile *file, const yaml_node_pair_t *pair, const char **name) {
    *name = arena_format(file->arena, "%s", yaml_file_key(file, pair));
    return !lab_check_name(*name) ||
           yaml_file_refuse(file, yaml_file_node(file, pair->key), "%s", lab_check_name(*name));
}

static bool read_cases(YamlFile *file, const yaml_node_t *node, const char *name,
                       ToolConfig *tool) {
    Case shared = {name, .recipe = tool->recipe};
    if (!config_read_recipe(file, node, &shared.recipe))
        return false;
    shared.build_variables =
        find_added(file, &tool->recipe.environment, &shared.recipe.environment);
    const yaml_node_t *datasets = yaml_file_value(file, node, "datasets");
    if (!datasets || yaml_node_is_empty(datasets))
        return add_case(file, node, shared, tool);
    if (datasets->type != YAML_MAPPING_NODE)
        return yaml_file_refuse(
            file, datasets,
            "give each a name, as in 'datasets: { small: \"10\", skewed: in/skew.dat }'");
    if (!yaml_file_check_mapping(file, datasets, "'datasets'"))
        return false;
    YAML_EACH_PAIR (pair, datasets) {
        Case each = shared;
        const yaml_node_t *dataset = yaml_file_node(file, pair->value);
        if (!read_name(file, pair, &each.dataset) ||
            !read_dataset(file, datasets, dataset, &each) || !add_case(file, dataset, each, tool))
            return false;
    }
    return true;
}

static bool check_tool_names(YamlFile *file, const Settings *names, const Config *config) {
    LIST_EACH (name, names) {
        if (config_find_tool(config, name->text))
            continue;
        file->failure->place = name->place;
        return failure_set(
            file->failure, FAILURE_CONFIG, "%s",
            arena_adopt(file->arena, LAB_UNKNOWN(&config->tools, "tool", name->text)));
    }
    return true;
}

static bool read_target(YamlFile *file, const yaml_node_t *node, const char *name, Config *config) {
    Settings tools = {0};
    if (!yaml_file_check_keys(file, node, arena_format(file->arena, "the target '%s'", name),
                              "build/make sources/src cflags/flags datasets/inputs/cases tools "
                              "window passes " RUN_KEYS) ||
        !config_read_list(file, node, "tools", &tools) || !check_tool_names(file, &tools, config))
        return false;
    LIST_EACH (tool, &config->tools)
        if (!tool->tool->reads_output && (!tools.count || LAB_FIND(&tools, tool->name)) &&
            !read_cases(file, node, name, tool))
            return false;
    return true;
}

// The lab and `heddle loops` take the project's recipe, or else the first target's.
bool config_read_targets(YamlFile *file, const yaml_node_t *root, Config *config) {
    bool fine = config_read_entries(file, root, "targets", config, read_target);
    const yaml_node_t *node = yaml_file_value(file, root, "targets");
    bool has_own = config->recipe.run.text || config->recipe.sources.count;
    LIST_EACH (tool, &config->tools) {
        CONFIG_KEEP_LIST(file->arena, &tool->cases);
        if (tool->cases.count)
            tool->recipe = tool->cases.items->recipe;
        else if (!yaml_node_is_empty(node) && !tool->tool->reads_output)
            tool->recipe = (Recipe){0};
    }
    if (fine && !has_own && !yaml_node_is_empty(node) &&
        node->data.mapping.pairs.top > node->data.mapping.pairs.start)
        return config_read_recipe(file, yaml_file_node(file, node->data.mapping.pairs.start->value),
                                  &config->recipe);
    return fine;
}
