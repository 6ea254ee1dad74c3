#include "project/snippets.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "tools/json.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LARGEST_FILE = 4 << 20,
    ALL_FILES = 64 << 20,
};

static void read_snippet(Snippets *snippets, Snippet *snippet) {
    char *path = path_join(snippets->folder ? snippets->folder : ".", snippet->path);
    struct stat status;
    Text *text = &snippet->text;
    snippet->is_read = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                       status.st_size <= LARGEST_FILE && snippets->bytes < ALL_FILES &&
                       file_read(path, text) && !memchr(text_string(text), 0, text->length);
    free(path);
    if (!snippet->is_read)
        return;
    snippets->bytes += text->length;
    snippet->bom = unicode_bom_length(text_string(text));
    for (size_t at = snippet->bom; at <= text->length;) {
        LIST_ADD(&snippet->line_starts, at);
        at += strcspn(text_string(text) + at, "\r\n");
        at += strncmp(text_string(text) + at, "\r\n", 2) == 0 ? 2 : 1;
    }
}

static const Snippet *find_snippet(Snippets *snippets, const char *path) {
    LIST_EACH (snippet, &snippets->files)
        if (strcmp(snippet->path, path) == 0)
            return snippet;
    Snippet snippet = {.path = string_copy(path)};
    read_snippet(snippets, &snippet);
    LIST_ADD(&snippets->files, snippet);
    return &snippets->files.items[snippets->files.count - 1];
}

static const char *find_line(Snippets *snippets, Place place) {
    const Snippet *snippet = place.file ? find_snippet(snippets, place.file) : NULL;
    if (!snippet || !place.line || place.line > snippet->line_starts.count)
        return NULL;
    return text_string(&snippet->text) + snippet->line_starts.items[place.line - 1];
}

static long count_characters(const char *line, size_t bytes) {
    long count = 0;
    for (size_t at = 0; at < bytes; count++) {
        size_t length = unicode_character_length(line + at);
        at += length ? length : 1;
    }
    return count;
}

static size_t skip_name(const char *line, size_t at) {
    while (is_identifier_byte(line[at]))
        at++;
    return at;
}

// The end of what looks like `*grid[i][j].mass`.
static size_t end_of_expression(const char *line, size_t start, size_t length) {
    size_t at = skip_name(line, start + strspn(line + start, "*&"));
    for (int depth = 0; at < length && at > start;) {
        if (depth || line[at] == '[') {
            depth += (line[at] == '[') - (line[at] == ']');
            at++;
        } else if (line[at] == '.' || string_starts(line + at, "->")) {
            at = skip_name(line, at + (line[at] == '.' ? 1 : 2));
        } else {
            break;
        }
    }
    return at > start ? at : start + 1;
}

json_t *snippets_set_extent(Snippets *snippets, json_t *object, Place place) {
    const char *line = find_line(snippets, place);
    if (!line)
        return object;
    size_t end = strcspn(line, "\r\n"), start = strspn(line, " \t");
    while (end > start && isblank((unsigned char)line[end - 1]))
        end--;
    if (place.column && place.column <= end) {
        start = place.column - 1;
        end = end_of_expression(line, start, end);
    }
    json_object_set_new(object, "from", json_integer(count_characters(line, start)));
    json_object_set_new(object, "to", json_integer(count_characters(line, end)));
    return object;
}

long snippets_offset(Snippets *snippets, Place place) {
    const char *line = find_line(snippets, place);
    return line && place.column - 1 <= strcspn(line, "\r\n")
               ? count_characters(line, place.column - 1)
               : -1;
}

void snippets_add_named(Snippets *snippets, json_t *document) {
    const char *key;
    json_t *value;
    if (*json_get_text(document, "file"))
        find_snippet(snippets, json_get_text(document, "file"));
    json_object_foreach (document, key, value)
        snippets_add_named(snippets, value);
    JSON_EACH (item, document)
        snippets_add_named(snippets, item);
}

static json_t *text_json(const Snippet *snippet) {
    Text text = {0};
    unicode_add_decoded(&text, text_string(&snippet->text) + snippet->bom,
                        snippet->text.length - snippet->bom);
    json_t *value = json_text(text_string(&text));
    text_free(&text);
    return value;
}

json_t *snippets_release(Snippets *snippets) {
    json_t *texts = json_object();
    LIST_EACH (snippet, &snippets->files) {
        if (snippet->is_read)
            json_object_set_new(texts, snippet->path, text_json(snippet));
        free(snippet->path);
        text_free(&snippet->text);
        LIST_FREE(&snippet->line_starts);
    }
    LIST_FREE(&snippets->files);
    return texts;
}
