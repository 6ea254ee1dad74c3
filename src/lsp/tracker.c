#include "lsp/tracker.h"

#include "base/strings.h"
#include "lsp/fields.h"
#include "project/root.h"

#include <string.h>

// A file as one result saw it, beside the file as it is now.
typedef struct Version {
    char *path;
    const json_t *source; // or NULL
    // The rest is filled when it is first needed.
    char *uri;
    const Buffer *buffer;
    Lines analysed, on_disk;
    const Lines *before, *now;
    Move *moves;
} Version;

static const char *file_of(const json_t *place) {
    const char *file = field_string(place, "file");
    return file ? file : PROJECT_FILE;
}

static Version *version_of(Tracker *tracker, Origin origin, const json_t *place) {
    const char *file = file_of(place);
    const char *path =
        *file == '/' ? file : arena_format(&tracker->arena, "%s/%s", origin.project->root, file);
    const char *key = arena_format(&tracker->arena, "%p %s", (const void *)origin.result, path);
    if (!tracker->index)
        tracker->index = json_object();
    const json_t *known = json_object_get(tracker->index, key);
    if (known)
        return tracker->versions.items[json_integer_value(known)];
    Version *version = ARENA_NEW(&tracker->arena, Version);
    version->path = path_resolve(path);
    const json_t *source = json_object_get(field(origin.result, "sources"), file);
    version->source = json_is_string(source) ? source : NULL;
    json_object_set_new_nocheck(tracker->index, key,
                                json_integer((json_int_t)tracker->versions.count));
    LIST_ADD(&tracker->versions, version);
    return version;
}

// With only one of the two texts, places stay where they are. With neither, there are no moves.
static void compare_texts(const Tracker *tracker, Version *version) {
    const Buffers *buffers = &tracker->workspace->buffers;
    version->uri = buffers_uri(buffers, version->path);
    version->buffer = buffers_find_path(buffers, version->path);
    if (version->source) {
        lines_init(&version->analysed, json_string_value(version->source),
                   json_string_length(version->source));
        version->before = &version->analysed;
    }
    const Lines *on_disk = NULL;
    if (!(version->source && version->buffer) && lines_read(&version->on_disk, version->path))
        on_disk = &version->on_disk;
    version->now = version->buffer ? &version->buffer->lines : on_disk ? on_disk : version->before;
    if (!version->before)
        version->before = on_disk ? on_disk : version->now;
    if (version->now)
        version->moves = diff_lines(version->before, version->now);
}

static Version *compared_version(Tracker *tracker, Origin origin, const json_t *place) {
    Version *version = version_of(tracker, origin, place);
    if (!version->uri)
        compare_texts(tracker, version);
    return version;
}

static size_t skip_units(const Lines *lines, Span line, size_t units, Encoding encoding) {
    return line.from +
           unicode_skip_units(lines_at(lines, line.from), line.to - line.from, units, encoding);
}

static Span word_at(const Lines *lines, Span rest) {
    size_t to = rest.from;
    for (const char *at = lines_at(lines, to); is_identifier_byte(*at); at++)
        to++;
    return (Span){rest.from, to > rest.from ? to : rest.to};
}

// Empty if the place is no more exact than its line.
static Span underlined(const Lines *lines, size_t line, const json_t *place) {
    Span whole = lines_span(lines, line);
    size_t from = field_index(place, "from"), to = field_index(place, "to");
    if (from < to)
        return (Span){skip_units(lines, whole, from, ENCODING_UTF32),
                      skip_units(lines, whole, to, ENCODING_UTF32)};
    size_t column = field_index(place, "column");
    if (!column)
        return (Span){0};
    return word_at(lines, (Span){skip_units(lines, whole, column - 1, ENCODING_UTF8), whole.to});
}

static Spot spot_of_line(const Version *version, size_t line) {
    Move move = version->moves[line];
    return (Spot){version->uri, version->buffer, version->now, move.line, {0}, move.fate};
}

Spot tracker_find(Tracker *tracker, Origin origin, const json_t *place) {
    Version *version = compared_version(tracker, origin, place);
    size_t line = field_string(place, "file") ? field_index(place, "line") : 0;
    line -= line > 0;
    if (!version->moves)
        return (Spot){.uri = version->uri, .line = line};
    if (line >= lines_count(version->before))
        line = lines_count(version->before) - 1;
    Spot spot = spot_of_line(version, line);
    Span span = underlined(version->before, line, place);
    if (span.from == span.to && spot.fate != LINE_GONE)
        spot.span = lines_trimmed(version->now, spot.line);
    else
        spot.span = diff_follow(version->before, version->now, line, version->moves[line], span);
    return spot;
}

bool tracker_sees(Tracker *tracker, Origin origin, const json_t *place) {
    return !tracker->focus || strcmp(version_of(tracker, origin, place)->path, tracker->focus) == 0;
}

bool tracker_find_insertion(Tracker *tracker, Origin origin, const json_t *edit, Spot *spot) {
    Version *version = compared_version(tracker, origin, edit);
    size_t line = field_index(edit, "line");
    bool exists = version->buffer || version->now == &version->on_disk;
    if (!version->source || !exists || line == 0 || line > lines_count(version->before))
        return false;
    *spot = spot_of_line(version, line - 1);
    size_t at = skip_units(spot->lines, lines_span(spot->lines, spot->line),
                           field_index(edit, "at"), ENCODING_UTF32);
    spot->span = (Span){at, at};
    return spot->fate == LINE_SAME;
}

void tracker_free(Tracker *tracker) {
    LIST_EACH (item, &tracker->versions) {
        Version *version = *item;
        free(version->path);
        free(version->uri);
        free(version->moves);
        lines_free(&version->analysed);
        lines_free(&version->on_disk);
    }
    LIST_FREE(&tracker->versions);
    json_decref(tracker->index);
    arena_free(&tracker->arena);
}

json_t *tracker_range(const Tracker *tracker, Spot spot) {
    if (spot.lines)
        return editor_range(tracker->editor, spot.lines, spot.span);
    json_t *position = json_pack("{sI si}", "line", (json_int_t)spot.line, "character", 0);
    return json_pack("{sO so}", "start", position, "end", position);
}

const char *tracker_mention(Tracker *tracker, Origin origin, const json_t *place) {
    size_t line = tracker_find(tracker, origin, place).line + 1;
    return arena_format(&tracker->arena, "%s:%zu", file_of(place), line);
}
