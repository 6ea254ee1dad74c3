// A report as JSON. docs/lab.md lists its fields.
#include "tools/json.h"

#include "lab/report/report.h"

#include <math.h>

static json_t *number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *texts(const Arguments *list) {
    json_t *array = json_array();
    LIST_EACH (text, list)
        json_array_append_new(array, json_text(*text));
    return array;
}

static json_t *derived_of(const Report *report, const Line *line) {
    json_t *values = json_object();
    for (size_t i = 0; i < report->formulas.count; i++)
        json_object_set_new(values, report->formulas.items[i].name, number(line->derived[i]));
    return values;
}

static json_t *row_of(const Sheet *sheet, const Line *line, const Cell *cell,
                      const Measure *measure, json_t *derived) {
    static const char *const states[] = {"ok", "wrong", "failed"};
    Estimate ratio = measure->comparison.ratio;
    return json_pack(
        "{ss ss ss sI ss sI so so so sI so ss ss? sb sb sb ss? so so so ss? sO? sO? sO}",
        "interval", line->interval, "variant", cell->variant, "dataset", sheet->dataset, "workers",
        sheet->workers, "host", sheet->host, "sweep", cell->sweep, "seconds",
        number(measure->seconds.value), "low", number(measure->seconds.low), "high",
        number(measure->seconds.high), "runs", (json_int_t)measure->times.count, "entries",
        number(measure->entries ?: NAN), "state", states[cell->state], "message",
        cell->state ? cell->message : NULL, "short", measure->is_short, "unmatched",
        measure->is_unmatched, "best", measure->is_best, "reference",
        cell->reference ? cell->reference->variant : NULL, "ratio", number(ratio.value),
        "ratio_low", number(ratio.low), "ratio_high", number(ratio.high), "verdict",
        isnan(ratio.value) ? NULL : verdict_name(measure->comparison.verdict), "file",
        json_object_get(measure->place, "file"), "line", json_object_get(measure->place, "line"),
        "derived", derived);
}

json_t *report_to_json(Report *report) {
    json_t *rows = json_array(), *columns = json_array(), *templates = json_array();
    LIST_EACH (sheet, &report->sheets) {
        LIST_EACH (line, &sheet->lines) {
            json_t *derived = derived_of(report, line);
            for (size_t i = 0; i < sheet->cells.count; i++) {
                const Cell *cell = &sheet->cells.items[i];
                const Measure *measure = &line->measures[i];
                if (measure->times.count || measure->is_short ||
                    (cell->state && line == sheet->lines.items))
                    json_array_append_new(rows, row_of(sheet, line, cell, measure, derived));
            }
            json_decref(derived);
        }
    }
    LIST_EACH (formula, &report->formulas)
        json_array_append_new(columns, json_pack("{so so}", "name", json_text(formula->name),
                                                 "formula", json_text(formula->text)));
    LIST_EACH (template, &report->config->lab.templates)
        json_array_append_new(templates, json_text(template->name));
    return json_pack("{si so so so so so so}", "schema", 1, "variants", texts(&report->variants),
                     "columns", columns, "templates", templates, "rows", rows, "warnings",
                     texts(&report->warnings), "regressions", texts(&report->regressions));
}
