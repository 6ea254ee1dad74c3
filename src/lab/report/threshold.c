// Holds a report to its threshold, and lists the regressions.
#include "lab/report/report.h"

#include "lab/task/timers.h"

#include <math.h>
#include <string.h>

// Of the total, for an interval's regression to count.
static const double least_share = 0.05;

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

bool report_apply_threshold(Report *report) {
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

bool report_check_threshold(Report *report) {
    return !report->query.threshold.text || read_threshold(report, &(double){0});
}
