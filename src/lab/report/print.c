// A report for people, and as CSV.
#include "base/strings.h"
#include "lab/report/report.h"
#include "lab/task/timers.h"
#include "tools/json.h"
#include "tools/words.h"

#include <math.h>
#include <string.h>

typedef struct {
    Report *report;
    Form form;
    Text *text;
    bool has_unclear, has_short, has_unmatched; // these marks need explaining
} Page;

static void add_sentence(Page *page, const char *lead, const char *sentence) {
    text_print(page->text, "%s%s", page->form == FORM_MARKDOWN ? "- " : "", lead);
    form_add_text(page->form, sentence, page->text);
    text_add_char(page->text, '\n');
}

static void add_time(Page *page, Grid *grid, const Cell *cell, const Measure *measure) {
    Estimate seconds = measure->seconds;
    page->has_short |= measure->is_short;
    if (!measure->times.count) {
        grid_add(grid, true, TONE_FAINT, "%s", measure->is_short ? "too short" : "-");
        return grid_add(grid, true, TONE_FAINT, "%s", "");
    }
    grid_add(grid, true,
             measure->is_best ? TONE_STRONG
             : cell->state    ? TONE_FAINT
                              : TONE_PLAIN,
             "%s%s", measure->is_short ? "!" : "",
             report_word_seconds(&grid->arena, seconds.value));
    double spread = (seconds.high - seconds.low) / 2 / seconds.value * 100;
    grid_add(grid, true, TONE_FAINT, "%s",
             measure->times.count < 2 || !isfinite(spread) ? ""
             : spread > 99                                 ? "±>99%"
                           : arena_format(&grid->arena, "±%.0f%%", ceil(spread)));
}

static void add_verdict(Page *page, Grid *grid, const Cell *cell, const Measure *measure,
                        bool is_first) {
    double ratio = measure->comparison.ratio.value;
    Verdict verdict = measure->comparison.verdict;
    page->has_unmatched |= measure->is_unmatched;
    page->has_unclear |= verdict == VERDICT_UNCLEAR;
    if (cell->state && (is_first || measure->times.count))
        grid_add(grid, false, TONE_BAD, "%s", cell->state == CELL_WRONG ? "wrong" : "failed");
    else if (verdict >= VERDICT_FASTER && isfinite(ratio) && ratio > 0)
        grid_add(grid, false,
                 measure->is_short           ? TONE_FAINT
                 : verdict == VERDICT_FASTER ? TONE_GOOD
                                             : TONE_BAD,
                 "%s× %s", word_gain(&grid->arena, fmax(ratio, 1 / ratio)), verdict_name(verdict));
    else
        grid_add(grid, false, TONE_FAINT, "%s",
                 measure->is_unmatched        ? "≠"
                 : verdict == VERDICT_UNCLEAR ? "~"
                 : verdict                    ? verdict_name(verdict)
                                              : "");
}

static bool has_verdicts(const Cell *cell) {
    return cell->reference || cell->state;
}

static void add_table(Page *page, const Sheet *sheet) {
    Grid grid = {0};
    grid_add(&grid, false, TONE_PLAIN, "interval");
    LIST_EACH (cell, &sheet->cells) {
        grid_add(&grid, false, TONE_PLAIN, "%s", cell->variant);
        for (int i = 0; i < 1 + has_verdicts(cell); i++)
            grid_add(&grid, false, TONE_PLAIN, "%s", "");
    }
    LIST_EACH (formula, &page->report->formulas)
        grid_add(&grid, false, TONE_PLAIN, "%s", formula->name);
    grid_end_row(&grid);
    LIST_EACH (line, &sheet->lines) {
        grid_add(&grid, false, TONE_PLAIN, "%s", line->interval);
        for (size_t i = 0; i < sheet->cells.count; i++) {
            const Cell *cell = &sheet->cells.items[i];
            add_time(page, &grid, cell, &line->measures[i]);
            if (has_verdicts(cell))
                add_verdict(page, &grid, cell, &line->measures[i], line == sheet->lines.items);
        }
        for (size_t i = 0; i < page->report->formulas.count; i++) {
            double value = line->derived[i];
            grid_add(&grid, true, TONE_PLAIN,
                     isnan(value)         ? "-"
                     : fabs(value) >= 100 ? "%.0f"
                                          : "%#.3g",
                     value);
        }
    }
    grid_print(&grid, page->form, page->text);
}

static const char *describe(Report *report, const Cell *cell, const Measure *measure) {
    Arena *arena = &report->arena;
    if (cell->state)
        return REPORT_FORMAT("%s %s: %s", cell->variant,
                             cell->state == CELL_WRONG ? "is wrong" : "failed", cell->message);
    Estimate ratio = measure ? measure->comparison.ratio : (Estimate){NAN, NAN, NAN};
    if (!measure || !(ratio.value > 0) || !isfinite(ratio.value))
        return NULL;
    const char *other = cell->reference->variant;
    Verdict verdict = measure->comparison.verdict;
    if (verdict == VERDICT_TOO_FEW)
        return REPORT_FORMAT(
            "%s and %s: no clear difference, since a verdict needs %d runs of each.", cell->variant,
            other, FEWEST_RUNS);
    if (verdict == VERDICT_APART)
        return REPORT_FORMAT(
            "%s took %.2f times as long as %s, in another sweep; run both for a verdict.",
            cell->variant, ratio.value, other);
    if (verdict == VERDICT_UNCLEAR)
        return REPORT_FORMAT("%s and %s: no clear difference (%.2f to %.2f times the time).",
                             cell->variant, other, ratio.low, ratio.high);
    if (verdict == VERDICT_FASTER)
        ratio = (Estimate){1 / ratio.value, 1 / ratio.high, 1 / ratio.low};
    return REPORT_FORMAT("%s %s %s times as %s as %s (%s to %s)%s.", cell->variant,
                         verdict == VERDICT_FASTER ? "is" : "takes", word_gain(arena, ratio.value),
                         verdict == VERDICT_FASTER ? "fast" : "long", other,
                         word_gain(arena, ratio.low), word_gain(arena, ratio.high),
                         measure->is_best ? ", and is the fastest" : "");
}

static void add_sheet(Page *page, const Sheet *sheet) {
    Report *report = page->report;
    size_t most = 0;
    for (size_t i = 0; sheet->lines.count && i < sheet->cells.count; i++)
        most = sheet->lines.items->measures[i].times.count > most
                   ? sheet->lines.items->measures[i].times.count
                   : most;
    text_add(page->text, page->form == FORM_MARKDOWN ? "### "
                         : page->form == FORM_COLOR  ? "\033[1m"
                                                     : "");
    form_add_text(page->form, sheet_title(report, sheet), page->text);
    text_print(page->text, "%s, %zu run%s\n\n", page->form == FORM_COLOR ? "\033[0m" : "", most,
               plural(most));
    if (sheet->lines.count) {
        add_table(page, sheet);
        text_add_char(page->text, '\n');
    }
    const Line *total = sheet_find_line(sheet, TOTAL_INTERVAL);
    size_t before = page->text->length;
    for (size_t i = 0; i < sheet->cells.count; i++) {
        const char *sentence =
            describe(report, &sheet->cells.items[i], total ? &total->measures[i] : NULL);
        if (sentence)
            add_sentence(page, "", sentence);
    }
    if (page->text->length > before)
        text_add_char(page->text, '\n');
}

static void add_notes(Page *page) {
    if (page->report->sheets.count)
        add_sentence(page, "", "Times are medians, with 95% confidence; ratios have 99%.");
    if (page->has_unclear)
        add_sentence(page, "", "~ no clear difference");
    if (page->has_short)
        add_sentence(page, "",
                     "! and 'too short': too short to time honestly; try a larger dataset, or time "
                     "the caller");
    if (page->has_unmatched)
        add_sentence(
            page, "",
            "≠ its function has other loops than the reference's; compare the function instead");
    LIST_EACH (warning, &page->report->warnings)
        add_sentence(
            page, page->form == FORM_COLOR ? "\033[1;35mwarning:\033[0m " : "warning: ", *warning);
    LIST_EACH (regression, &page->report->regressions)
        add_sentence(page,
                     page->form == FORM_COLOR ? "\033[1;31mregression:\033[0m " : "regression: ",
                     *regression);
}

static void add_csv(Report *report, Text *text) {
    static const char *const fields[] = {"interval",  "variant",    "dataset", "workers",   "host",
                                         "sweep",     "seconds",    "low",     "high",      "runs",
                                         "entries",   "state",      "short",   "reference", "ratio",
                                         "ratio_low", "ratio_high", "verdict", NULL};
    Grid grid = {0};
    json_t *document = report_to_json(report);
    for (const char *const *field = fields; *field; field++)
        grid_add(&grid, false, TONE_PLAIN, "%s", *field);
    LIST_EACH (formula, &report->formulas)
        grid_add(&grid, false, TONE_PLAIN, "%s", formula->name);
    grid_end_row(&grid);
    JSON_EACH (row, json_object_get(document, "rows")) {
        for (const char *const *field = fields; *field; field++)
            grid_add_value(&grid, json_object_get(row, *field));
        LIST_EACH (formula, &report->formulas)
            grid_add_value(&grid, json_object_get(json_object_get(row, "derived"), formula->name));
    }
    grid_print(&grid, FORM_CSV, text);
    json_decref(document);
}

void report_print(Report *report, Form form, Text *text) {
    if (form == FORM_CSV)
        return add_csv(report, text);
    Page page = {report, form, .text = text};
    LIST_EACH (sheet, &report->sheets)
        add_sheet(&page, sheet);
    if (!report->sheets.count)
        text_add(text, "There are no results; 'heddle lab run' makes some.\n");
    add_notes(&page);
}
