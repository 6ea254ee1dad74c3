// Derived columns. A formula is computed as it is parsed, and once with no line to check it.
#include "base/strings.h"
#include "lab/report/report.h"
#include "lab/task/timers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    MOST_DEPTH = 64
};

typedef struct {
    Report *report;
    size_t index;       // of the formula, which may use those before it
    const Sheet *sheet; // or NULL
    const Line *line;
    const char *at, *error;
    int depth;
} Reader;

static double read_sum(Reader *reader);

static double fail(Reader *reader, const char *error) {
    reader->error = reader->error ?: error;
    return NAN;
}

static bool accept(Reader *reader, char symbol) {
    reader->at += strspn(reader->at, " \t");
    bool matches = *reader->at == symbol && !reader->error;
    reader->at += matches;
    return matches;
}

static bool is_letter(char c) {
    return isalnum((unsigned char)c) || c == '_' || c & 0x80;
}

static size_t match(const char *at, const char *name) {
    size_t length = strlen(name);
    if (*at && strchr("\"'`", *at) && strncmp(at + 1, name, length) == 0 && at[length + 1] == *at)
        return length + 2;
    return strncmp(at, name, length) == 0 && !(is_letter(at[length]) && is_letter(at[length - 1]))
               ? length
               : 0;
}

// The longest that is there, so that `gcc-O2` needs no quotes.
static const char *read_name(Reader *reader) {
    const Report *report = reader->report;
    const char *longest = NULL;
    size_t length = 0, columns = report->variants.count + reader->index;
    for (size_t i = 0; i < columns + report->others.count; i++) {
        const char *name = i < report->variants.count ? report->variants.items[i]
                           : i < columns ? report->formulas.items[i - report->variants.count].name
                                         : report->others.items[i - columns];
        if (match(reader->at, name) > length) {
            length = match(reader->at, name);
            longest = name;
        }
    }
    reader->at += length;
    return longest;
}

static double value_of(const Reader *reader, const char *name) {
    for (size_t i = 0; reader->line && i < reader->index; i++)
        if (strcmp(reader->report->formulas.items[i].name, name) == 0)
            return reader->line->derived[i];
    for (size_t i = 0; reader->line && i < reader->sheet->cells.count; i++)
        if (strcmp(reader->sheet->cells.items[i].variant, name) == 0 &&
            measure_counts(&reader->sheet->cells.items[i], &reader->line->measures[i]))
            return reader->line->measures[i].seconds.value;
    return NAN;
}

// column: NAME ['@' WORKERS]
static double read_column(Reader *reader, const char *name) {
    if (!accept(reader, '@'))
        return value_of(reader, name);
    char *end;
    long workers = strtol(reader->at, &end, 10);
    if (end == reader->at)
        return fail(reader, "a number of workers must follow @");
    reader->at = end;
    LIST_EACH (sheet, &reader->report->sheets) {
        if (!reader->line || sheet->workers != workers ||
            strcmp(sheet->host, reader->sheet->host) != 0 ||
            strcmp(sheet->dataset, reader->sheet->dataset) != 0)
            continue;
        Reader other = *reader;
        other.sheet = sheet;
        other.line = sheet_find_line(sheet, reader->line->interval);
        return value_of(&other, name);
    }
    return NAN;
}

// call: ('min' | 'max' | 'total') '(' sum {',' sum} ')'
static double read_call(Reader *reader, const char *function) {
    const Line *line = reader->line;
    bool is_total = *function == 't';
    if (is_total && line)
        reader->line = sheet_find_line(reader->sheet, TOTAL_INTERVAL);
    double value = read_sum(reader);
    while (!is_total && accept(reader, ','))
        value = (function[1] == 'i' ? fmin : fmax)(value, read_sum(reader));
    reader->line = line;
    return accept(reader, ')') ? value : fail(reader, "a ) is missing");
}

static double refuse_word(Reader *reader) {
    Report *report = reader->report;
    size_t length = 0;
    while (is_letter(reader->at[length]))
        length++;
    if (!length)
        return fail(reader, *reader->at ? REPORT_FORMAT("'%s' makes no sense here", reader->at)
                                        : "it ends too soon");
    return fail(reader, arena_adopt(&report->arena,
                                    LAB_UNKNOWN(&report->variants, "variant",
                                                arena_copy(&report->arena, reader->at, length))));
}

// term: '-' term | '(' sum ')' | call | column | 'workers' | NUMBER
static double read_term(Reader *reader) {
    static const char *const functions[] = {"min(", "max(", "total("};
    reader->at += strspn(reader->at, " \t");
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (string_starts(reader->at, functions[i])) {
            reader->at += strlen(functions[i]);
            return read_call(reader, functions[i]);
        }
    }
    const char *name = read_name(reader);
    if (name)
        return read_column(reader, name);
    if (accept(reader, '(')) {
        double value = read_sum(reader);
        return accept(reader, ')') ? value : fail(reader, "a ) is missing");
    }
    if (match(reader->at, "workers")) {
        reader->at += match(reader->at, "workers");
        return reader->sheet ? (double)reader->sheet->workers : NAN;
    }
    if (!isdigit((unsigned char)*reader->at) && *reader->at != '.' && *reader->at != '-')
        return refuse_word(reader);
    char *end;
    double number = strtod(reader->at, &end);
    if (end == reader->at)
        return accept(reader, '-') && *reader->at != '-' ? -read_term(reader) : refuse_word(reader);
    reader->at = end;
    return number;
}

// product: term {('*' | '/') term}
static double read_product(Reader *reader) {
    for (double value = read_term(reader);;) {
        if (accept(reader, '*'))
            value *= read_term(reader);
        else if (accept(reader, '/'))
            value /= read_term(reader);
        else
            return value;
    }
}

// sum: product {('+' | '-') product}
static double read_sum(Reader *reader) {
    if (++reader->depth > MOST_DEPTH)
        return fail(reader, "it has over 64 levels of parentheses");
    double value = read_product(reader);
    for (bool adds; (adds = accept(reader, '+')) || accept(reader, '-');)
        value += (adds ? 1 : -1) * read_product(reader);
    reader->depth--;
    return value;
}

static bool add_formula(Report *report, Setting column) {
    const char *name = column.text + strspn(column.text, " "),
               *equals = *name ? strchr(name + 1, '=') : NULL;
    size_t length = equals ? (size_t)(equals - name) : 0;
    while (length && name[length - 1] == ' ')
        length--;
    Formula formula = {arena_copy(&report->arena, name, length),
                       equals ? equals + 1 + strspn(equals + 1, " ") : "", column.place};
    Reader reader = {report, report->formulas.count, .at = formula.text};
    if (!length)
        fail(&reader, "write it as 'speedup = base / tuned'");
    else if (LAB_FIND(&report->variants, formula.name) || LAB_FIND(&report->formulas, formula.name))
        fail(&reader, "another column has that name");
    read_sum(&reader);
    if (*reader.at)
        fail(&reader, REPORT_FORMAT("'%s' makes no sense here", reader.at));
    LIST_ADD(&report->formulas, formula);
    if (!reader.error)
        return true;
    report->failure->place = column.place;
    return failure_set(report->failure, FAILURE_USAGE, "in the column '%s': %s",
                       length ? formula.name : column.text, reader.error);
}

bool report_derive(Report *report) {
    LIST_EACH (column, &report->query.columns)
        if (report->variants.count && !add_formula(report, *column))
            return false;
    for (size_t i = 0; i < report->formulas.count; i++) {
        LIST_EACH (sheet, &report->sheets) {
            LIST_EACH (line, &sheet->lines) {
                line->derived =
                    line->derived
                        ?: arena_take(&report->arena, report->formulas.count * sizeof(double));
                double value = read_sum(
                    &(Reader){report, i, sheet, line, .at = report->formulas.items[i].text});
                line->derived[i] = isfinite(value) ? value : NAN;
            }
        }
    }
    return true;
}
