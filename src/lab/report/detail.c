// One interval, closely: its raw runs, its source and what the compiler did; and its history.
#include "lab/report/report.h"
#include "lab/task/timers.h"
#include "tools/json.h"

#include <string.h>

enum {
    MOST_RUNS = 1000, // of a cell; the newest are given
    MOST_SHOWN_LINES = 12,
};

static json_t *describe_cell(Report *report, const Sheet *sheet, const Cell *cell,
                             const Measure *measure, const char *interval) {
    json_t *runs = STORE_ROWS(report->store,
                              "SELECT * FROM (SELECT id AS run, datetime(started, 'unixepoch', "
                              "'localtime') AS started, seconds, "
                              "entries, round(user + system, 3) AS processor_seconds, CAST(memory "
                              "AS INTEGER) AS memory_bytes, "
                              "round(max(others, 0), 2) AS other_cores, state, message "
                              "FROM runs JOIN timings ON run = id WHERE cell = ? AND interval = ? "
                              "ORDER BY id DESC LIMIT ?) ORDER BY run",
                              "Isi", cell->id, interval, MOST_RUNS);
    json_t *texts = STORE_ROWS(report->store, "SELECT text FROM texts WHERE digest = ?", "s",
                               json_get_text(measure->place, "digest"));
    json_t *setup = json_copy(cell_setup(cell));
    json_object_del(setup, "intent");
    json_t *detail = json_pack("{ss ss sI ss sI so so? sO? sO? sO? sO? sO?}", "variant",
                               cell->variant, "dataset", sheet->dataset, "workers", sheet->workers,
                               "host", sheet->host, "sweep", cell->sweep, "runs", runs, "setup",
                               setup, "file", json_object_get(measure->place, "file"), "line",
                               json_object_get(measure->place, "line"), "end_line",
                               json_object_get(measure->place, "end_line"), "remarks",
                               json_object_get(measure->place, "remarks"), "source",
                               json_object_get(json_array_get(texts, 0), "text"));
    json_decref(texts);
    return detail;
}

json_t *report_detail(Report *report, const char *interval) {
    json_t *cells = json_array();
    Arguments known = {0};
    LIST_EACH (sheet, &report->sheets) {
        const Line *found = sheet_find_line(sheet, interval);
        for (size_t i = 0; found && i < sheet->cells.count; i++)
            json_array_append_new(cells, describe_cell(report, sheet, &sheet->cells.items[i],
                                                       &found->measures[i], interval));
        LIST_EACH (line, &sheet->lines)
            if (sheet == report->sheets.items)
                LIST_ADD(&known, line->interval);
    }
    if (!json_array_size(cells))
        failure_set(
            report->failure, FAILURE_USAGE, "%s",
            arena_adopt(&report->arena, LAB_UNKNOWN(&known, "result for the interval", interval)));
    LIST_FREE(&known);
    return json_pack("{si so so}", "schema", 1, "interval", json_text(interval), "cells", cells);
}

static void add_fact(const char *name, const char *value, Text *text) {
    if (!*value)
        return;
    text_print(text, "%-12s ", name);
    form_add_text(FORM_TEXT, value, text);
    text_add_char(text, '\n');
}

static void add_pairs(const char *name, json_t *object, Text *text) {
    Text line = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const json_t *value = json_object_iter_value(at);
        if (json_is_string(value))
            text_print(&line, "%s%s=%s", line.length ? ", " : "", json_object_iter_key(at),
                       json_string_value(value));
        else if (json_is_number(value))
            text_print(&line, "%s%s=%.0f", line.length ? ", " : "", json_object_iter_key(at),
                       json_number_value(value));
    }
    add_fact(name, text_string(&line), text);
    text_free(&line);
}

static void add_source(const json_t *cell, Text *text) {
    const char *at = json_get_text(cell, "source");
    double first = json_get_number(cell, "line"), last = json_get_number(cell, "end_line");
    for (int line = 1; *at && line <= last && line < first + MOST_SHOWN_LINES; line++) {
        size_t length = strcspn(at, "\r\n");
        if (line >= first) {
            char *copy = strndup(at, length);
            text_print(text, "%5d | ", line);
            form_add_text(FORM_TEXT, copy, text);
            text_add_char(text, '\n');
            free(copy);
        }
        at += length + (at[length] == '\r');
        at += *at == '\n';
    }
    JSON_EACH (remark, json_object_get(cell, "remarks")) {
        form_add_text(FORM_TEXT, json_get_text(cell, "file"), text);
        text_print(text, ":%.0f: note: ", json_get_number(remark, "line"));
        form_add_text(FORM_TEXT, json_get_text(remark, "text"), text);
        text_add_char(text, '\n');
    }
    if (first && !json_array_size(json_object_get(cell, "remarks")))
        text_add(text, "The compiler said nothing of vectors here.\n");
}

void detail_print(json_t *detail, Form form, Text *text) {
    static const char *const fields[] = {"compiler", "flags", "build", "command", "pinning"};
    JSON_EACH (cell, json_object_get(detail, "cells")) {
        Text title = {0};
        json_t *setup = json_object_get(cell, "setup");
        text_print(&title, "%s in %s: %s on %s, %.0f workers, sweep %.0f",
                   json_get_text(detail, "interval"), json_get_text(cell, "variant"),
                   json_get_text(cell, "dataset"), json_get_text(cell, "host"),
                   json_get_number(cell, "workers"), json_get_number(cell, "sweep"));
        text_replace(&title, ", 1 workers", ", 1 worker");
        text_print(text, "%s%s", cell_index ? "\n" : "", form == FORM_COLOR ? "\033[1m" : "");
        form_add_text(form, title.bytes, text);
        text_add(text, form == FORM_COLOR ? "\033[0m\n" : "\n");
        text_free(&title);
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            add_fact(fields[i], json_get_text(setup, fields[i]), text);
        add_fact("commit", json_get_text(setup, "commit_id"), text);
        add_pairs("environment", json_object_get(setup, "environment"), text);
        add_pairs("machine", json_object_get(setup, "machine"), text);
        add_source(cell, text);
        Grid grid = {0};
        grid_add_objects(
            &grid, "run started seconds entries processor_seconds memory_bytes other_cores state",
            json_object_get(cell, "runs"));
        text_add_char(text, '\n');
        grid_print(&grid, form, text);
    }
}

json_t *report_history(Report *report, const char *interval) {
    json_t *rows = json_array(),
           *cells = STORE_ROWS(report->store,
                               "SELECT cells.id, sweep, datetime(started, 'unixepoch', "
                               "'localtime') AS started, commit_id AS 'commit', host, dataset, "
                               "workers, variant FROM cells JOIN sweeps ON sweep = sweeps.id WHERE "
                               "NOT EXISTS (SELECT 1 FROM runs WHERE cell = "
                               "cells.id AND state = 'wrong') ORDER BY sweep, cells.id",
                               "");
    JSON_EACH (cell, cells) {
        if (!query_admits(&report->query, cell) ||
            !query_admits_workers(&report->query,
                                  json_integer_value(json_object_get(cell, "workers"))))
            continue;
        Times times = {0};
        sqlite3_stmt *query =
            store_start(report->store,
                        "SELECT seconds " FROM_LAST_BUILD
                        " AND interval = ?2 AND state = 'ok' AND seconds IS NOT NULL",
                        json_pack("[Os]", json_object_get(cell, "id"), interval));
        while (store_step(report->store, query))
            LIST_ADD(&times, sqlite3_column_double(query, 0));
        times_sort(&times);
        if (times.count) {
            Estimate median = times_median(&times);
            json_object_del(cell, "id");
            json_object_update_new(cell, json_pack("{sf sf sf sI}", "seconds", median.value, "low",
                                                   median.low, "high", median.high, "runs",
                                                   (json_int_t)times.count));
            json_array_append(rows, cell);
        }
        LIST_FREE(&times);
    }
    json_decref(cells);
    return json_pack("{si so so}", "schema", 1, "interval", json_text(interval), "rows", rows);
}
