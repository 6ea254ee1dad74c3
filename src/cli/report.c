// Lays out the text report. It knows no tool: all that it shows comes from the results.
#include "cli/report.h"

#include "base/diagnostic_print.h"
#include "base/unicode.h"

#include <string.h>

enum {
    WIDTH = 100,
    MARGIN = 8, // where the source starts in an excerpt
    GAP = 2,
    LEAST_SOURCE = 24, // shown of a line in a table
};

static const char bold[] = "\033[1m", dim[] = "\033[2m", red[] = "\033[1;31m",
                  green[] = "\033[1;32m", yellow[] = "\033[1;33m";

typedef struct {
    Text *text;
    bool color;
    const json_t *sources; // a result's; or NULL
} Page;

static void add_plain(Page page, const char *string) {
    text_add_escaped(page.text, string, strlen(string));
}

static void add_styled(Page page, const char *style, const char *string) {
    text_add(page.text, page.color ? style : "");
    add_plain(page, string);
    text_add(page.text, page.color ? "\033[0m" : "");
}

static void add_spaces(Page page, size_t count) {
    text_print(page.text, "%*s", (int)count, "");
}

static size_t cells(const char *string) {
    size_t count = 0;
    for (; *string; string++)
        count += unicode_starts_character(*string);
    return count;
}

// Goes on from the column `indent`, and ends the line.
static void add_wrapped(Page page, const char *sentence, size_t indent) {
    size_t column = indent;
    for (const char *word = sentence; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (column > indent && column + 1 + length > WIDTH) {
            text_print(page.text, "\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent) {
            text_add_char(page.text, ' ');
            column++;
        }
        text_add_escaped(page.text, word, length);
        column += length;
        word += length;
    }
    text_add_char(page.text, '\n');
}

static void add_message(Page page, Level level, Place place, const char *message) {
    Diagnostic diagnostic = {.level = level, .place = place, .message = (char *)message};
    const json_t *source = place.file ? json_object_get(page.sources, place.file) : NULL;
    diagnostic_format_with_source(page.text, &diagnostic, json_string_value(source), page.color);
}

static void add_minor(Page page, const Related *related) {
    char *line = related->place.file ? string_format("%s:%u: %s", related->place.file,
                                                     related->place.line, related->message)
                                     : string_copy(related->message);
    add_spaces(page, MARGIN);
    add_styled(page, dim, line);
    text_add_char(page.text, '\n');
    free(line);
}

static void add_finding(Page page, const Finding *finding) {
    add_message(page, finding->level, finding->place, finding->message);
    LIST_EACH (related, &finding->related) {
        if (related->minor)
            add_minor(page, related);
        else
            add_message(page, LEVEL_NOTE, related->place, related->message);
    }
    if (finding->fix) {
        add_spaces(page, MARGIN - strlen("fix: "));
        add_styled(page, green, "fix: ");
        add_wrapped(page, finding->fix, MARGIN);
    }
    if (finding->why) {
        add_spaces(page, MARGIN - strlen("why: "));
        add_styled(page, green, "why: ");
        add_wrapped(page, finding->why, MARGIN);
    }
}

static size_t wider(size_t width, const char *string) {
    return cells(string) > width ? cells(string) : width;
}

static void add_figures(Page page, const Result *result, size_t indent) {
    size_t names = 0, values = 0;
    LIST_EACH (figure, &result->figures) {
        names = wider(names, figure->name);
        values = wider(values, figure->value);
    }
    LIST_EACH (figure, &result->figures) {
        add_spaces(page, indent);
        add_plain(page, figure->name);
        add_spaces(page, names - cells(figure->name) + GAP);
        add_plain(page, figure->value);
        if (figure->meaning) {
            add_spaces(page, values - cells(figure->value) + GAP);
            add_styled(page, dim, figure->meaning);
        }
        text_add_char(page.text, '\n');
    }
}

// Cuts it short to fit, between characters.
static void add_source(Page page, const char *source, size_t room) {
    static const char more[] = "...";
    char *shown = string_copy(source);
    size_t length = strlen(shown);
    room = room < LEAST_SOURCE ? LEAST_SOURCE : room;
    bool cut = cells(shown) > room;
    while (cut && cells(shown) > room - strlen(more))
        shown[--length] = 0;
    add_styled(page, dim, shown);
    if (cut)
        add_styled(page, dim, more);
    free(shown);
}

static void add_row(Page page, const Table *table, const Row *row, const size_t *widths) {
    bool is_heading = table->has_heading && row == table->rows.items;
    size_t written = 0, column = GAP;
    for (size_t i = 0; table->columns[i]; column += widths[i] ? widths[i] + GAP : 0, i++) {
        const char *cell = row->cells[i];
        if (!*cell)
            continue;
        size_t start = column + (table->columns[i] == 'r' ? widths[i] - cells(cell) : 0);
        add_spaces(page, start - written);
        if (table->columns[i] == 's')
            add_source(page, cell, start < WIDTH ? WIDTH - start : 0);
        else if (is_heading)
            add_styled(page, dim, cell);
        else
            add_plain(page, cell);
        written = start + cells(cell);
    }
    text_add_char(page.text, '\n');
}

static void add_notes(Page page, const Table *table) {
    size_t terms = 0;
    LIST_EACH (note, &table->notes)
        terms = wider(terms, note->term);
    if (table->rows.count && table->notes.count)
        text_add_char(page.text, '\n');
    size_t indent = GAP + (terms ? terms + GAP : 0);
    bool is_dim = page.color && table->rows.count;
    LIST_EACH (note, &table->notes) {
        add_spaces(page, GAP);
        text_add(page.text, is_dim ? dim : "");
        add_plain(page, note->term);
        add_spaces(page, indent - GAP - cells(note->term));
        add_wrapped(page, note->text, indent);
        text_add(page.text, is_dim ? "\033[0m" : "");
    }
}

static void add_table(Page page, const Table *table) {
    size_t widths[TABLE_MOST_COLUMNS] = {0};
    LIST_EACH (row, &table->rows)
        for (size_t i = 0; table->columns[i]; i++)
            widths[i] = wider(widths[i], row->cells[i]);
    add_styled(page, bold, table->title);
    text_add_char(page.text, '\n');
    LIST_EACH (row, &table->rows)
        add_row(page, table, row, widths);
    add_notes(page, table);
}

static void add_details(Page page, const Result *result) {
    LIST_EACH (finding, &result->findings) {
        if (finding->why) {
            text_add_char(page.text, '\n');
            add_finding(page, finding);
        }
    }
    LIST_EACH (table, &result->tables) {
        text_add_char(page.text, '\n');
        add_table(page, table);
    }
}

void report_format_findings(Text *text, const Result *result, bool advice, bool color) {
    LIST_EACH (finding, &result->findings) {
        if (!finding->why != advice) {
            add_finding((Page){text, color, result->sources}, finding);
            text_add_char(text, '\n');
        }
    }
}

void report_format_figures(Text *text, const Result *result, size_t indent, bool color) {
    add_figures((Page){text, .color = color}, result, indent);
}

static void add_verdict(Page page, const Trial *trial, size_t indent) {
    const Result *result = &trial->result;
    bool is_good = trial->ran && !trial->failure.kind && !result->is_doubtful;
    const char *style = result_has_fault(result) ? red : is_good ? green : yellow;
    const char *without_summary = !trial->ran           ? "not run"
                                  : trial->failure.kind ? "no answer"
                                                        : "done";
    add_styled(page, bold, trial->name);
    add_spaces(page, indent - cells(trial->name));
    add_styled(page, style, result->summary ? result->summary : without_summary);
    text_add_char(page.text, '\n');
    add_figures(page, result, indent);
}

static bool has_news(const Analysis *analysis) {
    LIST_EACH (trial, &analysis->trials)
        if (trial->result.summary || trial->result.findings.count || trial->result.figures.count)
            return true;
    return false;
}

void report_format(Text *text, const Analysis *analysis, bool color) {
    Page page = {text, .color = color};
    if (!has_news(analysis))
        return;
    size_t names = 0;
    LIST_EACH (trial, &analysis->trials) {
        report_format_findings(text, &trial->result, false, color);
        names = wider(names, trial->name);
    }
    LIST_EACH (trial, &analysis->trials)
        add_verdict(page, trial, names + GAP);
    LIST_EACH (trial, &analysis->trials)
        add_details(page, &trial->result);
}

// The output of a run after the first was not shown, and may hold the cause.
static void add_hidden_output(Page page, const Trial *trial) {
    const Text *log = &trial->failure.log;
    char *note = string_format("that was its run for '%s', after an earlier run had finished%s",
                               trial->purpose, log->length ? "; its last messages were:" : "");
    add_message(page, LEVEL_NOTE, (Place){0}, note);
    free(note);
    for (const char *line = text_string(log); *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        add_spaces(page, MARGIN);
        text_add_escaped(page.text, line, length);
        text_add_char(page.text, '\n');
        line += length;
    }
}

void report_format_failure(Text *text, const Failure *failure, const Trial *trial, bool color) {
    Page page = {text, .color = color};
    add_message(page, LEVEL_ERROR, failure->place, failure->message);
    bool in_later_run = trial && trial->ran && trial->analysis->runs > 1;
    if (in_later_run && failure->kind != FAILURE_TOOL && failure->kind != FAILURE_CANCELLED)
        add_hidden_output(page, trial);
    if (failure->hint)
        add_message(page, LEVEL_NOTE, (Place){0}, failure->hint);
}
