// A YAML file as a tree, with errors that name the line.
#pragma once

#include "base/arena.h"
#include "project/failure.h"

#include <yaml.h>

typedef struct {
    const char *path; // as messages show it
    Arena *arena;     // for the strings that are read
    Failure *failure;
    yaml_document_t document;
    int root;            // its node
    int first_overlaid;  // the nodes from this one on are of another file; or 0
    const char *overlay; // that file's path
} YamlFile;

// Every function that returns false has set the failure. After a successful open, close it.
bool yaml_file_open(YamlFile *file);
void yaml_file_close(YamlFile *file);
// Lays another file over this one, once. Mappings are merged key by key, and any other value takes
// the place of the one below. Each node keeps the place that it was written in. (overlay.c)
bool yaml_file_overlay(YamlFile *file, const char *path);

#define YAML_EACH_PAIR(pair, node)                                                                 \
    for (const yaml_node_pair_t *pair = (node)->data.mapping.pairs.start;                          \
         pair < (node)->data.mapping.pairs.top; pair++)
#define YAML_EACH_ITEM(item, node)                                                                 \
    for (const yaml_node_item_t *item = (node)->data.sequence.items.start;                         \
         item < (node)->data.sequence.items.top; item++)

// Returns NULL if there is no such node.
const yaml_node_t *yaml_file_node(YamlFile *file, int index);
Place yaml_file_place(const YamlFile *file, const yaml_node_t *node);
// Whether nothing was written, or `null`.
bool yaml_node_is_empty(const yaml_node_t *node);

bool yaml_file_refuse(YamlFile *file, const yaml_node_t *node, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// `what` names the node in a message, as in "'file'".
// A mapping's keys must be words, and none may be there twice.
bool yaml_file_check_mapping(YamlFile *file, const yaml_node_t *node, const char *what);
// The same, and each must be among `keys`, which are separated by spaces. After a key may come
// other words that people use for it, each after a slash; they are refused, but name it.
bool yaml_file_check_keys(YamlFile *file, const yaml_node_t *node, const char *what,
                          const char *keys);
bool yaml_file_read_flag(YamlFile *file, const yaml_node_t *node, const char *what, bool *flag);
bool yaml_file_read_text(YamlFile *file, const yaml_node_t *node, const char *what,
                         const char **text);
// A whole number from 1.
bool yaml_file_read_count(YamlFile *file, const yaml_node_t *node, const char *what,
                          unsigned *count);

// Both are for a mapping that has been checked. The second returns NULL if the key is absent.
const char *yaml_file_key(YamlFile *file, const yaml_node_pair_t *pair);
const yaml_node_t *yaml_file_value(YamlFile *file, const yaml_node_t *mapping, const char *key);
