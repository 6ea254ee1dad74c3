// Makes one tree of two files, so that no reader of a key has to know that there are two.
#include "project/config/yaml_file.h"

#include <string.h>

enum {
    MOST_DEPTH = 8,     // deeper than any key lies
    MOST_MERGES = 2000, // aliases can make a tree of any size out of a few lines
    TOOL_DEPTH = 2,     // of the keys of a tool or a target
};

typedef struct {
    YamlFile *file;
    int merges;
} Merger;

static yaml_node_t *node_at(YamlFile *file, int index) {
    return yaml_document_get_node(&file->document, index);
}

static int count_nodes(const YamlFile *file) {
    return (int)(file->document.nodes.top - file->document.nodes.start);
}

static void copy_node(YamlFile *file, const yaml_node_t *node) {
    yaml_document_t *document = &file->document;
    int copy =
        node->type == YAML_SCALAR_NODE
            ? yaml_document_add_scalar(document, NULL, node->data.scalar.value,
                                       (int)node->data.scalar.length, node->data.scalar.style)
        : node->type == YAML_SEQUENCE_NODE
            ? yaml_document_add_sequence(document, NULL, YAML_ANY_SEQUENCE_STYLE)
            : yaml_document_add_mapping(document, NULL, YAML_ANY_MAPPING_STYLE);
    node_at(file, copy)->start_mark = node->start_mark;
}

static void copy_nodes(YamlFile *file, YamlFile *other) {
    int offset = count_nodes(file);
    for (int i = 1; i <= count_nodes(other); i++)
        copy_node(file, node_at(other, i));
    for (int i = 1; i <= count_nodes(other); i++) {
        const yaml_node_t *node = node_at(other, i);
        if (node->type == YAML_SEQUENCE_NODE)
            YAML_EACH_ITEM (item, node)
                yaml_document_append_sequence_item(&file->document, offset + i, offset + *item);
        if (node->type == YAML_MAPPING_NODE)
            YAML_EACH_PAIR (pair, node)
                yaml_document_append_mapping_pair(&file->document, offset + i, offset + pair->key,
                                                  offset + pair->value);
    }
}

// Returns the node of the value, or 0. The mapping has not been checked.
static int find_value(YamlFile *file, int mapping, const char *key) {
    YAML_EACH_PAIR (pair, node_at(file, mapping))
        if (key && yaml_file_key(file, pair) && strcmp(yaml_file_key(file, pair), key) == 0)
            return pair->value;
    return 0;
}

// One way to build or run takes the place of the other, as a tool's own does.
static bool is_displaced(YamlFile *file, int over, const char *key) {
    static const char *const rivals[][2] = {
        {"sources", "build"}, {"cflags", "build"}, {"build", "sources"}, {"args", "run"}};
    for (size_t i = 0; key && i < COUNT_OF(rivals); i++)
        if (strcmp(key, rivals[i][0]) == 0 && find_value(file, over, rivals[i][1]) &&
            !find_value(file, over, key))
            return true;
    return false;
}

static bool is_mapping(YamlFile *file, int index) {
    return node_at(file, index)->type == YAML_MAPPING_NODE;
}

// The keys keep the order that they have below, since the first variant is the reference. A new
// node moves the others, but not their pairs.
static int merge(Merger *merger, int under, int over, int depth) {
    YamlFile *file = merger->file;
    if (!is_mapping(file, under) || !is_mapping(file, over) || depth > MOST_DEPTH ||
        ++merger->merges > MOST_MERGES)
        return over;
    const yaml_node_t below = *node_at(file, under), above = *node_at(file, over);
    int merged = yaml_document_add_mapping(&file->document, NULL, YAML_ANY_MAPPING_STYLE);
    node_at(file, merged)->start_mark = above.start_mark;
    YAML_EACH_PAIR (pair, &below) {
        const char *key = yaml_file_key(file, pair);
        int rival = find_value(file, over, key);
        if ((depth == 0 || depth == TOOL_DEPTH) && is_displaced(file, over, key))
            continue;
        int value = rival ? merge(merger, pair->value, rival, depth + 1) : pair->value;
        yaml_document_append_mapping_pair(&file->document, merged, pair->key, value);
    }
    YAML_EACH_PAIR (pair, &above) {
        const char *key = yaml_file_key(file, pair);
        bool is_repeated = find_value(file, over, key) != pair->value; // for a reader to refuse
        if (is_repeated || !find_value(file, under, key))
            yaml_document_append_mapping_pair(&file->document, merged, pair->key, pair->value);
    }
    return merged;
}

bool yaml_file_overlay(YamlFile *file, const char *path) {
    YamlFile other = {path, file->arena, .failure = file->failure};
    if (!yaml_file_open(&other))
        return false;
    bool was_empty = yaml_node_is_empty(node_at(file, file->root));
    if (!yaml_node_is_empty(node_at(&other, other.root)) &&
        (was_empty || is_mapping(file, file->root))) {
        file->overlay = path;
        file->first_overlaid = count_nodes(file) + 1;
        copy_nodes(file, &other);
        file->root = was_empty
                         ? file->first_overlaid
                         : merge(&(Merger){.file = file}, file->root, file->first_overlaid, 0);
    }
    yaml_file_close(&other);
    return true;
}
