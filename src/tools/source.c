// Splits source files into lines, and each line into code and comment.
#include "tools/source.h"

#include "base/file.h"
#include "base/unicode.h"
#include "front/fortran/form.h"
#include "tools/source_fortran.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *at;
    bool in_block_comment;
    Text code, comment;
} Scanner;

static bool at_line_end(const Scanner *scanner) {
    return !scanner->at[0] || scanner->at[0] == '\n' || strncmp(scanner->at, "\r\n", 2) == 0;
}

static bool skip_mark(Scanner *scanner, const char *mark) {
    if (strncmp(scanner->at, mark, 2) != 0)
        return false;
    scanner->at += 2;
    text_add(&scanner->code, "  ");
    return true;
}

static void scan_comment(Scanner *scanner) {
    while (!at_line_end(scanner)) {
        if (scanner->in_block_comment && skip_mark(scanner, "*/")) {
            scanner->in_block_comment = false;
            text_add_char(&scanner->comment, ' ');
            return;
        }
        text_add_char(&scanner->comment, *scanner->at++);
        text_add_char(&scanner->code, ' ');
    }
}

static void scan_literal(Scanner *scanner) {
    char quote = *scanner->at++;
    text_add_char(&scanner->code, quote);
    for (bool escaped = false; !at_line_end(scanner);) {
        char c = *scanner->at++;
        bool closes = c == quote && !escaped;
        text_add_char(&scanner->code, closes ? quote : ' ');
        if (closes)
            return;
        escaped = c == '\\' && !escaped;
    }
}

static SourceLine scan_line(Scanner *scanner, Arena *arena) {
    const char *start = scanner->at;
    while (!at_line_end(scanner)) {
        scanner->in_block_comment = scanner->in_block_comment || skip_mark(scanner, "/*");
        if (scanner->in_block_comment || skip_mark(scanner, "//"))
            scan_comment(scanner);
        else if (*scanner->at == '"' || *scanner->at == '\'')
            scan_literal(scanner);
        else
            text_add_char(&scanner->code, *scanner->at++);
    }
    const char *text = arena_copy(arena, start, (size_t)(scanner->at - start));
    scanner->at += *scanner->at == '\r';
    scanner->at += *scanner->at == '\n';
    SourceLine line = {
        text, arena_copy(arena, text_string(&scanner->code), scanner->code.length),
        .comment = arena_copy(arena, text_string(&scanner->comment), scanner->comment.length)};
    text_free(&scanner->code);
    text_free(&scanner->comment);
    return line;
}

static SourceFile read_source(const char *path, Arena *arena) {
    SourceFile file = {.path = arena_string(arena, path)};
    Text contents = {0};
    bool is_read = file_read_regular(path, &contents);
    if (is_read && fortran_is_source(path)) {
        source_read_fortran(&file, text_string(&contents), arena);
    } else if (is_read) {
        Scanner scanner = {.at = text_string(&contents)};
        scanner.at += unicode_bom_length(scanner.at);
        while (*scanner.at)
            LIST_ADD(&file.lines, scan_line(&scanner, arena));
    }
    text_free(&contents);
    return file;
}

static const SourceFile *find_source(Sources *sources, const char *path) {
    LIST_EACH (file, &sources->files)
        if (strcmp(file->path, path) == 0)
            return file;
    LIST_ADD(&sources->files, read_source(path, sources->arena));
    return &sources->files.items[sources->files.count - 1];
}

SourceLine sources_line(Sources *sources, Place place) {
    const SourceFile *file = place.file && place.line ? find_source(sources, place.file) : NULL;
    return file && place.line <= file->lines.count ? file->lines.items[place.line - 1]
                                                   : (SourceLine){"", "", .comment = ""};
}

unsigned sources_count_lines(Sources *sources, const char *path) {
    const SourceFile *file = path ? find_source(sources, path) : NULL;
    return file ? (unsigned)file->lines.count : 0;
}

Edit sources_line_above(Sources *sources, Place place, const char *line) {
    SourceLine own = sources_line(sources, place);
    const char *above = sources_line(sources, (Place){place.file, place.line - 1, 0}).text;
    size_t indent = strspn(own.text, " \t");
    bool starts_with_code =
        indent < strlen(own.code) &&
        tolower((unsigned char)own.code[indent]) == tolower((unsigned char)own.text[indent]);
    if (!starts_with_code || (*above && above[strlen(above) - 1] == '\\'))
        return (Edit){0};
    return (Edit){.place = {place.file, place.line, 1},
                  .text = arena_format(sources->arena, "%.*s%s\n", (int)indent, own.text, line)};
}

void sources_free(Sources *sources) {
    LIST_EACH (file, &sources->files)
        LIST_FREE(&file->lines);
    LIST_FREE(&sources->files);
}
