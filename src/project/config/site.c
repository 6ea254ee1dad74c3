// Reads the site's file: defaults for every project on this machine, and caps that none can raise.
#include "project/config/parts.h"

#include "base/path.h"

#include <errno.h>
#include <unistd.h>

#define SITE_FILE "/etc/heddle/site.yaml"
#define SITE_VARIABLE "HEDDLE_SITE"

static bool read_defaults(YamlFile *file, const yaml_node_t *node, Config *config) {
    return yaml_node_is_empty(node) ||
           (yaml_file_check_keys(file, node, "'defaults'",
                                 "timeout max-memory/memory max-output cores setup/modules "
                                 "env/environment idle " SCHEDULE_KEYS) &&
            config_read_recipe(file, node, &config->recipe) &&
            config_read_cores(file, yaml_file_value(file, node, "cores"), &config->cores) &&
            config_read_schedule(file, node, &config->schedule) &&
            config_read_idle(file, node, &config->idle_seconds));
}

static uint64_t lower(uint64_t one, uint64_t other) {
    return one && (!other || one < other) ? one : other;
}

static bool read_caps(YamlFile *file, const yaml_node_t *node, Caps *caps) {
    Caps given = {0};
    if (yaml_node_is_empty(node))
        return true;
    if (!yaml_file_check_keys(file, node, "'caps'",
                              "runs/jobs/max-runs memory/max-memory disk/max-disk") ||
        !config_read_size(file, node, "memory", &given.memory) ||
        !config_read_size(file, node, "disk", &given.disk))
        return false;
    const yaml_node_t *runs = yaml_file_value(file, node, "runs");
    if (runs && !yaml_file_read_count(file, runs, "'runs'", &given.runs))
        return false;
    caps->runs = (unsigned)lower(caps->runs, given.runs);
    caps->memory = lower(caps->memory, given.memory);
    caps->disk = lower(caps->disk, given.disk);
    if (runs && !caps->folder)
        caps->folder = arena_adopt(file->arena, path_parent(file->path));
    return true;
}

static bool read_root(YamlFile *file, Config *config) {
    const yaml_node_t *root = yaml_file_node(file, file->root);
    return yaml_node_is_empty(root) ||
           (yaml_file_check_mapping(file, root, "the site's file") &&
            config_check_version(file, yaml_file_value(file, root, "version")) &&
            yaml_file_check_keys(file, root, "the site's file", "version defaults caps/limits") &&
            read_defaults(file, yaml_file_value(file, root, "defaults"), config) &&
            read_caps(file, yaml_file_value(file, root, "caps"), &config->caps));
}

static bool read_file(const char *path, Config *config, Failure *failure) {
    YamlFile file = {path, &config->arena, .failure = failure};
    if (!yaml_file_open(&file))
        return false;
    bool fine = read_root(&file, config);
    yaml_file_close(&file);
    return fine;
}

// Commands work in many folders, and a relative path would name another file in each.
static bool read_named_file(const char *path, Config *config, Failure *failure) {
    return *path == '/' ? read_file(arena_format(&config->arena, "%s", path), config, failure)
                        : failure_set(failure, FAILURE_CONFIG,
                                      SITE_VARIABLE " must be a full path, and is '%s'", path);
}

// The variable's file comes on top of the machine's, so that it cannot lift a cap either.
bool config_read_site(Config *config, Failure *failure) {
    const char *named = getenv(SITE_VARIABLE);
    bool has_usual = access(SITE_FILE, F_OK) == 0 || errno == EACCES;
    bool fine = (!has_usual || read_file(SITE_FILE, config, failure)) &&
                (!named || !*named || read_named_file(named, config, failure));
    limits_follow_site(config->recipe.limits, config->caps.memory);
    return fine;
}
