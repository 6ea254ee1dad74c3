// Reads the keys that say how to build and run, which a tool may give again for itself.
#include "project/config/parts.h"

#include "base/path.h"
#include "project/window.h"

#include <ctype.h>
#include <string.h>

static bool is_list(YamlFile *file, const yaml_node_t *mapping, const char *key) {
    const yaml_node_t *node = yaml_file_value(file, mapping, key);
    return node && node->type == YAML_SEQUENCE_NODE;
}

static bool refuse(YamlFile *file, Setting setting, const char *message, const char *hint) {
    file->failure->place = setting.place;
    failure_hint(file->failure, "%s", hint);
    return failure_set(file->failure, FAILURE_CONFIG, "%s", message);
}

static bool read_command(YamlFile *file, const yaml_node_t *mapping, const char *key,
                         Setting *command) {
    if (!is_list(file, mapping, key))
        return config_read_setting(file, mapping, key, command);
    failure_hint(file->failure, "write it as in a shell, with && between commands");
    return yaml_file_refuse(file, yaml_file_value(file, mapping, key),
                            "'%s' is a command line, not a list", key);
}

bool config_read_words(YamlFile *file, const yaml_node_t *mapping, const char *key,
                       Setting *words) {
    Settings list = {0};
    const yaml_node_t *node = yaml_file_value(file, mapping, key);
    if (!node)
        return true;
    if (!config_read_list(file, mapping, key, &list))
        return false;
    Text line = {0};
    LIST_EACH (item, &list)
        text_print(&line, "%s%s", line.length ? " " : "",
                   is_list(file, mapping, key) ? arguments_quote_word(item->text, file->arena)
                                               : item->text);
    text_replace(&line, "\n", " ");
    *words = (Setting){line.length ? arena_copy(file->arena, line.bytes, line.length) : NULL,
                       yaml_file_place(file, node)};
    text_free(&line);
    return true;
}

static bool is_variable_name(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)name[i]) && name[i] != '_')
            return false;
    return length && !isdigit((unsigned char)*name);
}

static bool add_variable(YamlFile *file, Setting setting, Arguments *all) {
    size_t length = strcspn(setting.text, "=");
    if (!setting.text[length] || !is_variable_name(setting.text, length))
        return refuse(file, setting, "this does not set a variable",
                      "write it as in 'env: { OMP_NUM_THREADS: 4 }'");
    LIST_EACH (other, all) {
        if (strncmp(*other, setting.text, length + 1) == 0) {
            *other = setting.text;
            return true;
        }
    }
    LIST_ADD(all, setting.text);
    return true;
}

static bool add_variables(YamlFile *file, const yaml_node_t *node, Arguments *all) {
    if (!yaml_file_check_mapping(file, node, "'env'"))
        return false;
    YAML_EACH_PAIR (pair, node) {
        const char *name = yaml_file_key(file, pair);
        Setting value = {0};
        if (!config_read_setting(file, node, name, &value))
            return false;
        value.text = arena_format(file->arena, "%s=%s", name, value.text ? value.text : "");
        value.place = yaml_file_place(file, yaml_file_node(file, pair->key));
        if (!add_variable(file, value, all))
            return false;
    }
    return true;
}

// A mapping, or a list of NAME=VALUE. It adds to what is set already.
static bool read_environment(YamlFile *file, const yaml_node_t *mapping, Arguments *environment) {
    const yaml_node_t *node = yaml_file_value(file, mapping, "env");
    Arguments all = {0};
    Settings list = {0};
    arguments_add_all(&all, environment);
    bool fine = node && node->type == YAML_MAPPING_NODE
                    ? add_variables(file, node, &all)
                    : config_read_list(file, mapping, "env", &list);
    LIST_EACH (setting, &list)
        fine = fine && add_variable(file, *setting, &all);
    CONFIG_KEEP_LIST(file->arena, &all);
    *environment = all;
    return fine;
}

bool config_read_size(YamlFile *file, const yaml_node_t *mapping, const char *key,
                      uint64_t *bytes) {
    Setting size = {0};
    return config_read_setting(file, mapping, key, &size) &&
           (!size.text || limits_parse_size(size.text, bytes) ||
            refuse(file, size, arena_format(file->arena, "'%s' must be a size", key),
                   "write it as 500M or 4G"));
}

static bool read_limits(YamlFile *file, const yaml_node_t *mapping, Limits *limits) {
    Setting time = {0};
    return config_read_setting(file, mapping, "timeout", &time) &&
           (!time.text || limits_parse_seconds(time.text, &limits->seconds) ||
            refuse(file, time, "'timeout' must be a number of seconds above zero",
                   "for two minutes, write 120")) &&
           config_read_size(file, mapping, "max-memory", &limits->memory) &&
           config_read_size(file, mapping, "max-output", &limits->output);
}

// A run that began outside its mirror would write among the user's own files.
static bool read_folder(YamlFile *file, const yaml_node_t *mapping, Setting *folder) {
    if (!config_read_setting(file, mapping, "cwd", folder))
        return false;
    if (!folder->text)
        return true;
    folder->text = arena_adopt(file->arena, path_normalize(folder->text));
    return (!strchr("/~", *folder->text) && !path_leads_out(folder->text)) ||
           refuse(file, *folder, "'cwd' must be a folder within the project",
                  "give its path from the folder of heddle.yaml");
}

static bool read_window(YamlFile *file, const yaml_node_t *mapping, RunWindow *window) {
    Setting extent = {0}, passes = {0};
    if (yaml_file_value(file, mapping, "window"))
        *window = (RunWindow){0};
    return config_read_setting(file, mapping, "window", &extent) &&
           config_read_setting(file, mapping, "passes", &passes) &&
           (!extent.text || window_take_extent(window, extent.text) ||
            refuse(file, extent, "'window' takes " WINDOW_EXTENTS,
                   "write it as 'window: 30' or 'window: main/loop1'")) &&
           (!passes.text || (window->name && window_take_passes(window, passes.text)) ||
            refuse(file, passes,
                   "'passes' takes " WINDOW_PASSES
                   ", and goes with a 'window' that is a loop or a region",
                   "write it as 'window: main/loop1' and 'passes: 3-5'"));
}

// What a tool gives for itself replaces the project's other way of saying the same.
static void drop_replaced(YamlFile *file, const yaml_node_t *mapping, Recipe *recipe) {
    if (yaml_file_value(file, mapping, "build")) {
        recipe->sources = (Settings){0};
        recipe->cflags = (Setting){0};
    }
    if (yaml_file_value(file, mapping, "sources"))
        recipe->build = (Setting){0};
    if (yaml_file_value(file, mapping, "run"))
        recipe->args = (Setting){0};
}

bool config_read_recipe(YamlFile *file, const yaml_node_t *mapping, Recipe *recipe) {
    drop_replaced(file, mapping, recipe);
    return read_command(file, mapping, "build", &recipe->build) &&
           read_command(file, mapping, "run", &recipe->run) &&
           read_command(file, mapping, "setup", &recipe->setup) &&
           config_read_list(file, mapping, "sources", &recipe->sources) &&
           config_read_words(file, mapping, "cflags", &recipe->cflags) &&
           config_read_words(file, mapping, "args", &recipe->args) &&
           config_read_setting(file, mapping, "stdin", &recipe->input) &&
           read_folder(file, mapping, &recipe->folder) &&
           read_environment(file, mapping, &recipe->environment) &&
           read_limits(file, mapping, &recipe->limits) &&
           read_window(file, mapping, &recipe->window);
}

bool config_check_recipe(YamlFile *file, const Recipe *recipe) {
    if (recipe->build.text && recipe->sources.count)
        return refuse(file, recipe->sources.items[0], "'sources' and 'build' both say how to build",
                      "keep 'build' for your own command, or 'sources' for Heddle to compile");
    if (recipe->build.text && recipe->cflags.text)
        return refuse(file, recipe->cflags, "'cflags' goes with 'sources', and not with 'build'",
                      "give flags in the command, as in 'build: make CFLAGS=-O2'");
    if (recipe->args.text && (recipe->run.text || recipe->build.text))
        return refuse(file, recipe->args, "'args' goes with 'sources' when there is no 'run'",
                      "put the arguments in the command, as in 'run: ./sim 100'");
    if (recipe->build.text && !recipe->run.text)
        return refuse(file, recipe->build, "this builds a program, but nothing runs it",
                      "add the program with a small input, as in 'run: ./sim 100'");
    if (recipe->run.text && !recipe->build.text && !recipe->sources.count)
        return refuse(file, recipe->run, "Heddle must build this program, to see into it",
                      "add a command such as 'build: make', or 'sources: [main.c, util.c]'");
    return true;
}
