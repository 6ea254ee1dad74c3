#include "base/diagnostic_print.h"

#include "base/file.h"
#include "base/unicode.h"

#include <string.h>
#include <unistd.h>

enum {
    EXCERPT_BYTES = 160, // a longer line is cut around the caret
    TAB_WIDTH = 8,
};

static const char bold[] = "\033[1m", caret_color[] = "\033[1;32m", plain[] = "\033[0m";

static const char *const level_colors[] = {
    [LEVEL_NOTE] = "\033[1;36m",
    [LEVEL_WARNING] = "\033[1;35m",
    [LEVEL_ERROR] = "\033[1;31m",
};

typedef struct {
    const char *start, *end;
} Line;

bool stream_wants_color(FILE *stream) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && terminal && strcmp(terminal, "dumb") != 0 &&
           isatty(fileno(stream));
}

static bool is_control(unsigned code) {
    bool reorders_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return (code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0) || reorders_text;
}

// Combining accents take no cell; East Asian scripts and emoji take two. wcwidth knows better, but
// only in a locale that the command does not load.
static size_t cells_of(unsigned code) {
    if (code >= 0x300 && code < 0x370)
        return 0;
    bool wide = (code >= 0x2e80 && code < 0xa4d0) || (code >= 0xac00 && code < 0xd7a4) ||
                (code >= 0xff01 && code < 0xff61) || (code >= 0x1f300 && code < 0x1fb00);
    return wide ? 2 : 1;
}

// Adds the character at `*at` and steps past it. Returns the cells that it takes on a terminal.
static size_t add_character(Text *text, const char **at, const char *end) {
    unsigned code;
    size_t length = unicode_decode(*at, (size_t)(end - *at), &code);
    if (!length || is_control(code)) {
        text_print(text, "\\x%02x", (unsigned char)*(*at)++);
        return strlen("\\x00");
    }
    text_add_bytes(text, *at, length);
    *at += length;
    return cells_of(code);
}

void text_add_escaped(Text *text, const char *bytes, size_t length) {
    for (const char *at = bytes; at < bytes + length;)
        add_character(text, &at, bytes + length);
}

static bool find_line(const Text *source, unsigned number, Line *line) {
    const char *at = text_string(source), *end = at + source->length;
    at += unicode_bom_length(at);
    for (; number > 1 && at; number--) {
        at = memchr(at, '\n', (size_t)(end - at));
        at = at ? at + 1 : NULL;
    }
    if (!at || at == end)
        return false;
    const char *newline = memchr(at, '\n', (size_t)(end - at));
    *line = (Line){at, newline ? newline : end};
    while (line->end > line->start && strchr(" \t\r", line->end[-1]))
        line->end--;
    return true;
}

// A column counted in preprocessed text can miss: past the end of the line, in white space, or
// inside a character. The caret goes to the nearest thing that can be seen.
static const char *find_caret(Line line, unsigned column) {
    size_t length = (size_t)(line.end - line.start);
    if (!column || !length)
        return NULL;
    const char *caret = line.start + (column < length ? column : length) - 1;
    while (*caret == ' ' || *caret == '\t')
        caret++;
    while (caret > line.start && !unicode_starts_character(*caret))
        caret--;
    return caret;
}

static Line window_around(Line line, const char *caret) {
    if (line.end - line.start <= EXCERPT_BYTES)
        return line;
    if (caret && caret - line.start > EXCERPT_BYTES / 2)
        line.start = caret - EXCERPT_BYTES / 2;
    if (line.end - line.start > EXCERPT_BYTES)
        line.end = line.start + EXCERPT_BYTES;
    while (line.start < line.end && !unicode_starts_character(*line.start))
        line.start++;
    while (line.end > line.start && !unicode_starts_character(*line.end))
        line.end--;
    return line;
}

// Returns the cell of the caret.
static size_t add_source_line(Text *text, Line line, const char *caret) {
    Line shown = window_around(line, caret);
    const char *lead = shown.start > line.start ? "..." : "";
    size_t cell = strlen(lead), caret_cell = 0;
    text_add(text, lead);
    for (const char *at = shown.start; at < shown.end;) {
        if (caret && at <= caret)
            caret_cell = cell;
        if (*at == '\t') {
            size_t spaces = TAB_WIDTH - cell % TAB_WIDTH;
            text_print(text, "%*s", (int)spaces, "");
            cell += spaces;
            at++;
        } else {
            cell += add_character(text, &at, shown.end);
        }
    }
    text_add(text, shown.end < line.end ? "...\n" : "\n");
    return caret_cell;
}

static void add_excerpt(Text *text, Place place, const char *known, bool color) {
    Text source = {0};
    Line line;
    if (known)
        text_add(&source, known);
    if (place.file && place.line && (known || file_read_regular(place.file, &source)) &&
        find_line(&source, place.line, &line)) {
        size_t start = text->length;
        text_print(text, "%5u", place.line);
        int margin = (int)(text->length - start);
        text_add(text, " | ");
        const char *caret = find_caret(line, place.column);
        int cell = (int)add_source_line(text, line, caret);
        if (caret)
            text_print(text, "%*s | %*s%s^%s\n", margin, "", cell, "", color ? caret_color : "",
                       color ? plain : "");
    }
    text_free(&source);
}

void diagnostic_format_excerpt(Text *text, Place place, bool color) {
    add_excerpt(text, place, NULL, color);
}

static void add_place(Text *text, Place place) {
    const char *name = place.file ? place.file : "heddle";
    text_add_escaped(text, name, strlen(name));
    if (place.file && place.line)
        text_print(text, ":%u", place.line);
    if (place.file && place.line && place.column)
        text_print(text, ":%u", place.column);
}

void diagnostic_format_with_source(Text *text, const Diagnostic *diagnostic, const char *source,
                                   bool color) {
    text_add(text, color ? bold : "");
    add_place(text, diagnostic->place);
    text_print(text, ": %s%s:%s ", color ? level_colors[diagnostic->level] : "",
               level_name(diagnostic->level), color ? plain : "");
    text_add_escaped(text, diagnostic->message, strlen(diagnostic->message));
    if (diagnostic->option)
        text_print(text, " [-W%s%s]", diagnostic->level == LEVEL_ERROR ? "error=" : "",
                   diagnostic->option);
    text_add_char(text, '\n');
    add_excerpt(text, diagnostic->place, source, color);
}

void diagnostic_format(Text *text, const Diagnostic *diagnostic, bool color) {
    diagnostic_format_with_source(text, diagnostic, NULL, color);
}

void diagnostics_print(FILE *stream, const Diagnostics *list) {
    Text text = {0};
    bool color = stream_wants_color(stream);
    LIST_EACH (diagnostic, list)
        diagnostic_format(&text, diagnostic, color);
    fputs(text_string(&text), stream);
    text_free(&text);
}

void print_error(const char *format, ...) {
    Diagnostics list = {0};
    va_list arguments;
    va_start(arguments, format);
    diagnostics_vadd(&list, LEVEL_ERROR, (Place){0}, format, arguments);
    va_end(arguments);
    diagnostics_print(stderr, &list);
    diagnostics_free(&list);
}

void text_add_escaped_lines(Text *text, const char *bytes, size_t length) {
    const char *start = bytes;
    for (const char *at = bytes; at < bytes + length; at++) {
        if (*at == '\n' || *at == '\r') {
            text_add_escaped(text, start, (size_t)(at - start));
            text_add_char(text, *at);
            start = at + 1;
        }
    }
    text_add_escaped(text, start, (size_t)(bytes + length - start));
}
