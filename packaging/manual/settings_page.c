// The schema of heddle.yaml as a man page, with a section for each mapping in it. What the schema
// defines once is explained once.
#include "pages.h"
#include "roff.h"

#include <string.h>

typedef struct {
    const char *path; // "lab.variants.NAME"
    json_t *schema;
} Mapping;

typedef struct {
    Text *page;
    Arena *arena;
    json_t *definitions;
    LIST(Mapping) mappings;
    LIST(json_t *) explained;
} Writer;

static json_t *resolve(const Writer *writer, json_t *schema) {
    const char *reference = json_string_value(json_object_get(schema, "$ref"));
    return reference ? json_object_get(writer->definitions, basename(reference)) : schema;
}

// Returns the section that lists the keys of such a value, or NULL if it has none.
static const char *section_of(Writer *writer, json_t *schema, const char *path) {
    for (schema = resolve(writer, schema); !json_object_get(schema, "properties");) {
        json_t *named = json_object_get(schema, "additionalProperties");
        json_t *item = json_object_get(schema, "items"), *form = json_object_get(schema, "then");
        if (!json_is_object(named) && !item && !form)
            return NULL;
        if (!form)
            path = arena_format(writer->arena, json_is_object(named) ? "%s.NAME" : "%s[]", path);
        schema = resolve(writer, form ?: json_is_object(named) ? named : item);
    }
    LIST_EACH (mapping, &writer->mappings)
        if (mapping->schema == schema)
            return mapping->path;
    LIST_ADD(&writer->mappings, (Mapping){path, schema});
    return path;
}

static void add_values(Writer *writer, json_t *schema) {
    size_t i, count = 0;
    json_t *value;
    json_array_foreach (json_object_get(schema, "enum"), i, value) {
        if (!json_is_string(value))
            continue;
        text_add(writer->page, count++ ? "|\n" : ".br\nValues:\n");
        roff_add_syntax(writer->page, json_string_value(value));
    }
    char *usual = json_dumps(json_object_get(schema, "default"), JSON_ENCODE_ANY);
    if (usual) {
        text_add(writer->page, ".br\nDefault: ");
        roff_add_line(writer->page, arena_adopt(writer->arena, usual));
    }
}

static void add_key(Writer *writer, const char *parent, const char *key, json_t *schema) {
    text_add(writer->page, ".TP\n");
    roff_add_syntax(writer->page, key);
    roff_add_line(writer->page, json_string_value(json_object_get(schema, "description")) ?: "");
    const char *path = *parent ? arena_format(writer->arena, "%s.%s", parent, key) : key;
    const char *section = section_of(writer, schema, path);
    if (section)
        roff_add_line(writer->page, arena_format(writer->arena, "See %s.", section));
    add_values(writer, schema);
    LIST_ADD(&writer->explained, schema);
}

static bool is_explained(const Writer *writer, const json_t *schema) {
    LIST_EACH (other, &writer->explained)
        if (json_equal(*other, schema))
            return true;
    return false;
}

static void add_mapping(Writer *writer, Mapping mapping) {
    Text repeated = {0};
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(mapping.schema, "properties"), key, value) {
        value = resolve(writer, value);
        if (is_explained(writer, value))
            text_print(&repeated, "%s%s", repeated.length ? ", " : "", key);
        else
            add_key(writer, mapping.path, key, value);
    }
    json_t *any_other = json_object_get(mapping.schema, "additionalProperties");
    if (json_is_object(any_other))
        add_key(writer, mapping.path, "NAME", resolve(writer, any_other));
    if (repeated.length) {
        text_add(writer->page, ".PP\nAs above:\n");
        roff_add_syntax(writer->page, repeated.bytes);
    }
    text_free(&repeated);
}

void settings_page_write(Text *page, json_t *schema, Arena *arena) {
    Writer writer = {page, arena, .definitions = json_object_get(schema, "definitions")};
    roff_begin_page(page, "heddle.yaml", 5, "how Heddle builds and runs a project");
    roff_add_heading(page, "Description");
    text_add(page, "A project is a folder with this file in it, which\n.BR heddle\\-init (1)\n"
                   "drafts. Paths are from that folder. A\n.I heddle.local.yaml\n"
                   "beside it has your own overrides.\n");
    roff_add_heading(page, "Keys");
    add_mapping(&writer, (Mapping){"", schema});
    for (size_t i = 0; i < writer.mappings.count; i++) {
        text_print(page, ".SS %s\n", writer.mappings.items[i].path);
        add_mapping(&writer, writer.mappings.items[i]);
    }
    roff_add_heading(page, "See also");
    text_add(page, ".BR heddle (1)\n");
    roff_add_manual(page);
    LIST_FREE(&writer.mappings);
    LIST_FREE(&writer.explained);
}
