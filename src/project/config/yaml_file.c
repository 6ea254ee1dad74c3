// Loads YAML through libyaml, within limits, and checks the types of its nodes.
#include "project/config/yaml_file.h"

#include "base/file.h"
#include "base/spelling.h"
#include "tools/json.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_BYTES = 256 << 10,
    MAX_DEPTH = 64, // libyaml takes time in the square of it
};

static Place place_of(const YamlFile *file, yaml_mark_t mark) {
    return (Place){file->path, (unsigned)mark.line + 1, (unsigned)mark.column + 1};
}

static bool refuse_at(YamlFile *file, Place place, const char *message) {
    file->failure->place = place;
    return failure_set(file->failure, FAILURE_CONFIG, "%s", message);
}

bool yaml_file_refuse(YamlFile *file, const yaml_node_t *node, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&message, format, arguments);
    va_end(arguments);
    refuse_at(file, yaml_file_place(file, node), text_string(&message));
    text_free(&message);
    return false;
}

static void advise_on_syntax(YamlFile *file, const yaml_parser_t *parser, Place *place) {
    const char *context = parser->context ? parser->context : "";
    if (strstr(context, "simple key") || strstr(context, "quoted") || strstr(context, "flow"))
        *place = place_of(file, parser->context_mark);
    failure_hint(
        file->failure, "%s",
        strstr(context, "simple key") ? "put a colon and a space after the key"
        : strstr(context, "quoted")   ? "close the quotes; in single ones, a backslash is plain"
        : strstr(context, "flow")     ? "close the bracket, and put commas between the items"
                                      : "line up keys of one level, and put single quotes around "
                                        "a whole value that has ': ' in it or starts with a quote");
}

static bool refuse_syntax(YamlFile *file, const yaml_parser_t *parser, const Text *bytes) {
    Place place = place_of(file, parser->problem_mark);
    size_t index = parser->problem_mark.index;
    char culprit = text_string(bytes)[index < bytes->length ? index : bytes->length];
    if (parser->error == YAML_READER_ERROR)
        place = (Place){.file = file->path};
    else if (culprit == '\t')
        failure_hint(file->failure, "indent with spaces, not tabs");
    else if (parser->error == YAML_COMPOSER_ERROR ||
             (parser->context && strstr(parser->context, "alias")))
        failure_hint(file->failure, "put a pattern that starts with * in quotes");
    else
        advise_on_syntax(file, parser, &place);
    return refuse_at(file, place,
                     arena_format(file->arena, "this is not valid YAML: %s", parser->problem));
}

static void start_parser(yaml_parser_t *parser, const Text *bytes) {
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)text_string(bytes), bytes->length);
}

static bool check_shape(YamlFile *file, const Text *bytes) {
    yaml_parser_t parser;
    start_parser(&parser, bytes);
    bool fine = true;
    yaml_event_type_t type = YAML_NO_EVENT;
    for (int depth = 0, documents = 0; fine && type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        fine = yaml_parser_parse(&parser, &event) || refuse_syntax(file, &parser, bytes);
        type = event.type;
        depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
        documents += type == YAML_DOCUMENT_START_EVENT;
        if (depth > MAX_DEPTH)
            fine = refuse_at(file, place_of(file, event.start_mark),
                             arena_format(file->arena, "this is nested over %d deep", MAX_DEPTH));
        else if (documents > 1 && depth)
            fine = refuse_at(file, place_of(file, event.start_mark),
                             "a second document starts here; the file must have only one");
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return fine;
}

// libyaml reads UTF-8 and UTF-16, and would refuse a whole file for one comment in Latin-1.
static void replace_stray_bytes(Text *bytes) {
    if (strlen(text_string(bytes)) != bytes->length)
        return;
    json_t *clean = json_text(text_string(bytes));
    text_free(bytes);
    text_add(bytes, json_string_value(clean));
    json_decref(clean);
}

static bool read_bytes(YamlFile *file, Text *bytes) {
    struct stat status;
    Place whole = {.file = file->path};
    bool found = stat(file->path, &status) == 0;
    if (found && !S_ISREG(status.st_mode))
        return refuse_at(file, whole, "this is not a regular file");
    if (found && status.st_size > MAX_BYTES)
        return refuse_at(file, whole,
                         arena_format(file->arena, "this file is over %d KiB", MAX_BYTES >> 10));
    if (!file_read(file->path, bytes))
        return refuse_at(file, whole,
                         arena_format(file->arena, "cannot read it: %s", strerror(errno)));
    replace_stray_bytes(bytes);
    return true;
}

bool yaml_file_open(YamlFile *file) {
    Text bytes = {0};
    bool fine = read_bytes(file, &bytes) && check_shape(file, &bytes);
    if (fine) {
        yaml_parser_t parser;
        start_parser(&parser, &bytes);
        fine = yaml_parser_load(&parser, &file->document) || refuse_syntax(file, &parser, &bytes);
        yaml_parser_delete(&parser);
    }
    file->root = 1;
    text_free(&bytes);
    return fine;
}

void yaml_file_close(YamlFile *file) {
    yaml_document_delete(&file->document);
}

const yaml_node_t *yaml_file_node(YamlFile *file, int index) {
    return yaml_document_get_node(&file->document, index);
}

Place yaml_file_place(const YamlFile *file, const yaml_node_t *node) {
    Place place = place_of(file, node->start_mark);
    if (file->first_overlaid && node - file->document.nodes.start + 1 >= file->first_overlaid)
        place.file = file->overlay;
    return place;
}

static const char *scalar_of(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

bool yaml_node_is_empty(const yaml_node_t *node) {
    const char *text = node ? scalar_of(node) : "";
    return text && (!text[0] || (node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                                 (strcmp(text, "~") == 0 || strcmp(text, "null") == 0)));
}

const char *yaml_file_key(YamlFile *file, const yaml_node_pair_t *pair) {
    return scalar_of(yaml_file_node(file, pair->key));
}

const yaml_node_t *yaml_file_value(YamlFile *file, const yaml_node_t *mapping, const char *key) {
    YAML_EACH_PAIR (pair, mapping)
        if (strcmp(yaml_file_key(file, pair), key) == 0)
            return yaml_file_node(file, pair->value);
    return NULL;
}

bool yaml_file_check_mapping(YamlFile *file, const yaml_node_t *node, const char *what) {
    if (node->type != YAML_MAPPING_NODE) {
        if (scalar_of(node) && strpbrk(scalar_of(node), ":="))
            failure_hint(file->failure, "put a colon and a space after each key");
        return yaml_file_refuse(file, node, "%s must be made of 'key: value' pairs", what);
    }
    json_t *seen = json_object();
    bool fine = true;
    YAML_EACH_PAIR (pair, node) {
        const yaml_node_t *at = yaml_file_node(file, pair->key);
        const char *key = scalar_of(at);
        if (!key)
            fine = yaml_file_refuse(file, at, "a key must be a word");
        else if (json_object_get(seen, key))
            fine = yaml_file_refuse(file, at, "'%s' is given twice", key);
        if (!fine)
            break;
        json_object_set_new(seen, key, json_true());
    }
    json_decref(seen);
    return fine;
}

// Returns the key that `word` is or was meant for, or NULL. Lists the keys in `all`.
static const char *recognize_key(const char *word, const char *keys, Arena *arena, Text *all) {
    Spelling guess = {.word = word};
    const char *meant = NULL;
    char *rest = arena_string(arena, keys);
    for (char *names; (names = strsep(&rest, " "));) {
        const char *key = names;
        for (const char *name; (name = strsep(&names, "/"));) {
            if (strcasecmp(name, word) == 0)
                return key;
            spelling_consider(&guess, name);
            meant = guess.best == name ? key : meant;
        }
        text_print(all, "%s%s", !all->length ? "" : rest ? ", " : " and ", key);
    }
    return meant;
}

static bool check_key(YamlFile *file, const yaml_node_pair_t *pair, const char *what,
                      const char *keys) {
    const yaml_node_t *node = yaml_file_node(file, pair->key);
    const char *word = yaml_file_key(file, pair);
    Text all = {0};
    const char *key = recognize_key(word, keys, file->arena, &all);
    if (!key)
        failure_hint(file->failure, "its keys are %s", text_string(&all));
    text_free(&all);
    if (!key)
        return yaml_file_refuse(file, node, "%s has no key '%s'", what, word);
    return strcmp(key, word) == 0 ||
           yaml_file_refuse(file, node, "there is no key '%s'; did you mean '%s'?", word, key);
}

bool yaml_file_check_keys(YamlFile *file, const yaml_node_t *node, const char *what,
                          const char *keys) {
    if (!yaml_file_check_mapping(file, node, what))
        return false;
    YAML_EACH_PAIR (pair, node)
        if (!check_key(file, pair, what, keys))
            return false;
    return true;
}

bool yaml_file_read_flag(YamlFile *file, const yaml_node_t *node, const char *what, bool *flag) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; scalar_of(node) && i < COUNT_OF(words); i++) {
        if (strcasecmp(scalar_of(node), words[i]) == 0) {
            *flag = i % 2;
            return true;
        }
    }
    return yaml_file_refuse(file, node, "%s must be true or false", what);
}

bool yaml_file_read_text(YamlFile *file, const yaml_node_t *node, const char *what,
                         const char **text) {
    if (yaml_node_is_empty(node))
        return yaml_file_refuse(file, node, "%s has no value", what);
    if (!scalar_of(node) || strlen(scalar_of(node)) != node->data.scalar.length)
        return yaml_file_refuse(file, node, "%s must be one word or phrase", what);
    *text = arena_copy(file->arena, scalar_of(node), node->data.scalar.length);
    return true;
}

bool yaml_file_read_count(YamlFile *file, const yaml_node_t *node, const char *what,
                          unsigned *count) {
    char *end = NULL;
    long number = scalar_of(node) ? strtol(scalar_of(node), &end, 10) : 0;
    if (number < 1 || number > INT_MAX || *end)
        return yaml_file_refuse(file, node, "%s must be a whole number from 1", what);
    *count = (unsigned)number;
    return true;
}
