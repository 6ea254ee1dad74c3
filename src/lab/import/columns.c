#include "lab/import/columns.h"

#include "base/path.h"
#include "lab/import/durations.h"
#include "tools/json.h"

#include <string.h>

// The first of each is its own name.
static const char *const headings[FIELD_COUNT] = {
    [FIELD_SECONDS] = "seconds,time,elapsed,duration,runtime,wall,wall time,real,mean,median",
    [FIELD_VARIANT] = "variant,name,command,program,version,implementation",
    [FIELD_DATASET] = "dataset,input,size,n",
    [FIELD_WORKERS] = "workers,threads,nthreads,num threads,cores,processors",
    [FIELD_HOST] = "host,hostname,machine",
    [FIELD_INTERVAL] = "interval,loop,region,phase,function",
    [FIELD_RUN] = "run,trial,repeat,repetition",
    [FIELD_STATE] = "state",
};

Field field_named(const char *name, size_t length) {
    Field field = 0;
    while (field < FIELD_COUNT && (strcspn(headings[field], ",") != length ||
                                   strncasecmp(headings[field], name, length) != 0))
        field++;
    return field;
}

static const char *field_name(Ledger *ledger, Field field) {
    return LEDGER_FORMAT("%.*s", (int)strcspn(headings[field], ","), headings[field]);
}

// As in `time (ms)`, `time_ms` and `ms`.
static TimeColumn split_heading(Ledger *ledger, size_t column) {
    const char *heading = ledger->headings.items[column];
    size_t end = strlen(heading), start;
    end -= end && strchr(")]", heading[end - 1]);
    for (start = end; start && !strchr(" _([/,", heading[start - 1]);)
        start--;
    double unit = unit_named(heading + start, end - start);
    while (start && strchr(" _([/,", heading[start - 1]))
        start--;
    return (TimeColumn){column,
                        unit && start ? LEDGER_FORMAT("%.*s", (int)start, heading) : heading, unit};
}

// 2 for the field's own name, 1 for another usual one, and otherwise 0.
static int rate_heading(Ledger *ledger, size_t column, Field field) {
    TimeColumn time = split_heading(ledger, column);
    char *name =
        LEDGER_FORMAT(",%s,", field == FIELD_SECONDS ? time.name : ledger->headings.items[column]);
    for (char *at = name; (at = strchr(at, '_'));)
        *at = ' ';
    if (field_named(name + 1, strlen(name) - 2) == field)
        return 2;
    return !ledger->is_exact &&
           (strcasestr(LEDGER_FORMAT("%s,", headings[field]), name) ||
            (field == FIELD_SECONDS && unit_named(name + 1, strlen(name) - 2)));
}

static bool is_used(const Layout *layout, size_t column) {
    LIST_EACH (time, &layout->times)
        if (time->column == column)
            return true;
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (layout->columns[field] == column + 1)
            return true;
    return false;
}

static bool refuse_rule(Ledger *ledger, Setting setting, const char *message) {
    ledger->import->failure->place = setting.place;
    return failure_set(ledger->import->failure, FAILURE_USAGE, "%s", message);
}

// A time that the user calls `seconds`, and gives no unit, is in those.
static bool assign(Ledger *ledger, Layout *layout, Field field, size_t column, bool is_told) {
    if (field != FIELD_SECONDS) {
        layout->columns[field] = column + 1;
        return true;
    }
    Setting given = ledger->import->rule->unit;
    TimeColumn time = split_heading(ledger, column);
    double unit = given.text ? unit_named(given.text, strlen(given.text)) : 0;
    if (given.text && !unit)
        return refuse_rule(ledger, given, "a unit is s, ms, us, ns, min or h");
    if (unit && time.unit && unit != time.unit && !ledger->import->rule->pattern.text)
        return ledger_refuse(ledger, 0, "the heading '%s' has another unit than '%s'",
                             ledger->headings.items[column], given.text);
    time.unit = unit ?: time.unit ?: is_told;
    LIST_ADD(&layout->times, time);
    return true;
}

static bool read_setting(Ledger *ledger, Setting setting, Field *field, const char **value) {
    size_t length = strcspn(setting.text, "=");
    *field = field_named(setting.text, length);
    *value = setting.text + length + !!setting.text[length];
    return (*field < FIELD_COUNT && **value) ||
           refuse_rule(ledger, setting,
                       LEDGER_FORMAT("'%s' is not FIELD=TEXT; the fields are seconds, variant, "
                                     "dataset, workers, host, interval, run and state",
                                     setting.text));
}

static bool take_told_column(Ledger *ledger, Layout *layout, Setting setting) {
    Field field;
    const char *heading;
    size_t found = 0, count = 0;
    if (!read_setting(ledger, setting, &field, &heading))
        return false;
    for (size_t i = 0; i < ledger->headings.count; i++)
        if (strcasecmp(ledger->headings.items[i], heading) == 0 && !count++)
            found = i;
    if (count > 1)
        return ledger_refuse(ledger, 0, "%zu columns have the heading '%s'", count, heading);
    return count ? assign(ledger, layout, field, found, true)
                 : ledger_refuse(ledger, 0, "%s",
                                 arena_adopt(&ledger->import->arena,
                                             LAB_UNKNOWN(&ledger->headings, "column", heading)));
}

static bool take_constant(Ledger *ledger, Layout *layout, Setting setting) {
    Field field;
    const char *value;
    if (!read_setting(ledger, setting, &field, &value))
        return false;
    layout->constants[field] = value;
    layout->columns[field] = 0;
    return field != FIELD_SECONDS ||
           refuse_rule(ledger, setting, "the times must come from the file");
}

static bool guess_column(Ledger *ledger, Layout *layout, Field field) {
    size_t found = 0, rival = 0;
    int best = 0;
    for (size_t i = 0; i < ledger->headings.count; i++) {
        int rating = is_used(layout, i) ? 0 : rate_heading(ledger, i, field);
        rival = rating > best ? 0 : rating && rating == best ? i : rival;
        found = rating > best ? i : found;
        best = rating > best ? rating : best;
    }
    if (!rival)
        return !best || assign(ledger, layout, field, found, false);
    const char *name = field_name(ledger, field), *first = ledger->headings.items[found];
    failure_hint(ledger->import->failure, "say which, as in --column %s",
                 arguments_quote_word(LEDGER_FORMAT("%s=%s", name, first), &ledger->import->arena));
    return ledger_refuse(ledger, 0, "either of the columns '%s' and '%s' could hold the %s", first,
                         ledger->headings.items[rival], name);
}

static void note_unused(Ledger *ledger, const Layout *layout) {
    Text names = {0};
    for (size_t i = 0; i < ledger->headings.count && !ledger->is_exact; i++)
        if (!is_used(layout, i) && *ledger->headings.items[i])
            text_print(&names, "%s'%s'", names.length ? ", " : "", ledger->headings.items[i]);
    if (names.length)
        LIST_ADD(&ledger->import->notes,
                 LEDGER_FORMAT("%s: these columns were not read: %s", ledger->path, names.bytes));
    text_free(&names);
}

static void add_usual_constants(Ledger *ledger, Layout *layout) {
    const char *file = strcmp(ledger->path, "-") == 0 ? "imported" : basename(ledger->path);
    const char *usual[FIELD_COUNT] = {
        [FIELD_VARIANT] =
            LEDGER_FORMAT("%.*s", (int)(strlen(file) - strlen(path_extension(file))), file),
        [FIELD_DATASET] = "default",
        [FIELD_WORKERS] = "1",
        [FIELD_HOST] = "imported",
        [FIELD_INTERVAL] = "total",
        [FIELD_RUN] = "1",
        [FIELD_STATE] = "ok",
    };
    for (Field field = FIELD_VARIANT; field < FIELD_COUNT; field++) {
        json_t *text = json_text(layout->constants[field] ?: usual[field]);
        layout->constants[field] = LEDGER_FORMAT("%s", json_string_value(text));
        json_decref(text);
    }
}

static bool has_field(const Layout *layout, Field field) {
    return field == FIELD_SECONDS ? layout->times.count
                                  : layout->columns[field] || layout->constants[field];
}

bool layout_find(Ledger *ledger, Layout *layout) {
    bool fine = true;
    LIST_EACH (column, &ledger->import->rule->columns)
        fine = fine && take_told_column(ledger, layout, *column);
    LIST_EACH (value, &ledger->import->rule->values)
        fine = fine && take_constant(ledger, layout, *value);
    for (Field field = 0; fine && field < FIELD_COUNT; field++)
        fine = has_field(layout, field) || guess_column(ledger, layout, field);
    if (!fine)
        return false;
    if (!layout->times.count) {
        failure_hint(ledger->import->failure,
                     "name it with --column seconds=HEADING; for a log, give --pattern");
        return ledger_refuse(ledger, 0,
                             "no heading in the first row says which column holds the times");
    }
    if (layout->times.count > 1)
        layout->named_by_times = has_field(layout, FIELD_VARIANT) ? FIELD_INTERVAL : FIELD_VARIANT;
    if (layout->named_by_times && has_field(layout, layout->named_by_times))
        return ledger_refuse(ledger, 0,
                             "several columns of times must stand for the variants or the "
                             "intervals, and both are given");
    note_unused(ledger, layout);
    add_usual_constants(ledger, layout);
    return true;
}
