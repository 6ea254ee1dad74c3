// Chooses a report's cells, and reads their times.
#include "base/hash.h"
#include "base/path.h"
#include "lab/report/report.h"
#include "lab/task/timers.h"
#include "tools/json.h"

#include <string.h>

// What an older sweep ran counts only while heddle.yaml still asks for it.
static bool is_current(const Report *report, const json_t *cell) {
    const LabConfig *lab = &report->config->lab;
    bool has_workers = !lab->workers.count;
    LIST_EACH (count, &lab->workers)
        has_workers |= *count == json_get_number(cell, "workers");
    return json_get_number(cell, "is_fresh") || !report->config->path ||
           (has_workers && LAB_FIND(&lab->variants, json_get_text(cell, "variant")) &&
            LAB_FIND(&lab->datasets, json_get_text(cell, "dataset")));
}

static size_t rank_of(Report *report, const char *variant) {
    for (size_t i = 0; i < report->variants.count; i++)
        if (strcmp(report->variants.items[i], variant) == 0)
            return i;
    LIST_ADD(&report->variants, variant);
    return report->variants.count - 1;
}

static void add_cell(Report *report, Map *sheets, const json_t *row, bool is_past) {
    Sheet sheet = {json_get_text(row, "host"), json_get_text(row, "dataset"),
                   .workers = json_integer_value(json_object_get(row, "workers"))};
    uint64_t key = hash_number(hash_string(hash_string(HASH_START, sheet.host), sheet.dataset),
                               (uint64_t)sheet.workers);
    if (!map_get(sheets, key) && is_past)
        return;
    if (!map_get(sheets, key)) {
        LIST_ADD(&report->sheets, sheet);
        map_set(sheets, key, report->sheets.count);
    }
    Cell cell = {json_get_text(row, "variant"), (json_int_t)json_get_number(row, "id"),
                 (json_int_t)json_get_number(row, "sweep"), .is_past = is_past};
    cell.rank = 2 * rank_of(report, cell.variant) + !is_past;
    if (is_past)
        cell.variant = REPORT_FORMAT("%s#%lld", cell.variant, cell.sweep);
    LIST_ADD(&report->sheets.items[map_get(sheets, key) - 1].cells, cell);
}

static json_t *keep(Report *report, json_t *rows) {
    json_array_append_new(report->kept, rows);
    return rows;
}

static json_t *cells_of(Report *report, json_int_t sweep) {
    return keep(report,
                STORE_ROWS(report->store,
                           "SELECT cells.id, max(sweep) AS sweep, host, dataset, workers, variant, "
                           "origin IS NOT NULL "
                           "OR ?1 OR sweep = (SELECT max(sweep) FROM tasks WHERE sweep IN (SELECT "
                           "sweep FROM cells)) AS is_fresh "
                           "FROM cells JOIN sweeps ON sweep = sweeps.id WHERE ?1 IN (0, sweep) "
                           "GROUP BY host, dataset, workers, variant ORDER BY cells.id",
                           "I", sweep));
}

static void choose_cells(Report *report) {
    const Query *query = &report->query;
    json_t *rows = cells_of(report, query->sweep);
    Map sheets = {0};
    LIST_EACH (variant, &query->variants)
        rank_of(report, *variant);
    LIST_EACH (variant, &report->config->lab.variants)
        rank_of(report, variant->name);
    JSON_EACH (row, rows)
        if (query_admits(query, row) && (query->variants.count || is_current(report, row)) &&
            json_get_number(row, "sweep") != (double)query->against)
            add_cell(report, &sheets, row, false);
    JSON_EACH (row, query->against ? cells_of(report, query->against) : NULL)
        if (query_admits(query, row))
            add_cell(report, &sheets, row, true);
    map_free(&sheets);
}

static void load_state(Report *report, Cell *cell) {
    json_t *rows =
        keep(report, STORE_ROWS(report->store,
                                "SELECT state, message, setup, max(id) AS last, count(*) AS count, "
                                "avg(others) AS others "
                                "FROM runs WHERE cell = ? GROUP BY state, setup ORDER BY last",
                                "I", cell->id));
    double runs = 0;
    if (!json_array_size(rows)) {
        cell->state = CELL_FAILED;
        cell->message = "it did not build, or could not start";
    }
    cell->setups = keep(report, json_array());
    JSON_EACH (row, rows) {
        if (cell->state != CELL_WRONG) {
            cell->state = json_says(row, "state", "ok")      ? CELL_OK
                          : json_says(row, "state", "wrong") ? CELL_WRONG
                                                             : CELL_FAILED;
            cell->message = json_get_text(row, "message");
        }
        cell->has_failed |= json_says(row, "state", "failed");
        if (json_says(row, "state", "failed") || !json_get_number(row, "setup"))
            continue;
        runs += json_get_number(row, "count");
        cell->others +=
            (json_get_number(row, "others") - cell->others) * json_get_number(row, "count") / runs;
        json_t *setups =
            store_rows(report->store, "SELECT * FROM setups WHERE id = :setup", json_incref(row));
        json_array_extend(cell->setups, keep(report, setups));
    }
    JSON_EACH (setup, cell->setups) {
        store_expand(setup, "environment");
        store_expand(setup, "machine");
        store_expand(setup, "intent");
    }
}

static bool is_wanted(const Query *query, const char *interval) {
    LIST_EACH (pattern, &query->intervals)
        if (wildcards_match(*pattern, interval))
            return true;
    return !query->intervals.count || strcmp(interval, TOTAL_INTERVAL) == 0;
}

// NULL if the interval is not wanted. With `adds` false, also if it has no line yet.
static Line *line_for(Report *report, Sheet *sheet, Map *lines, const char *interval, bool adds) {
    uint64_t key = hash_string(HASH_START, interval);
    if (!map_get(lines, key)) {
        if (!adds || !is_wanted(&report->query, interval))
            return NULL;
        LIST_ADD(&sheet->lines, (Line){REPORT_FORMAT("%s", interval),
                                       .measures = arena_take(
                                           &report->arena, sheet->cells.count * sizeof(Measure))});
        map_set(lines, key, sheet->lines.count);
    }
    return &sheet->lines.items[map_get(lines, key) - 1];
}

json_t *cell_setup(const Cell *cell) {
    return json_array_get(cell->setups, json_array_size(cell->setups) - 1);
}

static void load_times(Report *report, Sheet *sheet, Map *lines, size_t column) {
    const Cell *cell = &sheet->cells.items[column];
    if (cell->state)
        line_for(report, sheet, lines, TOTAL_INTERVAL, true);
    const json_t *setup = cell_setup(cell);
    sqlite3_stmt *query =
        store_start(report->store, "SELECT interval, seconds, entries " FROM_LAST_BUILD,
                    json_pack("[I]", cell->id));
    while (store_step(report->store, query)) {
        Line *line =
            line_for(report, sheet, lines, (const char *)sqlite3_column_text(query, 0) ?: "", true);
        Measure *measure = line ? &line->measures[column] : NULL;
        if (measure && sqlite3_column_type(query, 1) == SQLITE_NULL) {
            measure->is_short = true;
        } else if (measure) {
            LIST_ADD(&measure->times, sqlite3_column_double(query, 1));
            measure->entries += sqlite3_column_double(query, 2);
        }
    }
    json_t *places =
        !setup ? NULL
               : keep(report, STORE_ROWS(report->store, "SELECT * FROM places WHERE setup = ?", "O",
                                         json_object_get(setup, "id")));
    JSON_EACH (place, places) {
        Line *line = line_for(report, sheet, lines, json_get_text(place, "interval"), false);
        store_expand(place, "remarks");
        if (line)
            line->measures[column].place = place;
    }
}

static int compare_cells(const void *one, const void *other) {
    return (int)((const Cell *)one)->rank - (int)((const Cell *)other)->rank;
}

// Hosts and datasets stay in the order in which they were first met.
static void sort_sheets(Report *report) {
    for (size_t i = 1; i < report->sheets.count; i++) {
        Sheet *sheets = report->sheets.items, moved = sheets[i];
        size_t to = i;
        for (size_t other = i; other-- > 0 && i - other < 4096;) {
            if (strcmp(sheets[other].dataset, moved.dataset) != 0 ||
                strcmp(sheets[other].host, moved.host) != 0)
                continue;
            to = other + (sheets[other].workers < moved.workers);
            if (to > other)
                break;
        }
        memmove(sheets + to + 1, sheets + to, (i - to) * sizeof *sheets);
        sheets[to] = moved;
    }
}

// Each name that was shown somewhere, in order.
static void list_variants(Report *report) {
    size_t count = 2 * report->variants.count;
    const char **shown = arena_take(&report->arena, count * sizeof *shown);
    LIST_EACH (sheet, &report->sheets)
        LIST_EACH (cell, &sheet->cells)
            shown[cell->rank] = cell->variant;
    report->variants.count = 0;
    for (size_t i = 0; i < count; i++)
        if (shown[i])
            LIST_ADD(&report->variants, shown[i]);
}

bool report_load(Report *report) {
    report->kept = json_array();
    STORE_DO(report->store, "BEGIN", "");
    choose_cells(report);
    sort_sheets(report);
    list_variants(report);
    LIST_EACH (sheet, &report->sheets) {
        Map lines = {0};
        LIST_SORT(&sheet->cells, compare_cells);
        for (size_t i = 0; i < sheet->cells.count; i++) {
            load_state(report, &sheet->cells.items[i]);
            load_times(report, sheet, &lines, i);
        }
        map_free(&lines);
    }
    return store_commit(report->store);
}
