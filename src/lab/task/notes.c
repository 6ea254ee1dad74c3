#include "lab/task/notes.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/strings.h"
#include "tools/json.h"

#include <string.h>
#include <yaml.h>

enum {
    MOST_REMARKS = 24 // of one place
};

#define ADOPT(string) arena_adopt(&entrant->arena, string)

static bool is_replacement(const Entrant *entrant, const char *path) {
    LIST_EACH (replacement, &entrant->variant->replacements)
        if (strcmp(replacement->text, path) == 0)
            return true;
    return false;
}

const char *notes_locate(Entrant *entrant, const char *folder, const char *file) {
    const char *root = plain_build_root(entrant->build);
    const Tree *tree = plain_build_tree(entrant->build);
    if (is_replacement(entrant, file))
        return file;
    char *whole = path_join(folder ?: root, file), *relative = path_relative(root, whole);
    const Entry *entry = tree_find(tree, relative);
    free(whole);
    free(relative);
    if (!entry && !folder)
        entry = tree_find_by_ending(tree, ADOPT(path_normalize(file)));
    return entry ? entry->path : NULL;
}

static void add_remark(json_t *places, const char *file, long line, bool is_vectorized,
                       const char *text) {
    json_t *remark = json_pack("{sI sb so}", "line", (json_int_t)line, "vectorized", is_vectorized,
                               "text", json_text(text));
    JSON_EACH (place, file ? places : NULL) {
        json_t *remarks = json_object_get(place, "remarks");
        bool is_new = (double)line >= json_get_number(place, "line") &&
                      (double)line <= json_get_number(place, "end_line") &&
                      json_says(place, "file", file) &&
                      (is_vectorized || json_array_size(remarks) < MOST_REMARKS);
        JSON_EACH (earlier, is_new ? remarks : NULL)
            is_new &= !json_equal(earlier, remark);
        if (is_new)
            json_array_append(remarks, remark);
    }
    json_decref(remark);
}

// As in "sim.c:12:5: missed: not vectorized: control flow in loop."
static void read_gcc(Entrant *entrant, const char *folder, char *text, json_t *places) {
    for (char *line; (line = strsep(&text, "\n"));) {
        char *done = strstr(line, ": optimized: "), *kind = done ?: strstr(line, ": missed: ");
        if (!kind || !strstr(kind, done ? "loop vectorized" : "not vectorized: ") ||
            strstr(kind, "__heddle_"))
            continue;
        char *message = strchr(kind + 1, ':') + 1;
        *kind = 0;
        char *column = strrchr(line, ':');
        char *number = column ? memrchr(line, ':', (size_t)(column - line)) : NULL;
        if (!number)
            continue;
        *number = 0;
        add_remark(places, notes_locate(entrant, folder, line), strtol(number + 1, NULL, 10), done,
                   message + strspn(message, " "));
    }
}

static yaml_node_t *member(yaml_document_t *document, const yaml_node_t *node, const char *key) {
    if (!node || node->type != YAML_MAPPING_NODE)
        return NULL;
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = yaml_document_get_node(document, pair->key);
        if (!key || (name->type == YAML_SCALAR_NODE &&
                     strcmp((const char *)name->data.scalar.value, key) == 0))
            return yaml_document_get_node(document, pair->value);
    }
    return NULL;
}

static const char *scalar(const yaml_node_t *node) {
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static void take_record(Entrant *entrant, const char *folder, yaml_document_t *record,
                        json_t *places) {
    const yaml_node_t *root = yaml_document_get_root_node(record);
    const yaml_node_t *place = member(record, root, "DebugLoc"),
                      *words = member(record, root, "Args");
    if (!words || words->type != YAML_SEQUENCE_NODE)
        return;
    Text text = {0};
    for (yaml_node_item_t *item = words->data.sequence.items.start;
         item < words->data.sequence.items.top; item++)
        text_add(&text, scalar(member(record, yaml_document_get_node(record, *item), NULL)));
    if (strcmp(text_string(&text), "loop not vectorized") != 0)
        add_remark(places, notes_locate(entrant, folder, scalar(member(record, place, "File"))),
                   strtol(scalar(member(record, place, "Line")), NULL, 10),
                   string_starts(text_string(&text), "vectorized"), text_string(&text));
    text_free(&text);
}

static void read_clang(Entrant *entrant, const char *folder, char *text, json_t *places) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    yaml_document_t record;
    for (bool has_more = true; has_more && yaml_parser_load(&parser, &record);) {
        has_more = yaml_document_get_root_node(&record);
        take_record(entrant, folder, &record, places);
        yaml_document_delete(&record);
    }
    yaml_parser_delete(&parser);
}

// The length of `f/loop2.` in `f/loop2.1`; or 0 for a function.
static size_t family_length(const char *name) {
    size_t length = strchr(name, '/') ? strlen(name) : 0;
    while (length && strchr("0123456789", name[length - 1]))
        length--;
    return length;
}

static void count_siblings(json_t *places) {
    json_t *counts = json_object();
    for (int pass = 0; pass < 2; pass++) {
        JSON_EACH (place, places) {
            const char *name = json_get_text(place, "interval");
            json_int_t count =
                json_integer_value(json_object_getn(counts, name, family_length(name)));
            if (pass)
                json_object_set_new(place, "siblings",
                                    json_integer(family_length(name) ? count : 1));
            else
                json_object_setn_new(counts, name, family_length(name), json_integer(count + 1));
        }
    }
    json_decref(counts);
}

static json_t *read_places(Entrant *entrant, const char *folder, char *listing) {
    json_t *places = json_array();
    for (char *line; (line = strsep(&listing, "\n"));) {
        const char *name = strsep(&line, "\t"), *first = strsep(&line, "\t"),
                   *last = strsep(&line, "\t");
        const char *file = line ? notes_locate(entrant, folder, line) : NULL;
        if (file)
            json_array_append_new(
                places, json_pack("{so so si si s[]}", "interval", json_text(name), "file",
                                  json_text(file), "line", (int)strtol(first, NULL, 10), "end_line",
                                  (int)strtol(last, NULL, 10), "remarks"));
    }
    count_siblings(places);
    return places;
}

// Flags may name the mirror, whose path differs between variants.
static void add_flags(Entrant *entrant, const char *flags, json_t *notes) {
    Text line = {0};
    text_add(&line, flags);
    text_replace(&line, plain_build_root(entrant->build), ".");
    json_object_set_new(json_object_get(notes, "flags"), text_string(&line), json_true());
    text_free(&line);
}

// Notes on a file that the project lacks are of a configure test, or of a source that has gone.
static void read_unit(Entrant *entrant, const char *stem, char *outline, json_t *notes) {
    char *head = strsep(&outline, "\n");
    const char *folder = strsep(&head, "\t"), *source = strsep(&head, "\t"),
               *compiler = strsep(&head, "\t");
    if (!head || *folder != '/' || !notes_locate(entrant, folder, source))
        return;
    json_object_set_new(json_object_get(notes, "compilers"), compiler, json_true());
    add_flags(entrant, head, notes);
    json_t *places = read_places(entrant, folder, outline);
    Text of_gcc = {0}, of_clang = {0};
    if (file_read(arena_format(&entrant->arena, "%s.gcc", stem), &of_gcc) && of_gcc.length)
        read_gcc(entrant, folder, of_gcc.bytes, places);
    if (file_read(arena_format(&entrant->arena, "%s.clang", stem), &of_clang) && of_clang.length)
        read_clang(entrant, folder, of_clang.bytes, places);
    json_array_extend(json_object_get(notes, "places"), places);
    json_decref(places);
    text_free(&of_gcc);
    text_free(&of_clang);
}

json_t *notes_read(Entrant *entrant) {
    json_t *notes = json_pack("{s{} s{} s[]}", "compilers", "flags", "places");
    Arguments names = {0};
    folder_list(entrant->notes, &entrant->arena, &names);
    LIST_EACH (name, &names) {
        Text outline = {0};
        if (path_has_extension(*name, ".outline") &&
            file_read(ADOPT(path_join(entrant->notes, *name)), &outline) && outline.length)
            read_unit(entrant,
                      arena_format(&entrant->arena, "%s/%.*s", entrant->notes,
                                   (int)strcspn(*name, "."), *name),
                      outline.bytes, notes);
        text_free(&outline);
    }
    LIST_FREE(&names);
    return notes;
}
