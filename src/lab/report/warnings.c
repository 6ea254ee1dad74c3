// Finds the reasons to doubt a comparison: differences that nobody asked for, and a busy machine.
#include "base/strings.h"
#include "lab/report/report.h"
#include "lab/task/timers.h"
#include "tools/json.h"

#include <string.h>

static const double most_others = 0.5; // cores
// Beside a shorter run, the lab's own work looks like another program's.
static const double shortest_watched = 0.02;

static const struct {
    const char *field, *words;
    const char *intent; // that excuses a difference; or NULL
} facts[] = {
    {"compiler", "compiler", "compiler"},
    {"flags", "flags", "flags"},
    {"environment", "environment", "environment"},
    {"sources", "sources", "sources"},
    {"project", "sources", NULL},
    {"machine", "machine", NULL},
    {"pinning", "pinning", NULL},
    {"heddle", "version of Heddle", NULL},
};

static const char *show(Report *report, const json_t *value) {
    return json_is_string(value) ? json_string_value(value)
           : value && !json_is_null(value)
               ? arena_adopt(&report->arena, json_dumps(value, JSON_ENCODE_ANY))
               : "nothing";
}

// Of two objects, it names the first field that differs.
static const char *describe(Report *report, json_t *one, json_t *other) {
    json_t *sides[] = {one, other};
    for (size_t i = 0; i < 2; i++) {
        for (void *at = json_object_iter(sides[i]); at; at = json_object_iter_next(sides[i], at)) {
            const char *key = json_object_iter_key(at);
            if (!json_equal(json_object_get(one, key), json_object_get(other, key)))
                return REPORT_FORMAT(" (%s: %s, against %s)", key,
                                     show(report, json_object_get(one, key)),
                                     show(report, json_object_get(other, key)));
        }
    }
    return REPORT_FORMAT(" (%s, against %s)", show(report, one), show(report, other));
}

// Against an earlier sweep, new sources are the point.
static void compare_setups(Report *report, const char *who, json_t *one, json_t *other,
                           bool is_over_time) {
    for (size_t i = 0; one && other && i < COUNT_OF(facts); i++) {
        json_t *own = json_object_get(one, facts[i].field),
               *theirs = json_object_get(other, facts[i].field);
        bool is_source = strcmp(facts[i].words, "sources") == 0;
        bool was_asked =
            facts[i].intent &&
            !json_equal(json_object_get(json_object_get(one, "intent"), facts[i].intent),
                        json_object_get(json_object_get(other, "intent"), facts[i].intent));
        if (!json_equal(own, theirs) && !was_asked && !(is_source && is_over_time))
            report_warn(report, REPORT_FORMAT("%s differ in their %s%s, which was not asked for",
                                              who, facts[i].words,
                                              is_source ? "" : describe(report, own, theirs)));
    }
}

// A pinned run has no core to spare, and only its own cores were watched.
static bool was_crowded(const Sheet *sheet, const Cell *cell, double cores) {
    const Line *total = sheet_find_line(sheet, TOTAL_INTERVAL);
    if (!total || !(total->measures[cell - sheet->cells.items].seconds.value > shortest_watched))
        return false;
    const char *pinning = json_get_text(cell_setup(cell), "pinning");
    if ((double)sheet->workers < cores && (strstr(pinning, "close") || strstr(pinning, "spread")))
        return cell->others > most_others / 2;
    return cell->others > most_others &&
           (double)sheet->workers + cell->others > cores - most_others;
}

static void examine_load(Report *report, const Sheet *sheet, const Cell *cell) {
    const json_t *machine = json_object_get(cell_setup(cell), "machine");
    double cores = json_get_number(machine, "cores");
    if (machine && (double)sheet->workers > cores)
        report_warn(report, REPORT_FORMAT("%lld workers shared the %.0f cores of %s",
                                          sheet->workers, cores, sheet->host));
    if (was_crowded(sheet, cell, cores))
        report_warn(report, REPORT_FORMAT("other programs kept %s busy during sweep %lld",
                                          sheet->host, cell->sweep));
}

static void examine_cell(Report *report, const Sheet *sheet, const Cell *cell) {
    json_t *last = cell_setup(cell);
    examine_load(report, sheet, cell);
    if (cell->has_failed && cell->state == CELL_OK)
        report_warn(report, REPORT_FORMAT("'%s' failed in an earlier run of sweep %lld",
                                          cell->variant, cell->sweep));
    JSON_EACH (setup, cell->setups)
        if (setup != last)
            compare_setups(report, REPORT_FORMAT("the runs of '%s'", cell->variant), last, setup,
                           false);
    const Cell *reference = cell->reference;
    if (!reference)
        return;
    if (last)
        compare_setups(report, REPORT_FORMAT("'%s' and '%s'", cell->variant, reference->variant),
                       last, cell_setup(reference), reference->is_past);
    if (cell->sweep != reference->sweep && !reference->is_past)
        report_warn(report, REPORT_FORMAT("'%s' is from sweep %lld and '%s' from sweep %lld, so "
                                          "their runs were not interleaved",
                                          cell->variant, cell->sweep, reference->variant,
                                          reference->sweep));
}

static void examine_tasks(Report *report, json_int_t sweep) {
    json_t *tasks = STORE_ROWS(report->store, "SELECT * FROM tasks WHERE sweep = ?", "I", sweep);
    size_t unfinished = 0, failed = 0;
    JSON_EACH (task, tasks) {
        store_expand(task, "warnings");
        JSON_EACH (warning, json_object_get(task, "warnings"))
            report_warn(report, REPORT_FORMAT("%s", json_string_value(warning)));
        failed += json_says(task, "state", "failed");
        unfinished += !json_says(task, "state", "done") && !json_says(task, "state", "failed");
    }
    if (failed)
        report_warn(report, REPORT_FORMAT("%zu task%s of sweep %lld failed; 'heddle lab status' "
                                          "says why, and 'heddle lab retry' tries again",
                                          failed, plural(failed), sweep));
    if (unfinished)
        report_warn(report, REPORT_FORMAT("sweep %lld has finished %zu of its %zu task%s", sweep,
                                          json_array_size(tasks) - unfinished,
                                          json_array_size(tasks), plural(json_array_size(tasks))));
    json_decref(tasks);
}

void report_examine(Report *report) {
    Map seen = {0};
    LIST_EACH (sheet, &report->sheets) {
        LIST_EACH (cell, &sheet->cells) {
            examine_cell(report, sheet, cell);
            if (!map_get(&seen, (uint64_t)cell->sweep) && !cell->is_past)
                examine_tasks(report, cell->sweep);
            map_set(&seen, (uint64_t)cell->sweep, 1);
        }
    }
    map_free(&seen);
}
