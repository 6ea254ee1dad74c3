// Reads `suppress`.
#include "project/config/parts.h"

#include "base/file.h"
#include "base/strings.h"
#include "tools/baseline.h"
#include "tools/rule.h"

#include <string.h>

static const char keys[] = "kind variable function file line reason";

static bool read_field(YamlFile *file, const yaml_node_t *entry, const char *key,
                       const char **text) {
    const yaml_node_t *value = yaml_file_value(file, entry, key);
    return !value || yaml_file_read_text(file, value, arena_format(file->arena, "'%s'", key), text);
}

static bool read_kind(YamlFile *file, const yaml_node_t *node, Suppression *entry) {
    const char *word = NULL;
    if (!read_field(file, node, "kind", &word))
        return false;
    if (!word)
        return yaml_file_refuse(file, node, "a suppression needs a 'kind', such as race or leak");
    entry->kind = rule_recognize(word, strlen(word));
    const char *meant = rule_guess(word);
    return entry->kind ||
           yaml_file_refuse(file, yaml_file_value(file, node, "kind"), "there is no kind '%s'; %s",
                            word,
                            meant ? arena_format(file->arena, "did you mean '%s'?", meant)
                                  : "write race, deadlock, memory, or a kind of memory error");
}

static bool read_place(YamlFile *file, const yaml_node_t *node, Suppression *entry) {
    const yaml_node_t *line = yaml_file_value(file, node, "line");
    const char *path = NULL;
    if (!read_field(file, node, "file", &path))
        return false;
    if (!path)
        return !line || yaml_file_refuse(file, line, "a 'line' needs a 'file'");
    const char *colon = strrchr(path, ':');
    if (colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")])
        return yaml_file_refuse(file, yaml_file_value(file, node, "file"),
                                "give the line apart from the file, as 'line: %s'", colon + 1);
    path += string_starts(path, "./") ? 2 : 0;
    size_t length = strlen(path);
    entry->file = arena_copy(file->arena, path, length - (length > 1 && path[length - 1] == '/'));
    return !line || yaml_file_read_count(file, line, "'line'", &entry->line);
}

static bool read_suppression(YamlFile *file, const yaml_node_t *node, Suppressions *suppressions) {
    Suppression entry = {.excuse = {EXCUSE_PROJECT, yaml_file_place(file, node), NULL}};
    if (!yaml_file_check_keys(file, node, "a suppression", keys) ||
        !read_kind(file, node, &entry) || !read_place(file, node, &entry) ||
        !read_field(file, node, "variable", &entry.variable) ||
        !read_field(file, node, "function", &entry.function) ||
        !read_field(file, node, "reason", &entry.excuse.reason))
        return false;
    LIST_ADD(&suppressions->entries, entry);
    return true;
}

bool config_read_suppressions(YamlFile *file, const yaml_node_t *node, Suppressions *suppressions) {
    if (yaml_node_is_empty(node))
        return true;
    if (node->type != YAML_SEQUENCE_NODE)
        return yaml_file_refuse(file, node, "'suppress' must be a list: start each entry with '-'");
    YAML_EACH_ITEM (item, node)
        if (!read_suppression(file, yaml_file_node(file, *item), suppressions))
            return false;
    return true;
}

bool config_load_baseline(Config *config, Failure *failure) {
    Text text = {0};
    json_error_t error;
    if (!config->path)
        return true;
    const char *path = arena_format(&config->arena, "%.*s" BASELINE_FILE,
                                    (int)(basename(config->path) - config->path), config->path);
    bool fine =
        !file_read(path, &text) || (config->suppressions.baseline = baseline_parse(&text, &error));
    text_free(&text);
    if (fine)
        return true;
    failure->place = (Place){path, .line = error.line > 0 ? (unsigned)error.line : 0};
    failure_hint(failure, "mend it, or have 'heddle baseline' write it anew");
    return failure_set(failure, FAILURE_CONFIG, "cannot read this baseline: %s", error.text);
}
