#include "lsp/lines.h"

#include "base/file.h"
#include "base/unicode.h"

#include <sys/stat.h>

enum {
    LARGEST_FILE = 16 << 20,
};

// The number of lines that start before `offset`.
static size_t count_before(const Lines *lines, size_t offset) {
    return LIST_BISECT(start, &lines->starts, *start < offset);
}

// Adds the lines that start from `first` to `last`, both included.
static void find_starts(Lines *lines, size_t first, size_t last) {
    const char *bytes = text_string(&lines->text);
    for (size_t at = first; at <= last; at++)
        if (at == 0 || bytes[at - 1] == '\n' || (bytes[at - 1] == '\r' && bytes[at] != '\n'))
            LIST_ADD(&lines->starts, at);
}

void lines_init(Lines *lines, const char *bytes, size_t length) {
    *lines = (Lines){0};
    text_add_bytes(&lines->text, bytes, length);
    find_starts(lines, 0, length);
}

bool lines_read(Lines *lines, const char *path) {
    struct stat status;
    Text raw = {0};
    bool readable = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                    status.st_size <= LARGEST_FILE && file_read(path, &raw);
    if (readable) {
        *lines = (Lines){0};
        size_t skipped = unicode_bom_length(text_string(&raw));
        unicode_add_decoded(&lines->text, text_string(&raw) + skipped, raw.length - skipped);
        find_starts(lines, 0, lines->text.length);
    }
    text_free(&raw);
    return readable;
}

// Only the new bytes are searched for line ends, since a formatter may send thousands of changes.
void lines_replace(Lines *lines, Span span, const char *bytes, size_t length) {
    Lines changed = {0};
    text_add_bytes(&changed.text, lines_at(lines, 0), span.from);
    text_add_bytes(&changed.text, bytes, length);
    text_add_bytes(&changed.text, lines_at(lines, span.to), lines->text.length - span.to);
    for (size_t i = 0, kept = count_before(lines, span.from); i < kept; i++)
        LIST_ADD(&changed.starts, lines->starts.items[i]);
    find_starts(&changed, span.from, span.from + length);
    for (size_t i = count_before(lines, span.to + 1); i < lines->starts.count; i++)
        LIST_ADD(&changed.starts, lines->starts.items[i] - span.to + span.from + length);
    lines_free(lines);
    *lines = changed;
}

void lines_free(Lines *lines) {
    text_free(&lines->text);
    LIST_FREE(&lines->starts);
}

size_t lines_count(const Lines *lines) {
    return lines->starts.count;
}

const char *lines_at(const Lines *lines, size_t offset) {
    return text_string(&lines->text) + offset;
}

Span lines_span(const Lines *lines, size_t line) {
    Span span = {line ? lines->starts.items[line] : unicode_bom_length(text_string(&lines->text)),
                 lines->text.length};
    if (line + 1 == lines_count(lines))
        return span;
    span.to = lines->starts.items[line + 1] - 1;
    if (span.to > span.from && *lines_at(lines, span.to - 1) == '\r')
        span.to--;
    return span;
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

Span lines_trimmed(const Lines *lines, size_t line) {
    Span span = lines_span(lines, line);
    const char *bytes = lines_at(lines, 0);
    while (span.from < span.to && is_blank(bytes[span.to - 1]))
        span.to--;
    while (span.from < span.to && is_blank(bytes[span.from]))
        span.from++;
    return span;
}

const char *lines_ending(const Lines *lines, size_t line) {
    if (line > 0 && line + 1 == lines_count(lines))
        line--;
    const char *end = lines_at(lines, lines_span(lines, line).to);
    return end[0] != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

size_t lines_offset(const Lines *lines, Position position, Encoding encoding) {
    if (position.line >= lines_count(lines))
        return lines->text.length;
    size_t start = lines->starts.items[position.line];
    size_t length = lines_span(lines, position.line).to - start;
    return start + unicode_skip_units(lines_at(lines, start), length, position.character, encoding);
}

Position lines_position(const Lines *lines, size_t offset, Encoding encoding) {
    size_t line = count_before(lines, offset + 1) - 1;
    size_t start = lines->starts.items[line];
    return (Position){line, unicode_count_units(lines_at(lines, start), offset - start, encoding)};
}
