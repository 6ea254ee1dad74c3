// The verbs that show results, and the one that takes them in from elsewhere.
#include "base/diagnostic_print.h"
#include "base/strings.h"
#include "cli/command.h"
#include "cli/lab/lab.h"
#include "lab/import/import.h"
#include "lab/task/timers.h"
#include "tools/json.h"
#include "tools/next_step.h"

#include <string.h>

static Report report_for(Lab *lab) {
    return (Report){&lab->config, &lab->store, &lab->failure, .query = query_copy(&lab->query)};
}

bool lab_check_report(Lab *lab) {
    Report report = report_for(lab);
    bool fine = report_foresee(&report);
    report_free(&report);
    return fine;
}

// The first that is clearly slower than its reference, and that can still be built; or NULL.
static const Cell *find_slower(const Lab *lab, const Sheet *sheet) {
    const Line *total = sheet_find_line(sheet, TOTAL_INTERVAL);
    if (!total || !LAB_FIND(&lab->config.lab.datasets, sheet->dataset))
        return NULL;
    LIST_EACH (cell, &sheet->cells)
        if (!cell->state && LAB_FIND(&lab->config.lab.variants, cell->variant) &&
            total->measures[cell - sheet->cells.items].comparison.verdict == VERDICT_SLOWER)
            return cell;
    return NULL;
}

// A trace is made on this machine, and has little to tell of one worker.
static void lead_to_trace(Lab *lab, const Report *report, Text *text) {
    LIST_EACH (sheet, &report->sheets) {
        bool is_traceable = sheet->workers > 1 && strcmp(sheet->host, LOCAL_HOST) == 0;
        const Cell *slower = is_traceable ? find_slower(lab, sheet) : NULL;
        if (!slower)
            continue;
        Arguments words = {0};
        ARGUMENTS_ADD(&words, "lab", "trace", slower->variant, "--workers",
                      arena_format(&lab->arena, "%lld", sheet->workers));
        if (lab->config.lab.datasets.count > 1)
            ARGUMENTS_ADD(&words, "--dataset", sheet->dataset);
        text_add_char(text, '\n');
        next_step_format(text, "see where the time went", &words, lab->form == FORM_COLOR);
        LIST_FREE(&words);
        return;
    }
}

Status lab_report(Lab *lab) {
    Report report = report_for(lab);
    Text text = {0};
    if (report_make(&report) && lab->form == FORM_JSON)
        command_print_json(report_to_json(&report));
    else if (!lab->failure.kind)
        report_print(&report, lab->form, &text);
    if (!lab->failure.kind && (lab->form == FORM_TEXT || lab->form == FORM_COLOR))
        lead_to_trace(lab, &report, &text);
    lab_print_text(&text);
    // A table of values has no room for them.
    Diagnostics notes = {0};
    LIST_EACH (warning, &report.warnings)
        diagnostics_add(&notes, LEVEL_WARNING, (Place){0}, "%s", *warning);
    LIST_EACH (regression, &report.regressions)
        diagnostics_add(&notes, LEVEL_ERROR, (Place){0}, "%s", *regression);
    if (lab->form == FORM_CSV)
        diagnostics_print(stderr, &notes);
    diagnostics_free(&notes);
    Status status = report.regressions.count ? STATUS_FOUND : STATUS_CLEAN;
    report_free(&report);
    return status;
}

Status lab_show(Lab *lab) {
    Report report = report_for(lab);
    Text text = {0};
    report.query.is_plain = true;
    json_t *detail = report_make(&report) ? report_detail(&report, *lab->words.items) : NULL;
    if (!lab->failure.kind && lab->form == FORM_JSON)
        command_print_json(json_incref(detail));
    else if (!lab->failure.kind)
        detail_print(detail, lab->form, &text);
    lab_print_text(&text);
    json_decref(detail);
    report_free(&report);
    return STATUS_CLEAN;
}

// For people, times are rounded and commits are short.
static void shorten(Lab *lab, json_t *row) {
    static const char *const times[][2] = {{"seconds", "median"}, {"low", "low"}, {"high", "high"}};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        json_object_set_new(
            row, times[i][1],
            json_string(report_word_seconds(&lab->arena, json_get_number(row, times[i][0]))));
    const char *commit = json_get_text(row, "commit");
    json_object_set_new(row, "commit",
                        json_sprintf("%.8s%s", commit, strchr(commit, '+') ? "+" : ""));
}

Status lab_history(Lab *lab) {
    Report report = report_for(lab);
    const char *interval = lab->words.count ? *lab->words.items : TOTAL_INTERVAL;
    json_t *history = report_history(&report, interval), *rows = json_object_get(history, "rows");
    bool is_exact = lab->form == FORM_JSON || lab->form == FORM_CSV;
    JSON_EACH (row, is_exact ? NULL : rows)
        shorten(lab, row);
    if (!lab->failure.kind && lab->form == FORM_JSON)
        command_print_json(json_incref(history));
    else if (!lab->failure.kind && !json_array_size(rows))
        failure_set(&lab->failure, FAILURE_USAGE, "no such run has timed '%s'", interval);
    else if (!lab->failure.kind)
        lab_print_rows(
            lab, "rows",
            is_exact ? "sweep started commit host dataset workers variant seconds low high runs"
                     : "sweep started commit host dataset workers variant median low high runs",
            json_incref(rows));
    json_decref(history);
    report_free(&report);
    return STATUS_CLEAN;
}

static void put_before(Settings *own, const Settings *saved) {
    Settings all = {0};
    LIST_EACH (setting, saved)
        LIST_ADD(&all, *setting);
    LIST_EACH (setting, own)
        LIST_ADD(&all, *setting);
    LIST_FREE(own);
    *own = all;
}

static bool take_saved_rule(Lab *lab) {
    const LabConfig *config = &lab->config.lab;
    const ImportRule *saved = LAB_FIND(&config->imports, lab->rule_name);
    if (!saved)
        return failure_set(
            &lab->failure, FAILURE_USAGE, "%s",
            arena_adopt(&lab->arena, LAB_UNKNOWN(&config->imports, "rule", lab->rule_name)));
    ImportRule *rule = &lab->rule;
    put_before(&rule->columns, &saved->columns);
    put_before(&rule->values, &saved->values);
    rule->pattern = rule->pattern.text ? rule->pattern : saved->pattern;
    rule->unit = rule->unit.text ? rule->unit : saved->unit;
    rule->decimal = rule->decimal.text ? rule->decimal : saved->decimal;
    return true;
}

static void tell_of_import(const Lab *lab, const Import *import) {
    Diagnostics notes = {0};
    LIST_EACH (note, &import->notes)
        diagnostics_add(&notes, LEVEL_NOTE, (Place){0}, "%s", *note);
    diagnostics_print(stderr, &notes);
    diagnostics_free(&notes);
    if (lab->form == FORM_JSON)
        command_print_json(json_pack("{si sI sI}", "schema", 1, "sweep", import->sweep, "runs",
                                     (json_int_t)import->runs));
    else if (import->is_repeated)
        printf("Sweep %lld has these timings already, so nothing was added.\n", import->sweep);
    else
        printf("Imported %zu run%s as sweep %lld.\n", import->runs, plural(import->runs),
               import->sweep);
}

Status lab_import(Lab *lab) {
    Import import = {&lab->store, &lab->failure, .rule = &lab->rule};
    if ((!lab->rule_name || take_saved_rule(lab)) && import_files(&import, &lab->words))
        tell_of_import(lab, &import);
    import_free(&import);
    return STATUS_CLEAN;
}
