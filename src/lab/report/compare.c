// Sums up the times that were loaded, and compares each with its reference's.
#include "lab/report/report.h"

#include "lab/task/timers.h"
#include "tools/json.h"

#include <math.h>
#include <string.h>

// Below these, the start of a process or a single interrupt is a large share of the time.
static const double shortest_total = 0.01, shortest_interval = 1e-4;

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

void report_compare(Report *report) {
    LIST_EACH (sheet, &report->sheets) {
        choose_references(report, sheet);
        LIST_EACH (line, &sheet->lines)
            compare_line(sheet, line);
    }
}
