// Reads `lab`, but for its variants.
#include "base/memory.h"
#include "base/spelling.h"
#include "project/config/parts.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_NAME = 100,
    MOST_ENTRIES = 256,
    MOST_WORKERS = 4096,
    MOST_DEPTH = 8,
    USUAL_BUDGET = 60,
};

static const char keys[] =
    "variants/variant datasets/dataset/inputs workers/threads/cores hosts/host "
    "reference/baseline intervals check/verify pin/pinning/affinity warmup/warmups "
    "runs/repeat/repeats budget reports/templates imports/rules database/db";

static const char *name_at(const void *items, size_t size, size_t index) {
    return *(const char *const *)((const char *)items + index * size);
}

const void *lab_find(const void *items, size_t count, size_t size, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name_at(items, size, i), name) == 0)
            return (const char *)items + i * size;
    return NULL;
}

char *lab_unknown(const void *items, size_t count, size_t size, const char *kind,
                  const char *name) {
    Spelling guess = {.word = name};
    Text message = {0};
    for (size_t i = 0; i < count; i++)
        spelling_consider(&guess, name_at(items, size, i));
    text_print(&message, "there is no %s '%s'", kind, name);
    if (guess.best)
        text_print(&message, "; did you mean '%s'?", guess.best);
    for (size_t i = 0; i < count && !guess.best; i++)
        text_print(&message, "%s'%s'", i ? ", " : "; the choices are ", name_at(items, size, i));
    return text_release(&message);
}

const char *lab_check_name(const char *name) {
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\177')
            return "a name cannot hold a control character";
    return *name && strlen(name) <= LONGEST_NAME ? NULL : "a name has 1 to 100 bytes";
}

bool config_read_entries(YamlFile *file, const yaml_node_t *lab, const char *key, Config *config,
                         EntryReader *read) {
    const yaml_node_t *node = lab ? yaml_file_value(file, lab, key) : NULL;
    if (!node || yaml_node_is_empty(node))
        return true;
    if (!yaml_file_check_mapping(file, node, arena_format(file->arena, "'%s'", key)))
        return false;
    if (node->data.mapping.pairs.top - node->data.mapping.pairs.start > MOST_ENTRIES)
        return yaml_file_refuse(file, node, "'%s' may have %d entries", key, MOST_ENTRIES);
    YAML_EACH_PAIR (pair, node) {
        const char *name = arena_format(file->arena, "%s", yaml_file_key(file, pair));
        if (lab_check_name(name))
            return yaml_file_refuse(file, yaml_file_node(file, pair->key), "%s",
                                    lab_check_name(name));
        if (!read(file, yaml_file_node(file, pair->value), name, config))
            return false;
    }
    return true;
}

static bool read_dataset(YamlFile *file, const yaml_node_t *node, const char *name,
                         Config *config) {
    Dataset dataset = {.name = name};
    const yaml_node_t *all = yaml_file_value(
        file, yaml_file_value(file, yaml_file_node(file, file->root), "lab"), "datasets");
    bool fine = node->type == YAML_MAPPING_NODE
                    ? yaml_file_check_keys(file, node, "a dataset",
                                           "args/arguments run/command stdin/input "
                                           "env/environment timeout max-memory/memory") &&
                          config_read_recipe(file, node, &dataset.recipe)
                    : config_read_words(file, all, name, &dataset.recipe.args);
    LIST_ADD(&config->lab.datasets, dataset);
    return fine;
}

static bool read_host(YamlFile *file, const yaml_node_t *node, const char *name, Config *config) {
    LabHost host = {name, .is_usual = true};
    if (yaml_node_is_empty(node) ||
        (node->type == YAML_MAPPING_NODE &&
         node->data.mapping.pairs.top == node->data.mapping.pairs.start)) {
        LIST_ADD(&config->lab.hosts, host);
        return strcmp(name, LOCAL_HOST) == 0 ||
               yaml_file_refuse(file, node, "only '" LOCAL_HOST "' needs no 'host' or 'slurm'");
    }
    if (!yaml_file_check_keys(file, node, "a host", REMOTE_KEYS " slurm/sbatch/partition") ||
        !config_read_remote_keys(file, node, config->root, &host.remote) ||
        !config_read_slurm(file, yaml_file_value(file, node, "slurm"), &host.slurm))
        return false;
    LIST_ADD(&config->lab.hosts, host);
    return host.remote.host.text || host.slurm.is_used ||
           yaml_file_refuse(file, node, "a host needs 'host', for ssh, or 'slurm', or both");
}

// A mapping from names to values, or a list of NAME=VALUE.
static bool read_pairs(YamlFile *file, const yaml_node_t *mapping, const char *key,
                       Settings *pairs) {
    const yaml_node_t *node = yaml_file_value(file, mapping, key);
    if (!node || node->type != YAML_MAPPING_NODE)
        return config_read_list(file, mapping, key, pairs);
    if (!yaml_file_check_mapping(file, node, arena_format(file->arena, "'%s'", key)))
        return false;
    bool fine = true;
    YAML_EACH_PAIR (pair, node) {
        Setting value = {0};
        const char *name = yaml_file_key(file, pair);
        fine = fine && config_read_setting(file, node, name, &value);
        value.text = arena_format(file->arena, "%s=%s", name, value.text ?: "");
        LIST_ADD(pairs, value);
    }
    CONFIG_KEEP_LIST(file->arena, pairs);
    return fine;
}

static bool read_template(YamlFile *file, const yaml_node_t *node, const char *name,
                          Config *config) {
    Template template = {.name = name};
    bool fine = yaml_file_check_keys(file, node, "a report",
                                     "columns/derive variants intervals sort/order threshold") &&
                read_pairs(file, node, "columns", &template.columns) &&
                config_read_list(file, node, "variants", &template.variants) &&
                config_read_list(file, node, "intervals", &template.intervals) &&
                config_read_setting(file, node, "sort", &template.sort) &&
                config_read_setting(file, node, "threshold", &template.threshold);
    LIST_ADD(&config->lab.templates, template);
    return fine;
}

static bool read_import(YamlFile *file, const yaml_node_t *node, const char *name, Config *config) {
    ImportRule rule = {.name = name};
    bool fine = yaml_file_check_keys(file, node, "a rule",
                                     "columns/map set/values pattern/regex unit decimal") &&
                read_pairs(file, node, "columns", &rule.columns) &&
                read_pairs(file, node, "set", &rule.values) &&
                config_read_setting(file, node, "pattern", &rule.pattern) &&
                config_read_setting(file, node, "unit", &rule.unit) &&
                config_read_setting(file, node, "decimal", &rule.decimal);
    LIST_ADD(&config->lab.imports, rule);
    return fine;
}

static bool read_number(YamlFile *file, Setting setting, const char *key, double least, double most,
                        bool is_whole, double *number) {
    if (!setting.text)
        return true;
    char *end;
    *number = strtod(setting.text, &end);
    if (end > setting.text && !*end && *number >= least && *number <= most &&
        (!is_whole || *number == floor(*number)))
        return true;
    file->failure->place = setting.place;
    return failure_set(file->failure, FAILURE_CONFIG, "'%s' takes a %snumber from %.10g to %.10g",
                       key, is_whole ? "whole " : "", least, most);
}

static bool read_real(YamlFile *file, const yaml_node_t *mapping, const char *key, double *number) {
    Setting setting = {0};
    return config_read_setting(file, mapping, key, &setting) &&
           read_number(file, setting, key, 0, 1e9, false, number);
}

static bool read_whole(YamlFile *file, const yaml_node_t *mapping, const char *key, unsigned least,
                       unsigned most, unsigned *whole) {
    Setting setting = {0};
    double number = *whole;
    if (!config_read_setting(file, mapping, key, &setting) ||
        !read_number(file, setting, key, least, most, true, &number))
        return false;
    *whole = (unsigned)number;
    return true;
}

static bool read_workers(YamlFile *file, const yaml_node_t *node, LabConfig *lab) {
    Settings list = {0};
    bool fine = config_read_list(file, node, "workers", &list);
    LIST_EACH (setting, &list) {
        double number = 0;
        if ((fine = fine && read_number(file, *setting, "workers", 1, MOST_WORKERS, true, &number)))
            LIST_ADD(&lab->workers, (unsigned)number);
    }
    CONFIG_KEEP_LIST(file->arena, &lab->workers);
    return fine;
}

static bool read_intervals(YamlFile *file, const yaml_node_t *node, LabConfig *lab) {
    return yaml_node_is_empty(node) ||
           (yaml_file_check_keys(file, node, "'intervals'",
                                 "depth sensors/on/add/include off/exclude") &&
            read_whole(file, node, "depth", 0, MOST_DEPTH, &lab->depth) &&
            config_read_list(file, node, "sensors", &lab->on) &&
            config_read_list(file, node, "off", &lab->off));
}

static bool read_check(YamlFile *file, const yaml_node_t *node, CheckConfig *check) {
    bool is_on = true;
    if (yaml_node_is_empty(node))
        return true;
    if (node->type == YAML_SCALAR_NODE) {
        bool fine = yaml_file_read_flag(file, node, "'check'", &is_on);
        check->is_off = !is_on;
        return fine;
    }
    return yaml_file_check_keys(file, node, "'check'",
                                "tolerance ignore files/outputs checker/command") &&
           read_real(file, node, "tolerance", &check->tolerance) &&
           config_read_list(file, node, "ignore", &check->ignored) &&
           config_read_list(file, node, "files", &check->files) &&
           config_read_setting(file, node, "checker", &check->checker);
}

static bool read_method(YamlFile *file, const yaml_node_t *node, LabConfig *lab) {
    if (!config_read_setting(file, node, "pin", &lab->pinning))
        return false;
    const char *pinning = lab->pinning.text ?: "close";
    if (strcmp(pinning, "close") != 0 && strcmp(pinning, "spread") != 0 &&
        strcmp(pinning, "none") != 0)
        return yaml_file_refuse(file, yaml_file_value(file, node, "pin"),
                                "'pin' is close, spread or none");
    return read_workers(file, node, lab) && read_real(file, node, "budget", &lab->budget) &&
           read_whole(file, node, "warmup", 0, 1000, &lab->warmups) &&
           read_whole(file, node, "runs", 1, 1000000, &lab->runs) &&
           read_intervals(file, yaml_file_value(file, node, "intervals"), lab) &&
           read_check(file, yaml_file_value(file, node, "check"), &lab->check) &&
           config_read_setting(file, node, "reference", &lab->reference) &&
           config_read_setting(file, node, "database", &lab->database);
}

static bool refuse_name(YamlFile *file, Setting name, char *message) {
    file->failure->place = name.place;
    return failure_set(file->failure, FAILURE_CONFIG, "%s", arena_adopt(file->arena, message));
}

static bool check_names(YamlFile *file, const LabConfig *lab) {
    return !lab->reference.text || LAB_FIND(&lab->variants, lab->reference.text) ||
           refuse_name(file, lab->reference,
                       LAB_UNKNOWN(&lab->variants, "variant", lab->reference.text));
}

// With no hosts listed, a sweep runs where the project's other tools do.
static void add_usual_hosts(Config *config) {
    LabConfig *lab = &config->lab;
    const char *remote = config->remote.host.text;
    bool has_own = lab->hosts.count;
    if (remote && !LAB_FIND(&lab->hosts, remote))
        LIST_ADD(&lab->hosts, (LabHost){remote, !has_own, .remote = config->remote});
    if (!LAB_FIND(&lab->hosts, LOCAL_HOST))
        LIST_ADD(&lab->hosts, (LabHost){LOCAL_HOST, .is_usual = !has_own && !remote});
}

bool config_read_lab(YamlFile *file, const yaml_node_t *node, Config *config) {
    LabConfig *lab = &config->lab;
    *lab = (LabConfig){.depth = 1, .warmups = 1, .budget = USUAL_BUDGET};
    node = yaml_node_is_empty(node) ? NULL : node;
    bool fine = (!node || (yaml_file_check_keys(file, node, "'lab'", keys) &&
                           read_method(file, node, lab))) &&
                config_read_variants(file, node, config) &&
                config_read_entries(file, node, "datasets", config, read_dataset) &&
                config_read_entries(file, node, "hosts", config, read_host) &&
                config_read_entries(file, node, "reports", config, read_template) &&
                config_read_entries(file, node, "imports", config, read_import);
    if (!lab->datasets.count)
        LIST_ADD(&lab->datasets, (Dataset){.name = "default"});
    add_usual_hosts(config);
    CONFIG_KEEP_LIST(file->arena, &lab->datasets);
    CONFIG_KEEP_LIST(file->arena, &lab->hosts);
    CONFIG_KEEP_LIST(file->arena, &lab->templates);
    CONFIG_KEEP_LIST(file->arena, &lab->imports);
    return fine && check_names(file, lab);
}
