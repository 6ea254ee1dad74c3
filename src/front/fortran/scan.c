// Splits free and fixed form into lines, and joins those into statements.
#include "front/fortran/scan.h"

#include "base/strings.h"
#include "base/text.h"
#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

enum {
    MARK_COLUMN = 5 // of fixed form's continuation mark, from 0
};

static const char blanks[] = " \t\f";

typedef struct {
    FortranFile *file;
    Statement open;
    Text text;
    char quote;     // of a literal that is still open
    bool continues; // in free form, the last line ended in `&`
} Scanner;

// What a line has before its code.
typedef struct {
    bool is_directive, is_continuation;
    unsigned label;
} Margin;

static const char *squeeze(const char *text, Arena *arena) {
    char *code = arena_string(arena, text), *to = code;
    for (char quote = 0; *text; text++) {
        bool is_quote = quote ? *text == quote : *text == '"' || *text == '\'';
        if (is_quote || (!quote && !strchr(blanks, *text)))
            *to++ = (char)tolower((unsigned char)*text);
        if (is_quote)
            quote = (char)(quote ? 0 : *text);
    }
    *to = 0;
    return code;
}

static void finish_statement(Scanner *scanner) {
    Arena *arena = &scanner->file->arena;
    Statement *statement = &scanner->open;
    const char *text = text_string(&scanner->text);
    text += strspn(text, blanks);
    if (isdigit((unsigned char)*text) && !statement->is_directive) {
        char *rest;
        statement->label = (unsigned)strtoul(text, &rest, 10);
        text = rest;
    }
    statement->text = arena_string(arena, text);
    statement->code = squeeze(text, arena);
    if (*statement->code)
        LIST_ADD(&scanner->file->statements, *statement);
    text_free(&scanner->text);
    *statement = (Statement){0};
    scanner->quote = 0;
}

static bool read_free_margin(const Scanner *scanner, FortranLine *line, Margin *margin) {
    const char *at = line->text + strspn(line->text, blanks);
    bool is_sentinel = scanner->file->form.has_openmp && string_starts(at, "!$");
    margin->is_directive =
        is_sentinel && strncasecmp(at + 2, "omp", 3) == 0 && strchr(" \t&", at[5]);
    if (margin->is_directive || (is_sentinel && strchr(" \t&", at[2])))
        at += margin->is_directive ? strlen("!$omp") : strlen("!$");
    const char *first = at + strspn(at, blanks);
    if (!*first || *first == '!') {
        line->comment = *first ? first + 1 : NULL;
        return false;
    }
    margin->is_continuation = scanner->continues;
    line->start = (size_t)((*first == '&' ? first + 1 : at) - line->text);
    line->end = strlen(line->text);
    return true;
}

// Returns how many columns a sentinel takes, or 0 if the line has none.
static size_t fixed_sentinel(const char *text, Margin *margin) {
    if (!*text || !strchr("cC*!", *text) || text[1] != '$')
        return 0;
    margin->is_directive = strncasecmp(text + 2, "omp", 3) == 0;
    size_t field = 2 + strspn(text + 2, " 0123456789");
    return margin->is_directive ? MARK_COLUMN : field >= MARK_COLUMN || text[field] == '\t' ? 2 : 0;
}

static bool read_fixed_margin(const Scanner *scanner, FortranLine *line, Margin *margin) {
    const FortranForm *form = &scanner->file->form;
    const char *text = line->text;
    size_t at = form->has_openmp ? fixed_sentinel(text, margin) : 0;
    size_t first = at + strspn(text + at, blanks), length = strlen(text);
    if ((!at && *text && strchr("cCdD*", *text)) || (text[first] == '!' && first != MARK_COLUMN)) {
        line->comment = text + first + 1;
        return false;
    }
    for (; at < MARK_COLUMN && text[at] && text[at] != '\t'; at++)
        if (isdigit((unsigned char)text[at]))
            margin->label = 10 * margin->label + (unsigned)(text[at] - '0');
    // A tab stands for the rest of the margin, and a digit after it for the mark.
    bool has_tab = text[at] == '\t';
    margin->is_continuation =
        has_tab ? text[at + 1] >= '1' && text[at + 1] <= '9' : !strchr(" 0", text[at]);
    line->start = at + (text[at] != 0) + (has_tab && margin->is_continuation);
    size_t limit = line->start + form->columns - (MARK_COLUMN + 1);
    line->end = form->columns > MARK_COLUMN && limit < length ? limit : length;
    return first < line->end;
}

static bool ends_in_ampersand(const Scanner *scanner, const char *at) {
    const char *next = at + 1 + strspn(at + 1, blanks);
    return !scanner->file->form.is_fixed && *at == '&' &&
           (!*next || (*next == '!' && !scanner->quote));
}

static void read_code(Scanner *scanner, FortranLine *line, size_t index) {
    scanner->continues = false;
    scanner->open.last = index;
    for (size_t i = line->start; i < line->end; i++) {
        char c = line->text[i];
        scanner->continues = ends_in_ampersand(scanner, line->text + i);
        if (scanner->continues || (c == '!' && !scanner->quote)) {
            const char *mark = strchr(line->text + i, '!');
            line->comment = mark ? mark + 1 : NULL;
            line->end = i;
        } else if (c == ';' && !scanner->quote) {
            scanner->open.shares_line = true;
            finish_statement(scanner);
            scanner->open = (Statement){.first = index, .last = index, .shares_line = true};
        } else {
            text_add_char(&scanner->text, c);
            if (scanner->quote ? c == scanner->quote : c == '"' || c == '\'')
                scanner->quote = (char)(scanner->quote ? 0 : c);
        }
    }
}

static void read_line(Scanner *scanner, FortranLine *line, size_t index) {
    Margin margin = {0};
    bool is_fixed = scanner->file->form.is_fixed;
    if (*line->text == '#' ||
        !(is_fixed ? read_fixed_margin : read_free_margin)(scanner, line, &margin)) {
        line->start = line->end = 0;
        return;
    }
    if (!margin.is_continuation) {
        finish_statement(scanner);
        scanner->open =
            (Statement){.label = margin.label, .first = index, .is_directive = margin.is_directive};
    }
    read_code(scanner, line, index);
}

// # LINE "FILE"
static bool read_marker(const char *text, FortranLine *next, Arena *arena) {
    if (*text != '#' || !isdigit((unsigned char)text[1 + strspn(text + 1, blanks)]))
        return false;
    char *rest;
    next->number = (unsigned)strtoul(text + 1, &rest, 10);
    const char *at = strchr(rest, '"');
    if (!at)
        return true;
    Text name = {0};
    for (at++; *at && *at != '"'; at++) {
        at += *at == '\\' && at[1];
        text_add_char(&name, *at);
    }
    next->file = arena_adopt_text(arena, &name);
    return true;
}

void fortran_scan(FortranFile *file, const char *path, const char *text, FortranForm form) {
    *file = (FortranFile){.form = form};
    Scanner scanner = {.file = file};
    FortranLine next = {.file = path, .number = 1};
    text += unicode_bom_length(text);
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        FortranLine line = next;
        next.number++;
        line.text = arena_copy(&file->arena, text, length - (length && text[length - 1] == '\r'));
        line.is_marker = read_marker(line.text, &next, &file->arena);
        read_line(&scanner, &line, file->lines.count);
        LIST_ADD(&file->lines, line);
    }
    finish_statement(&scanner);
    fortran_find_structure(file);
}

void fortran_free(FortranFile *file) {
    LIST_FREE(&file->lines);
    LIST_FREE(&file->statements);
    arena_free(&file->arena);
}

Statement *statement_after(const FortranFile *file, const Statement *statement) {
    size_t index = (size_t)(statement - file->statements.items) + 1;
    return index < file->statements.count ? &file->statements.items[index] : NULL;
}

Statement *statement_before(const FortranFile *file, const Statement *statement) {
    size_t index = (size_t)(statement - file->statements.items);
    return index ? &file->statements.items[index - 1] : NULL;
}

const FortranLine *statement_line(const FortranFile *file, const Statement *statement) {
    return &file->lines.items[statement->first];
}
