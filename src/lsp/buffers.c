#include "lsp/buffers.h"

#include "lsp/fields.h"
#include "lsp/uri.h"

#include <limits.h>
#include <string.h>

// Cuts off the last name. Returns false, having done nothing, if only the root would be left.
static bool go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (!slash || slash == path)
        return false;
    *slash = '\0';
    return true;
}

char *path_resolve(const char *path) {
    char *head = string_copy(path), *real;
    while (!(real = realpath(head, NULL)) && strlen(head) < PATH_MAX && go_up(head))
        continue;
    char *whole = real ? string_format("%s%s", real, path + strlen(head)) : string_copy(path);
    free(real);
    free(head);
    return whole;
}

void buffers_learn_folder(Buffers *buffers, const char *folder) {
    if (!buffers->aliases)
        buffers->aliases = json_object();
    char *name = string_copy(folder);
    for (bool linked = true; linked; linked = linked && go_up(name)) {
        char *real = realpath(name, NULL);
        linked = real && strcmp(real, name) != 0;
        if (linked && !json_object_get(buffers->aliases, real))
            json_object_set_new_nocheck(buffers->aliases, real, json_string_nocheck(name));
        free(real);
    }
    free(name);
}

char *buffers_uri(const Buffers *buffers, const char *path) {
    const Buffer *buffer = buffers_find_path(buffers, path);
    if (buffer)
        return string_copy(buffer->uri);
    char *folder = string_copy(path);
    const char *alias;
    while (!(alias = json_string_value(json_object_get(buffers->aliases, folder))) && go_up(folder))
        continue;
    char *name = string_format("%s%s", alias ? alias : folder, path + strlen(folder));
    char *uri = uri_from_path(name);
    free(name);
    free(folder);
    return uri;
}

static Buffer *buffers_find(const Buffers *buffers, const char *uri) {
    LIST_EACH (buffer, &buffers->open)
        if (uri && strcmp(buffer->uri, uri) == 0)
            return buffer;
    return NULL;
}

Buffer *buffers_find_path(const Buffers *buffers, const char *path) {
    LIST_EACH (buffer, &buffers->open)
        if (strcmp(buffer->path, path) == 0)
            return buffer;
    return NULL;
}

void buffers_open(Buffers *buffers, const json_t *item) {
    const char *uri = field_string(item, "uri");
    const json_t *text = field(item, "text");
    char *name = json_is_string(text) ? uri_to_path(uri) : NULL;
    if (!name)
        return;
    buffers_close(buffers, uri);
    Buffer buffer = {.uri = string_copy(uri),
                     .path = path_resolve(name),
                     .version = json_integer_value(field(item, "version"))};
    const char *folder = go_up(name) ? name : "/";
    buffer.folder = path_resolve(folder);
    buffers_learn_folder(buffers, folder);
    lines_init(&buffer.lines, json_string_value(text), json_string_length(text));
    LIST_ADD(&buffers->open, buffer);
    free(name);
}

static void apply_change(Lines *lines, const Editor *editor, const json_t *change) {
    const json_t *text = field(change, "text"), *range = field(change, "range");
    bool is_whole = !range || json_is_null(range);
    if (!json_is_string(text) || !(is_whole || is_range(range)))
        return;
    Span span = is_whole ? (Span){0, lines->text.length} : editor_span(editor, lines, range);
    lines_replace(lines, span, json_string_value(text), json_string_length(text));
}

void buffers_change(Buffers *buffers, const Editor *editor, const json_t *params) {
    Buffer *buffer = buffers_find(buffers, field_string(params, "textDocument.uri"));
    if (!buffer)
        return;
    buffer->version = json_integer_value(field(params, "textDocument.version"));
    JSON_EACH (change, field(params, "contentChanges"))
        apply_change(&buffer->lines, editor, change);
}

static void buffer_free(Buffer *buffer) {
    free(buffer->uri);
    free(buffer->path);
    free(buffer->folder);
    lines_free(&buffer->lines);
}

void buffers_close(Buffers *buffers, const char *uri) {
    Buffer *buffer = buffers_find(buffers, uri);
    if (!buffer)
        return;
    buffer_free(buffer);
    *buffer = buffers->open.items[--buffers->open.count];
}

void buffers_free(Buffers *buffers) {
    LIST_EACH (buffer, &buffers->open)
        buffer_free(buffer);
    LIST_FREE(&buffers->open);
    json_decref(buffers->aliases);
}
