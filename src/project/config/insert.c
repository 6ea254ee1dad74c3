#include "project/config/insert.h"

#include "base/unicode.h"

#include <stdint.h>
#include <string.h>
#include <yaml.h>

typedef struct {
    Text *text;
    const char *const *keys; // that are yet to be found, or made
    const char *entry;
    yaml_document_t document;
} Insertion;

static yaml_node_t *node_at(Insertion *insertion, int index) {
    return yaml_document_get_node(&insertion->document, index);
}

// libyaml counts columns in characters.
static size_t offset_of(const Text *text, size_t line, size_t column) {
    const char *start = text_string(text), *at = start + unicode_bom_length(start);
    for (; line && *at; line--) {
        at += strcspn(at, "\r\n");
        at += strncmp(at, "\r\n", 2) == 0 ? 2 : *at != 0;
    }
    return (size_t)(at - start) + unicode_skip_units(at, strlen(at), column, ENCODING_UTF32);
}

static void splice(Text *text, size_t offset, Text *added) {
    Text whole = {0};
    text_add_bytes(&whole, text_string(text), offset);
    text_add(&whole, text_string(added));
    text_add_bytes(&whole, text_string(text) + offset, text->length - offset);
    text_free(text);
    text_free(added);
    *text = whole;
}

static void insert_lines(Insertion *insertion, size_t line, size_t indent) {
    const char *old = text_string(insertion->text), *end = strstr(old, "\r\n") ? "\r\n" : "\n";
    size_t offset = offset_of(insertion->text, line, 0);
    Text added = {0};
    text_add(&added, offset && !strchr("\r\n", old[offset - 1]) ? end : "");
    for (const char *const *key = insertion->keys; *key; key++, indent += 2)
        text_print(&added, "%*s%s:%s", (int)indent, "", *key, end);
    text_print(&added, "%*s%s%s", (int)indent, "", insertion->entry, end);
    splice(insertion->text, offset, &added);
}

static void insert_in_braces(Insertion *insertion, size_t offset, bool is_first) {
    Text added = {0};
    text_add(&added, is_first ? " " : ", ");
    for (const char *const *key = insertion->keys; *key; key++)
        text_print(&added, "%s: { ", *key);
    text_add(&added, insertion->entry);
    for (const char *const *key = insertion->keys; *key; key++)
        text_add(&added, " }");
    text_add(&added, is_first ? " " : "");
    splice(insertion->text, offset, &added);
}

// A block's own end is where the next thing starts, after any comments on that. An alias may lead
// back to where it is.
static yaml_mark_t end_of(Insertion *insertion, const yaml_node_t *node) {
    for (const yaml_node_t *last = node; last >= node;) {
        node = last;
        if (node->type == YAML_MAPPING_NODE && node->data.mapping.style == YAML_BLOCK_MAPPING_STYLE)
            last = node_at(insertion, node->data.mapping.pairs.top[-1].value);
        else if (node->type == YAML_SEQUENCE_NODE &&
                 node->data.sequence.style == YAML_BLOCK_SEQUENCE_STYLE)
            last = node_at(insertion, node->data.sequence.items.top[-1]);
        if (last == node)
            break;
    }
    return node->end_mark;
}

static void append(Insertion *insertion, const yaml_node_t *mapping) {
    const yaml_node_pair_t *first = mapping->data.mapping.pairs.start,
                           *top = mapping->data.mapping.pairs.top;
    if (mapping->data.mapping.style == YAML_BLOCK_MAPPING_STYLE) {
        yaml_mark_t end = end_of(insertion, mapping);
        return insert_lines(insertion, end.line + (end.column > 0),
                            node_at(insertion, first->key)->start_mark.column);
    }
    yaml_mark_t end =
        first == top ? mapping->end_mark : node_at(insertion, top[-1].value)->end_mark;
    insert_in_braces(insertion, offset_of(insertion->text, end.line, end.column - (first == top)),
                     first == top);
}

static bool descend(Insertion *insertion, const yaml_node_t *mapping) {
    if (mapping->type != YAML_MAPPING_NODE)
        return false;
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         *insertion->keys && pair < mapping->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = node_at(insertion, pair->key),
                          *value = node_at(insertion, pair->value);
        if (key->type != YAML_SCALAR_NODE ||
            strcmp((const char *)key->data.scalar.value, *insertion->keys) != 0)
            continue;
        insertion->keys++;
        if (value->type != YAML_SCALAR_NODE || value->data.scalar.length)
            return descend(insertion, value);
        insert_lines(insertion, key->end_mark.line + 1, key->start_mark.column + 2);
        return true;
    }
    append(insertion, mapping);
    return true;
}

bool yaml_insert(Text *text, const char *const *keys, const char *entry) {
    Insertion insertion = {text, keys, .entry = entry};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    // A comment in Latin-1 is read as one character a byte.
    Text decoded = {0};
    unicode_add_decoded(&decoded, text_string(text), text->length);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text_string(&decoded),
                                 decoded.length);
    bool fine = yaml_parser_load(&parser, &insertion.document);
    if (fine) {
        const yaml_node_t *root = yaml_document_get_root_node(&insertion.document);
        if (root)
            fine = descend(&insertion, root);
        else
            insert_lines(&insertion, SIZE_MAX, 0);
        yaml_document_delete(&insertion.document);
    }
    yaml_parser_delete(&parser);
    text_free(&decoded);
    return fine;
}
