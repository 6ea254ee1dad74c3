// Usage: make-manual HEDDLE SCHEMA SHARE [TEMPLATE SCRIPT]...
//
// Writes the man pages under SHARE/man, and each completion SCRIPT from its TEMPLATE. They say what
// HEDDLE's own help and the SCHEMA of heddle.yaml say, so they cannot drift from those.
#include "base/diagnostic_print.h"
#include "base/file.h"
#include "completion.h"
#include "pages.h"

#include <errno.h>
#include <string.h>

// Frees the text.
static bool save(const char *path, Text *text) {
    bool saved = file_write(path, text->bytes, text->length);
    if (!saved)
        print_error("cannot write '%s': %s", path, strerror(errno));
    text_free(text);
    return saved;
}

static bool write_command_pages(const Topics *topics, const char *share, Arena *arena) {
    LIST_EACH (topic, topics) {
        if (!topic_has_own_help(*topic))
            continue;
        Text page = {0};
        command_page_write(&page, *topic, topics, arena);
        const char *name = command_page_name(*topic, arena);
        if (!save(arena_format(arena, "%s/man/man1/%s.1", share, name), &page))
            return false;
    }
    return true;
}

static bool write_settings_page(const char *schema_path, const char *share, Arena *arena) {
    json_error_t error;
    json_t *schema = json_load_file(schema_path, 0, &error);
    if (!schema) {
        print_error("%s:%d: %s", schema_path, error.line, error.text);
        return false;
    }
    Text page = {0};
    settings_page_write(&page, schema, arena);
    json_decref(schema);
    return save(arena_format(arena, "%s/man/man5/heddle.yaml.5", share), &page);
}

static bool write_script(const Topics *topics, const char *template, const char *path,
                         Arena *arena) {
    Text script = {0}, rows = {0};
    if (!file_read(template, &script)) {
        print_error("cannot read '%s': %s", template, strerror(errno));
        return false;
    }
    completion_write_rows(&rows, topics, arena);
    text_replace(&script, " @ROWS@", rows.bytes);
    text_free(&rows);
    return save(path, &script);
}

int main(int count, char **arguments) {
    if (count < 4 || count % 2) {
        print_error("usage: make-manual HEDDLE SCHEMA SHARE [TEMPLATE SCRIPT]...");
        return EXIT_FAILURE;
    }
    Arena arena = {0};
    Topics topics = {0};
    bool done = topics_read(&topics, arguments[1], &arena) &&
                write_command_pages(&topics, arguments[3], &arena) &&
                write_settings_page(arguments[2], arguments[3], &arena);
    for (int i = 4; done && i < count; i += 2)
        done = write_script(&topics, arguments[i], arguments[i + 1], &arena);
    topics_free(&topics);
    arena_free(&arena);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
