// Compares the times that were loaded, sorts them, and holds them to a threshold.
#include "lab/report/report.h"

#include "base/memory.h"
#include "base/strings.h"
#include "lab/task/timers.h"
#include "tools/json.h"
#include "tools/words.h"

#include <math.h>
#include <string.h>

// Below these, the start of a process or a single interrupt is a large share of the time.
static const double shortest_total = 0.01, shortest_interval = 1e-4;
// Of the total, for an interval's regression to count.
static const double least_share = 0.05;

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
    LIST_EACH (earlier, &report->warnings)
        if (strcmp(*earlier, warning) == 0)
            return;
    LIST_ADD(&report->warnings, warning);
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

static void choose_references(Report *report, Sheet *sheet) {
    const char *name = report->query.reference ?: report->config->lab.reference.text ?: "";
    const Cell *shared = sheet->cells.items;
    LIST_EACH (cell, &sheet->cells)
        shared = strcmp(cell->variant, name) == 0 ? cell : shared;
    LIST_EACH (cell, &sheet->cells) {
        bool has_past =
            cell > sheet->cells.items && !cell->is_past && cell[-1].rank + 1 == cell->rank;
        cell->reference = report->query.against ? has_past ? cell - 1 : NULL
                          : cell == shared      ? NULL
                                                : shared;
    }
}

static void summarize(const Line *line, const Cell *cell, Measure *measure) {
    measure->comparison.ratio = measure->seconds = (Estimate){NAN, NAN, NAN};
    if (measure->is_short)
        measure->times.count = 0;
    if (!measure->times.count)
        return;
    times_sort(&measure->times);
    measure->seconds = times_median(&measure->times);
    measure->entries /= (double)measure->times.count;
    measure->is_short =
        json_array_size(cell->setups) &&
        measure->seconds.value <
            (strcmp(line->interval, TOTAL_INTERVAL) == 0 ? shortest_total : shortest_interval);
}

// Imported times, and an earlier sweep that was asked for, are taken on the user's word.
static bool are_apart(const Cell *one, const Cell *other) {
    return one->sweep != other->sweep && !one->is_past && !other->is_past &&
           json_array_size(one->setups) && json_array_size(other->setups);
}

static void find_best(const Sheet *sheet, Line *line) {
    Measure *best = NULL;
    size_t rivals = 0;
    for (size_t i = 0; i < sheet->cells.count; i++) {
        Measure *measure = &line->measures[i];
        if (sheet->cells.items[i].state == CELL_OK && measure->is_short && !measure->times.count)
            return;
        if (measure_counts(&sheet->cells.items[i], measure) &&
            (!best || measure->seconds.value < best->seconds.value))
            best = measure;
    }
    for (size_t i = 0; best && i < sheet->cells.count; i++) {
        const Measure *rival = &line->measures[i];
        if (rival == best || !measure_counts(&sheet->cells.items[i], rival))
            continue;
        if (are_apart(&sheet->cells.items[best - line->measures], &sheet->cells.items[i]) ||
            !times_are_shorter(&best->times, &rival->times))
            return;
        rivals++;
    }
    if (best && rivals)
        best->is_best = true;
}

static void compare_line(const Sheet *sheet, Line *line) {
    for (size_t i = 0; i < sheet->cells.count; i++)
        summarize(line, &sheet->cells.items[i], &line->measures[i]);
    LIST_EACH (cell, &sheet->cells) {
        if (!cell->reference)
            continue;
        Measure *own = &line->measures[cell - sheet->cells.items],
                *other = &line->measures[cell->reference - sheet->cells.items];
        own->is_unmatched =
            own->place && other->place &&
            json_get_number(own->place, "siblings") != json_get_number(other->place, "siblings");
        if (measure_counts(cell, own) && measure_counts(cell->reference, other))
            own->comparison = times_compare(&own->times, &other->times);
        if (!isnan(own->comparison.ratio.value) && are_apart(cell, cell->reference))
            own->comparison = (Comparison){{own->comparison.ratio.value, NAN, NAN}, VERDICT_APART};
    }
    find_best(sheet, line);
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

// With too few runs for a verdict, the medians decide, so that a gate cannot pass by default.
static bool find_regressions(Report *report, const Sheet *sheet, size_t column, double allowed) {
    const Cell *cell = &sheet->cells.items[column];
    const Line *total = sheet_find_line(sheet, TOTAL_INTERVAL);
    bool has_compared = false;
    if (cell->state != CELL_OK && !cell->is_past)
        LIST_ADD(&report->regressions,
                 REPORT_FORMAT("'%s' %s (%s)", cell->variant,
                               cell->state == CELL_WRONG ? "is wrong" : "failed",
                               sheet_title(report, sheet)));
    LIST_EACH (line, &sheet->lines) {
        const Measure *measure = &line->measures[column];
        Comparison comparison = measure->comparison;
        has_compared |= !isnan(comparison.ratio.value);
        if (comparison.ratio.value > 1 + allowed &&
            (comparison.verdict == VERDICT_SLOWER || comparison.verdict < VERDICT_UNCLEAR) &&
            !(total &&
              measure->seconds.value < least_share * total->measures[column].seconds.value))
            LIST_ADD(&report->regressions,
                     REPORT_FORMAT("%s takes %.0f%% longer in '%s' than in '%s' (%s)",
                                   line->interval, (comparison.ratio.value - 1) * 100,
                                   cell->variant, cell->reference->variant,
                                   sheet_title(report, sheet)));
    }
    return has_compared;
}

static bool read_threshold(Report *report, double *percent) {
    Setting threshold = report->query.threshold;
    char *end;
    *percent = strtod(threshold.text, &end);
    if (end > threshold.text && *percent >= 0 && (!*end || strcmp(end, "%") == 0))
        return true;
    report->failure->place = threshold.place;
    return failure_set(report->failure, FAILURE_USAGE, "a threshold is a percentage, such as 5%%");
}

static bool apply_threshold(Report *report) {
    double percent;
    bool has_compared = false;
    if (!report->query.threshold.text)
        return true;
    if (!read_threshold(report, &percent))
        return false;
    LIST_EACH (sheet, &report->sheets)
        for (size_t i = 0; i < sheet->cells.count; i++)
            has_compared |= find_regressions(report, sheet, i, percent / 100);
    if (has_compared || report->regressions.count)
        return true;
    // The report `default` applies to every look at the results, and not only to a gate.
    if (report->query.threshold.place.file && !report->query.template) {
        report_warn(report, "there is nothing to hold to the threshold");
        return true;
    }
    failure_hint(report->failure,
                 "add a variant such as 'before: { revision: main }', or give --against SWEEP");
    return failure_set(report->failure, FAILURE_USAGE, "there is nothing to hold to the threshold");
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
    LIST_EACH (sheet, &report->sheets) {
        choose_references(report, sheet);
        LIST_EACH (line, &sheet->lines)
            compare_line(sheet, line);
    }
    if (!report_derive(report))
        return false;
    drop_other_workers(report);
    report_examine(report);
    return sort_lines(report) && apply_threshold(report);
}

bool report_foresee(Report *report) {
    list_others(report);
    arguments_add_all(&report->variants, &report->others);
    return check_sweeps(report) && take_template(report) && report_derive(report) &&
           sort_lines(report) &&
           (!report->query.threshold.text || read_threshold(report, &(double){0}));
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
