// Makes a report: checks its query, takes it through the steps, and sorts its lines.
#include "lab/report/report.h"

#include "base/memory.h"
#include "base/strings.h"
#include "lab/task/timers.h"
#include "tools/json.h"
#include "tools/words.h"

#include <math.h>
#include <string.h>

const char *report_word_seconds(Arena *arena, double seconds) {
    return word_duration(arena, (uint64_t)llround(fmin(seconds, 1e9) * 1e9));
}

bool measure_counts(const Cell *cell, const Measure *measure) {
    return cell->state == CELL_OK && measure->times.count && !measure->is_unmatched;
}

const Line *sheet_find_line(const Sheet *sheet, const char *interval) {
    LIST_EACH (line, &sheet->lines)
        if (strcmp(line->interval, interval) == 0)
            return line;
    return NULL;
}

const char *sheet_title(Report *report, const Sheet *sheet) {
    return REPORT_FORMAT("%s on %s, %lld worker%s", sheet->dataset, sheet->host, sheet->workers,
                         plural(sheet->workers));
}

void report_warn(Report *report, const char *warning) {
    arguments_add_once(&report->warnings, warning);
}

static bool refuse_name(Report *report, const char *kind, const char *name,
                        const Arguments *known) {
    return failure_set(report->failure, FAILURE_USAGE, "%s",
                       arena_adopt(&report->arena, LAB_UNKNOWN(known, kind, name)));
}

static bool take_template(Report *report) {
    Query *query = &report->query;
    const LabConfig *lab = &report->config->lab;
    const Template *template = LAB_FIND(&lab->templates, query->template ?: "default");
    if (!template || query->is_plain)
        return !query->template ||
               failure_set(report->failure, FAILURE_USAGE, "%s",
                           arena_adopt(&report->arena, LAB_UNKNOWN(&lab->templates, "saved report",
                                                                   query->template)));
    Settings columns = {0};
    LIST_EACH (column, &template->columns)
        LIST_ADD(&columns, *column);
    LIST_EACH (column, &query->columns)
        LIST_ADD(&columns, *column);
    LIST_FREE(&query->columns);
    query->columns = columns;
    bool has_variants = query->variants.count, has_intervals = query->intervals.count;
    LIST_EACH (name, &template->variants)
        if (!has_variants)
            LIST_ADD(&query->variants, name->text);
    LIST_EACH (pattern, &template->intervals)
        if (!has_intervals)
            LIST_ADD(&query->intervals, pattern->text);
    query->sort = query->sort ?: template->sort.text;
    query->threshold = query->threshold.text ? query->threshold : template->threshold;
    return true;
}

// Lines with no value go last, and `total` stays first.
static int compare_lines(const void *one, const void *other) {
    const Line *a = one, *b = other;
    int totals =
        (strcmp(b->interval, TOTAL_INTERVAL) == 0) - (strcmp(a->interval, TOTAL_INTERVAL) == 0);
    int missing = !!isnan(a->key) - !!isnan(b->key), keys = COMPARE(a->key, b->key);
    return totals ?: missing ?: keys ?: strverscmp(a->interval, b->interval);
}

// With no name, it is the longest time of any variant, longest first.
static double key_of(const Report *report, const Sheet *sheet, const Line *line, const char *name) {
    double key = NAN;
    for (size_t i = 0; i < sheet->cells.count; i++)
        if (!name || strcmp(name, sheet->cells.items[i].variant) == 0)
            key = fmax(key, line->measures[i].seconds.value);
    for (size_t i = 0; name && i < report->formulas.count; i++)
        if (strcmp(name, report->formulas.items[i].name) == 0)
            key = line->derived[i];
    return name ? key : -key;
}

static bool sort_lines(Report *report) {
    const char *name = report->query.sort;
    Arguments known = {0};
    LIST_ADD(&known, "interval");
    arguments_add_all(&known, &report->variants);
    LIST_EACH (formula, &report->formulas)
        LIST_ADD(&known, formula->name);
    bool descends = name && *name == '-' && !LAB_FIND(&known, name);
    name = descends ? name + 1 : name;
    bool fine = !name || !report->variants.count || LAB_FIND(&known, name) ||
                LAB_FIND(&report->others, name) || refuse_name(report, "column", name, &known);
    LIST_FREE(&known);
    LIST_EACH (sheet, &report->sheets) {
        LIST_EACH (line, &sheet->lines)
            line->key = NAN;
        LIST_SORT(&sheet->lines, compare_lines);
        LIST_EACH (line, &sheet->lines)
            line->key = (descends ? -1 : 1) * (name && strcmp(name, "interval") == 0
                                                   ? (double)(line - sheet->lines.items)
                                                   : key_of(report, sheet, line, name));
        LIST_SORT(&sheet->lines, compare_lines);
    }
    return fine;
}

// Only what the user typed is checked: a saved report may name a variant that has yet to be run.
static bool check_names(Report *report, const char *kind, const Arguments *given, const char *sql) {
    json_t *rows = given->count ? store_rows(report->store, sql, json_array()) : NULL;
    Arguments known = {0};
    JSON_EACH (row, rows)
        LIST_ADD(&known, json_get_text(row, "name"));
    LIST_EACH (name, given)
        if (!report->failure->kind && !LAB_FIND(&known, *name))
            refuse_name(report, REPORT_FORMAT("result for the %s", kind), *name, &known);
    LIST_FREE(&known);
    json_decref(rows);
    return !report->failure->kind;
}

static bool check_sweeps(Report *report) {
    const Query *query = &report->query;
    json_int_t sweeps[] = {query->sweep, query->against};
    for (size_t i = 0; i < COUNT_OF(sweeps); i++)
        if (sweeps[i] &&
            !STORE_DO(report->store, "SELECT 1 FROM sweeps WHERE id = ?", "I", sweeps[i]) &&
            !report->failure->kind)
            return failure_set(report->failure, FAILURE_USAGE,
                               "there is no sweep %lld; 'heddle lab status' lists them", sweeps[i]);
    return true;
}

static bool check_query(Report *report) {
    Query *query = &report->query;
    static const char variants[] = "SELECT DISTINCT variant AS name FROM cells";
    return check_sweeps(report) && check_names(report, "variant", &query->variants, variants) &&
           check_names(report, "variant", &(Arguments){&query->reference, !!query->reference, 1},
                       variants) &&
           check_names(report, "dataset", &query->datasets,
                       "SELECT DISTINCT dataset AS name FROM cells") &&
           check_names(report, "host", &query->hosts, "SELECT DISTINCT host AS name FROM cells");
}

static void list_others(Report *report) {
    json_t *rows = STORE_ROWS(report->store,
                              "SELECT variant AS name FROM cells UNION SELECT variant || '#' || "
                              "sweep FROM cells WHERE sweep = ?",
                              "I", report->query.against);
    LIST_EACH (variant, &report->config->lab.variants)
        LIST_ADD(&report->others, variant->name);
    JSON_EACH (row, rows)
        if (!LAB_FIND(&report->config->lab.variants, json_get_text(row, "name")))
            LIST_ADD(&report->others, REPORT_FORMAT("%s", json_get_text(row, "name")));
    json_decref(rows);
}

static void sheet_free(Sheet *sheet) {
    LIST_EACH (line, &sheet->lines)
        for (size_t i = 0; i < sheet->cells.count; i++)
            LIST_FREE(&line->measures[i].times);
    LIST_FREE(&sheet->lines);
    LIST_FREE(&sheet->cells);
}

// They were loaded for the sake of formulas such as `tuned@1`.
static void drop_other_workers(Report *report) {
    size_t kept = 0;
    LIST_EACH (sheet, &report->sheets)
        if (query_admits_workers(&report->query, sheet->workers))
            report->sheets.items[kept++] = *sheet;
        else
            sheet_free(sheet);
    report->sheets.count = kept;
}

bool report_make(Report *report) {
    list_others(report);
    if (!check_query(report) || !take_template(report) || !report_load(report))
        return false;
    report_compare(report);
    if (!report_derive(report))
        return false;
    drop_other_workers(report);
    report_examine(report);
    return sort_lines(report) && report_apply_threshold(report);
}

bool report_foresee(Report *report) {
    list_others(report);
    arguments_add_all(&report->variants, &report->others);
    return check_sweeps(report) && take_template(report) && report_derive(report) &&
           sort_lines(report) && report_check_threshold(report);
}

void report_free(Report *report) {
    LIST_EACH (sheet, &report->sheets)
        sheet_free(sheet);
    query_free(&report->query);
    LIST_FREE(&report->variants);
    LIST_FREE(&report->others);
    LIST_FREE(&report->warnings);
    LIST_FREE(&report->regressions);
    LIST_FREE(&report->sheets);
    LIST_FREE(&report->formulas);
    json_decref(report->kept);
    arena_free(&report->arena);
}
