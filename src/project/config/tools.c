// Reads `tools`: each built-in tool's own settings, and the user's own tools.
#include "project/config/parts.h"

#include "base/spelling.h"

#include <string.h>

enum {
    LONGEST_NAME = 40,
    MOST_TOOLS = 32,
};

#define TOOL_KEYS "enabled/disabled " SCHEDULE_KEYS " " RECIPE_KEYS

static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_+";

static void add_built_in_tools(Config *config) {
    for (const Tool *const *tool = tool_table; *tool; tool++)
        if (!(*tool)->reads_output)
            LIST_ADD(&config->tools,
                     (ToolConfig){(*tool)->name, *tool, !(*tool)->by_request,
                                  .recipe = config->recipe, .schedule = config->schedule});
}

// To say when a tool runs is to want it.
static bool read_enabled(YamlFile *file, const yaml_node_t *node, ToolConfig *tool) {
    const yaml_node_t *flag = yaml_file_value(file, node, "enabled");
    tool->enabled |= !yaml_node_is_empty(yaml_file_value(file, node, "when"));
    return config_read_schedule(file, node, &tool->schedule) &&
           (!flag || yaml_file_read_flag(file, flag, "'enabled'", &tool->enabled));
}

// The request travels in the run's environment, which every face and host already passes on.
static bool read_varying(YamlFile *file, const yaml_node_t *node, ToolConfig *tool) {
    const yaml_node_t *flag = yaml_file_value(file, node, "varying");
    bool is_wanted = false;
    if (flag && !yaml_file_read_flag(file, flag, "'varying'", &is_wanted))
        return false;
    if (is_wanted) {
        Arguments all = {0};
        arguments_add_all(&all, &tool->recipe.environment);
        LIST_ADD(&all, TOOL_VARYING_SETTING);
        CONFIG_KEEP_LIST(file->arena, &all);
        tool->recipe.environment = all;
    }
    return true;
}

static bool read_built_in(YamlFile *file, const yaml_node_t *node, ToolConfig *tool) {
    const char *what = arena_format(file->arena, "the tool '%s'", tool->name);
    if (yaml_node_is_empty(node))
        return true;
    if (node->type == YAML_SCALAR_NODE)
        return yaml_file_read_flag(file, node, what, &tool->enabled);
    bool traces = strcmp(tool->name, "trace") == 0;
    bool races = strcmp(tool->name, "race") == 0;
    return yaml_file_check_keys(file, node, what,
                                traces  ? TOOL_KEYS " " TRACE_KEYS
                                : races ? TOOL_KEYS " varying"
                                        : TOOL_KEYS) &&
           config_read_trace(file, node, &tool->trace) && read_enabled(file, node, tool) &&
           config_read_recipe(file, node, &tool->recipe) && read_varying(file, node, tool);
}

static bool read_format(YamlFile *file, const yaml_node_t *node, ToolConfig *tool) {
    Setting format = {0};
    if (!config_read_setting(file, node, "format", &format))
        return false;
    tool->format = format.text;
    return !format.text || strcmp(format.text, "gcc") == 0 || strcmp(format.text, "sarif") == 0 ||
           yaml_file_refuse(file, yaml_file_value(file, node, "format"),
                            "'format' is gcc, for lines like 'file:line: level: text', or sarif");
}

// It shares the project's set-up, variables and limits, but not its program.
static bool read_custom(YamlFile *file, const yaml_node_t *node, const char *name, Config *config) {
    static const char keys[] = "command/run/cmd format enabled/disabled env/environment cwd setup "
                               "timeout max-memory max-output " SCHEDULE_KEYS;
    const Recipe *shared = &config->recipe;
    ToolConfig tool = {name, tool_find("custom"), true,
                       .recipe = {.setup = shared->setup,
                                  .environment = shared->environment,
                                  .limits = shared->limits},
                       .schedule = config->schedule};
    const char *what = arena_format(file->arena, "the tool '%s'", name);
    if (!yaml_file_check_keys(file, node, what, keys) || !read_enabled(file, node, &tool) ||
        !read_format(file, node, &tool) || !config_read_recipe(file, node, &tool.recipe) ||
        !config_read_setting(file, node, "command", &tool.recipe.run))
        return false;
    LIST_ADD(&config->tools, tool);
    return tool.recipe.run.text || yaml_file_refuse(file, node, "%s needs a 'command'", what);
}

static bool has_command(YamlFile *file, const yaml_node_t *node) {
    return node->type == YAML_MAPPING_NODE && yaml_file_check_mapping(file, node, "a tool") &&
           yaml_file_value(file, node, "command");
}

static bool read_tool(YamlFile *file, const yaml_node_pair_t *pair, Config *config) {
    const yaml_node_t *key = yaml_file_node(file, pair->key);
    const yaml_node_t *node = yaml_file_node(file, pair->value);
    const char *name = arena_format(file->arena, "%s", yaml_file_key(file, pair));
    Spelling guess = {.word = name};
    LIST_EACH (tool, &config->tools) {
        if (strcmp(tool->name, name) == 0)
            return read_built_in(file, node, tool);
        if (!tool->tool->reads_output)
            spelling_consider(&guess, tool->name);
    }
    if (guess.best && !has_command(file, node))
        return yaml_file_refuse(file, key, "there is no tool '%s'; did you mean '%s'?", name,
                                guess.best);
    if (!*name || *name == '-' || name[strspn(name, name_letters)] || strlen(name) > LONGEST_NAME)
        return yaml_file_refuse(file, key, "a tool's name has up to %d letters, digits, - and _",
                                LONGEST_NAME);
    if (strcmp(name, "schema") == 0 || strcmp(name, "failure") == 0)
        return yaml_file_refuse(file, key, "'%s' is a field of the JSON; choose another name",
                                name);
    if (config->tools.count >= MOST_TOOLS)
        return yaml_file_refuse(file, key, "a project may have %d tools", MOST_TOOLS);
    if (node->type == YAML_MAPPING_NODE)
        return read_custom(file, node, name, config);
    return yaml_file_refuse(file, node, "write a tool of your own as '%s: { command: ... }'", name);
}

bool config_read_tools(YamlFile *file, const yaml_node_t *node, Config *config) {
    add_built_in_tools(config);
    if (!yaml_node_is_empty(node)) {
        if (!yaml_file_check_mapping(file, node, "'tools'"))
            return false;
        YAML_EACH_PAIR (pair, node)
            if (!read_tool(file, pair, config))
                return false;
    }
    return true;
}

bool config_check_tools(YamlFile *file, const Config *config) {
    LIST_EACH (tool, &config->tools)
        if (!tool->tool->reads_output && tool->enabled && !config_check_recipe(file, &tool->recipe))
            return false;
    return true;
}
