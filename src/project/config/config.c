// Finds heddle.yaml, and reads its top level.
#include "project/config/parts.h"

#include "base/path.h"
#include "project/root.h"

#include <string.h>
#include <unistd.h>

enum {
    VERSION = 1,
    MOST_CORES = 1000000,
};

static const char keys[] = "version " RECIPE_KEYS " cores/workers/threads inputs outputs "
                           "ignore/exclude tools remote/ssh/host lab suppress/suppressions "
                           "targets/programs/datasets only/include except/skip grade/grading "
                           "idle " SCHEDULE_KEYS;

bool config_check_version(YamlFile *file, const yaml_node_t *node) {
    unsigned version = VERSION;
    if (node && !yaml_file_read_count(file, node, "'version'", &version))
        return false;
    return version == VERSION ||
           yaml_file_refuse(file, node,
                            "version %u needs a newer Heddle; this one reads version %d", version,
                            VERSION);
}

bool config_read_cores(YamlFile *file, const yaml_node_t *node, unsigned *cores) {
    return yaml_node_is_empty(node) ||
           (yaml_file_read_count(file, node, "'cores'", cores) &&
            (*cores <= MOST_CORES ||
             yaml_file_refuse(file, node, "'cores' is at most %d", MOST_CORES)));
}

static bool read_patterns(YamlFile *file, const yaml_node_t *root, const char *key,
                          const Config *config, Arguments *patterns) {
    Settings list = {0};
    bool fine = config_read_list(file, root, key, &list);
    LIST_EACH (item, &list) {
        char *pattern = arena_adopt(file->arena, path_normalize(item->text));
        if (*pattern == '/' && path_is_within(pattern, config->root))
            pattern = arena_adopt(file->arena, path_relative(config->root, pattern));
        LIST_ADD(patterns, pattern);
    }
    return fine;
}

// A tool's name up here has lost its indent.
static bool check_for_stray_tool(YamlFile *file, const yaml_node_t *root) {
    YAML_EACH_PAIR (pair, root) {
        const char *key = yaml_file_key(file, pair);
        if (!tool_find(key))
            continue;
        failure_hint(file->failure, "indent it under a line 'tools:'");
        return yaml_file_refuse(file, yaml_file_node(file, pair->key),
                                "'%s' is a tool, and belongs under 'tools'", key);
    }
    return true;
}

static bool read_root(YamlFile *file, Config *config) {
    const yaml_node_t *root = yaml_file_node(file, file->root);
    if (yaml_node_is_empty(root))
        return config_read_tools(file, NULL, config) && config_read_lab(file, NULL, config) &&
               config_read_rubric(file, NULL, &config->rubric);
    const char *what = file->overlay ? "this file" : PROJECT_FILE;
    return yaml_file_check_mapping(file, root, what) &&
           config_check_version(file, yaml_file_value(file, root, "version")) &&
           check_for_stray_tool(file, root) && yaml_file_check_keys(file, root, what, keys) &&
           config_read_recipe(file, root, &config->recipe) &&
           config_read_schedule(file, root, &config->schedule) &&
           config_read_idle(file, root, &config->idle_seconds) &&
           config_read_cores(file, yaml_file_value(file, root, "cores"), &config->cores) &&
           read_patterns(file, root, "inputs", config, &config->inputs) &&
           read_patterns(file, root, "outputs", config, &config->outputs) &&
           read_patterns(file, root, "ignore", config, &config->ignore) &&
           config_read_remote(file, yaml_file_value(file, root, "remote"), config) &&
           read_patterns(file, root, "only", config, &config->suppressions.only) &&
           read_patterns(file, root, "except", config, &config->suppressions.except) &&
           config_read_tools(file, yaml_file_value(file, root, "tools"), config) &&
           config_read_targets(file, root, config) && config_check_tools(file, config) &&
           config_read_rubric(file, yaml_file_value(file, root, "grade"), &config->rubric) &&
           config_read_lab(file, yaml_file_value(file, root, "lab"), config) &&
           config_read_suppressions(file, yaml_file_value(file, root, "suppress"),
                                    &config->suppressions);
}

static void find_file(Config *config) {
    Arena *arena = &config->arena;
    const char *here = arena_adopt(arena, getcwd(NULL, 0));
    config->root = here ? arena_adopt(arena, root_find(here)) : NULL;
    if (!config->root)
        return;
    const char *path = arena_adopt(arena, path_join(config->root, PROJECT_FILE));
    config->path = arena_adopt(arena, path_relative(here, path));
    config->suppressions.folder = config->root;
}

// NULL if there is none.
static const char *find_personal_file(Config *config) {
    int folder = (int)(basename(config->path) - config->path);
    const char *path = arena_format(&config->arena, "%.*s" PERSONAL_FILE, folder, config->path);
    return access(path, F_OK) == 0 ? path : NULL;
}

static bool read_file(Config *config, const char *overlay, Failure *failure) {
    YamlFile file = {config->path, &config->arena, .failure = failure};
    if (!yaml_file_open(&file))
        return false;
    bool fine = (!overlay || yaml_file_overlay(&file, overlay)) && read_root(&file, config);
    yaml_file_close(&file);
    return fine;
}

bool config_load(Config *config, Failure *failure) {
    find_file(config);
    return config_read_site(config, failure) &&
           (!config->path || read_file(config, find_personal_file(config), failure));
}

bool config_load_from(Config *config, const char *path, Failure *failure) {
    config->path = arena_format(&config->arena, "%s", path);
    config->suppressions.folder = config->root =
        arena_adopt(&config->arena, realpath(".", NULL)) ?: "/";
    return config_read_site(config, failure) && read_file(config, NULL, failure);
}

const ToolConfig *config_find_tool(const Config *config, const char *name) {
    LIST_EACH (tool, &config->tools)
        if (strcmp(tool->name, name) == 0)
            return tool;
    return NULL;
}

bool config_can_run(const ToolConfig *tool) {
    const Recipe *recipe = &tool->recipe;
    return tool->tool->reads_output || recipe->sources.count ||
           (recipe->build.text && recipe->run.text);
}

bool config_refuse_for_no_program(const Config *config, Failure *failure) {
    failure->place = (Place){.file = config->path};
    failure_hint(failure, "add 'build: make' and 'run: ./sim 100', or 'sources: [main.c, util.c]'");
    return failure_set(failure, FAILURE_CONFIG, "this file names no program to build and run");
}

void config_free(Config *config) {
    LIST_FREE(&config->inputs);
    LIST_FREE(&config->outputs);
    LIST_FREE(&config->ignore);
    LIST_FREE(&config->tools);
    LIST_FREE(&config->suppressions.entries);
    LIST_FREE(&config->suppressions.only);
    LIST_FREE(&config->suppressions.except);
    json_decref(config->suppressions.baseline);
    arena_free(&config->arena);
    *config = (Config){0};
}
