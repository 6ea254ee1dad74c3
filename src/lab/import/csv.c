// CSV as spreadsheets and scripts save it, with a comma, a semicolon or a tab between values.
#include "base/strings.h"
#include "lab/import/ledger.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_COLUMNS = 4096,
    MOST_TITLE_LINES = 6,
};

typedef struct {
    const char *at;
    char separator;
    unsigned line;
    const char *complaint; // about that line
} Reader;

static void skip_blanks(Reader *reader) {
    reader->at += strspn(reader->at, reader->separator == '\t' ? " " : " \t");
}

static void read_quoted(Reader *reader, Text *value) {
    unsigned line = reader->line;
    for (reader->at++; *reader->at != '"' || *++reader->at == '"'; reader->at++) {
        if (!*reader->at) {
            reader->complaint = "this quote is never closed";
            return;
        }
        line += *reader->at == '\n';
        text_add_char(value, *reader->at);
    }
    reader->line = line;
    skip_blanks(reader);
    if (*reader->at && *reader->at != '\n' && *reader->at != reader->separator)
        reader->complaint = "text follows a closing quote";
}

static const char *read_value(Reader *reader, Arena *arena) {
    skip_blanks(reader);
    if (*reader->at == '"') {
        Text value = {0};
        read_quoted(reader, &value);
        return arena_adopt_text(arena, &value) ?: "";
    }
    const char *start = reader->at;
    size_t length = strcspn(start, (char[]){reader->separator, '\n', 0});
    reader->at += length;
    while (length && strchr(" \t", start[length - 1]))
        length--;
    return arena_copy(arena, start, length);
}

// Returns how many values there are up to the last that is not empty.
static size_t read_row(Reader *reader, Arguments *row, Arena *arena) {
    size_t filled = 0;
    row->count = 0;
    do {
        const char *value = read_value(reader, arena);
        // The apostrophe keeps a spreadsheet from taking the text for a formula.
        LIST_ADD(row, value + (*value == '\'' && value[1] && strchr("=+-@", value[1])));
        filled = *value ? row->count : filled;
        if (row->count > MOST_COLUMNS)
            reader->complaint = "this row has more than 4,096 values";
    } while (!reader->complaint && *reader->at == reader->separator && reader->at++);
    if (!reader->complaint && *reader->at) {
        reader->at++;
        reader->line++;
    }
    return filled;
}

static void skip_line(Reader *reader) {
    reader->at += strcspn(reader->at, "\n");
    reader->at += *reader->at == '\n';
    reader->line++;
}

// Blank lines, comments, and Excel's `sep=;`.
static void read_preamble(Reader *reader) {
    while (*reader->at) {
        const char *at = reader->at, *first = at + strspn(at, " \t,;");
        if (string_starts(at, "sep=") && at[4] && at[4] != '\n' && at[5] == '\n')
            reader->separator = at[4];
        else if (*first != '\n' && !string_starts(at, "# "))
            return;
        skip_line(reader);
    }
}

static bool is_divided(const char *line) {
    const char *end = *line == '"' ? strchrnul(line + 1, '"') : line;
    end += strcspn(end, ",;\t\n");
    end += strspn(end, ",;\t ");
    return *end && *end != '\n';
}

// A spreadsheet's title is a few lines of one value each, above headings that are words.
static void skip_title(Ledger *ledger, Reader *reader) {
    Reader below = *reader;
    for (int i = 0;
         i < MOST_TITLE_LINES && !is_divided(below.at) && !isdigit((unsigned char)*below.at); i++)
        skip_line(&below);
    if (below.line == reader->line || !is_divided(below.at) ||
        isdigit((unsigned char)below.at[*below.at == '"']))
        return;
    LIST_ADD(&ledger->import->notes,
             LEDGER_FORMAT("%s: the headings were taken from line %u", ledger->path, below.line));
    *reader = below;
}

// 0 if it does not divide the headings, 2 if it divides the rows below alike, and otherwise 1.
static int rate_separator(Reader reader) {
    Arguments row = {0};
    Arena arena = {0};
    read_row(&reader, &row, &arena);
    size_t width = row.count;
    int rating = width > 1 && !reader.complaint ? 2 : 0;
    for (int i = 0; i < 100 && rating == 2 && *reader.at; i++)
        if ((read_row(&reader, &row, &arena) && row.count != width) || reader.complaint)
            rating = 1;
    LIST_FREE(&row);
    arena_free(&arena);
    return rating;
}

// A comma gives way to the others, since it may be a decimal mark. One column needs none.
static bool choose_separator(Ledger *ledger, Reader *reader) {
    Reader trial = *reader;
    int best = 0;
    reader->separator = '\t';
    for (const char *each = "\t;,"; *each; each++) {
        trial.separator = *each;
        int rating = rate_separator(trial);
        if (rating == 2 && best == 2) {
            failure_hint(ledger->import->failure, "start the file with a line such as 'sep=;'");
            return ledger_refuse(ledger, reader->line,
                                 "either '%s' or '%c' could separate the columns",
                                 reader->separator == ';' ? ";" : "\\t", *each);
        }
        if (rating > best)
            reader->separator = *each;
        best = rating > best ? rating : best;
    }
    return true;
}

static bool add_row(Ledger *ledger, const Arguments *row, size_t filled, unsigned line) {
    size_t width = ledger->headings.count;
    if (filled > width && ledger->separator == ',' && isdigit((unsigned char)*row->items[width]))
        failure_hint(
            ledger->import->failure,
            "a number with a decimal comma needs quotes, or a file with ';' between values");
    if (filled > width || row->count < width)
        return ledger_refuse(ledger, line, "this row has %zu value%s, under %zu heading%s",
                             row->count, plural(row->count), width, plural(width));
    arguments_add_array(&ledger->values, row->items, width);
    LIST_ADD(&ledger->lines, line);
    return true;
}

bool ledger_read_csv(Ledger *ledger, const char *text) {
    Reader reader = {text, .line = 1};
    Arena *arena = &ledger->import->arena;
    Arguments row = {0};
    read_preamble(&reader);
    if (!reader.separator)
        skip_title(ledger, &reader);
    bool fine = reader.separator || choose_separator(ledger, &reader);
    ledger->separator = reader.separator;
    ledger->headings.count = read_row(&reader, &ledger->headings, arena);
    while (fine && *reader.at && !reader.complaint) {
        unsigned line = reader.line;
        size_t filled = read_row(&reader, &row, arena);
        // Files that were joined have their headings again.
        bool is_heading = filled == ledger->headings.count;
        for (size_t i = 0; is_heading && i < filled; i++)
            is_heading = strcmp(row.items[i], ledger->headings.items[i]) == 0;
        if (filled && !is_heading && !reader.complaint)
            fine = add_row(ledger, &row, filled, line);
    }
    LIST_FREE(&row);
    return fine &&
           (!reader.complaint || ledger_refuse(ledger, reader.line, "%s", reader.complaint));
}
