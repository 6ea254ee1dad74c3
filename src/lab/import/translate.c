// Turns a table's rows into timings.
#include "lab/import/columns.h"
#include "lab/import/durations.h"

#include <string.h>

enum {
    LONGEST_NAME = 1000
};

static const char *value_at(const Ledger *ledger, size_t row, size_t column) {
    return ledger->values.items[row * ledger->headings.count + column];
}

static bool take_told_mark(Ledger *ledger, char *mark) {
    Setting told = ledger->import->rule->decimal;
    *mark = strcmp(told.text, "comma") == 0 || strcmp(told.text, ",") == 0 ? ',' : '.';
    if (*mark == ',' || strcmp(told.text, "point") == 0 || strcmp(told.text, ".") == 0)
        return true;
    ledger->import->failure->place = told.place;
    return failure_set(ledger->import->failure, FAILURE_USAGE,
                       "the decimal mark is 'point' or 'comma'");
}

// One number that can be read in one way only settles it for all. Failing that, a point is taken
// for a decimal mark, and so is a comma in a file that has semicolons in its stead.
static bool find_decimal_mark(Ledger *ledger, const Layout *layout, char *mark) {
    const char *witness = NULL, *doubtful = NULL;
    unsigned doubtful_line = 0;
    bool has_points = false;
    for (size_t row = 0; row < ledger->lines.count; row++) {
        LIST_EACH (time, &layout->times) {
            const char *text = value_at(ledger, row, time->column);
            char own = (char)(strchr("0123456789.,", *text) ? duration_decimal_mark(text) : 0);
            if (own && witness && own != *mark)
                return ledger_refuse(ledger, ledger->lines.items[row],
                                     "'%s' has another decimal mark than '%s' above", text,
                                     witness);
            if (own && !witness) {
                witness = text;
                *mark = own;
            }
            has_points |= strchr(text, '.') != NULL;
            if (!doubtful && strchr(text, ',')) {
                doubtful = text;
                doubtful_line = ledger->lines.items[row];
            }
        }
    }
    if (witness || !doubtful || (ledger->separator == ';' && !has_points)) {
        *mark = (char)(witness ? *mark : doubtful ? ',' : '.');
        return true;
    }
    failure_hint(ledger->import->failure, "give --decimal comma, or --decimal point");
    return ledger_refuse(ledger, doubtful_line,
                         "the comma in '%s' could mark decimals or thousands", doubtful);
}

static bool read_names(Ledger *ledger, const Layout *layout, size_t row, Timing *timing) {
    unsigned line = ledger->lines.items[row];
    for (Field field = FIELD_VARIANT; field < FIELD_COUNT; field++) {
        size_t column = layout->columns[field];
        const char *text = column ? value_at(ledger, row, column - 1) : layout->constants[field];
        if (column && !*text)
            return ledger_refuse(ledger, line, "this row has nothing under '%s'",
                                 ledger->headings.items[column - 1]);
        if (strlen(text) > LONGEST_NAME)
            return ledger_refuse(ledger, line, "a name has more than 1,000 bytes");
        timing->texts[field] = text;
    }
    const char *workers = timing->texts[FIELD_WORKERS], *state = timing->texts[FIELD_STATE];
    char *end;
    timing->workers = strtol(workers, &end, 10);
    if ((*end && strcmp(end, ".0") != 0) || timing->workers < 1 || timing->workers > 1000000)
        return ledger_refuse(ledger, line, "'%s' is not a number of workers", workers);
    if (strcmp(state, "ok") == 0 || strcmp(state, "wrong") == 0 || strcmp(state, "failed") == 0)
        return true;
    failure_hint(ledger->import->failure, "--set state=ok leaves that column out");
    return ledger_refuse(ledger, line, "a state is ok, wrong or failed, not '%s'", state);
}

static bool is_missing(const char *text) {
    return !*text || strcmp(text, "-") == 0 || strcasecmp(text, "NA") == 0 ||
           strcasecmp(text, "N/A") == 0 || strcasecmp(text, "NaN") == 0;
}

static bool read_time(Ledger *ledger, const TimeColumn *time, size_t row, char mark,
                      double *seconds) {
    const char *text = value_at(ledger, row, time->column);
    double unit;
    if (!duration_parse(text, mark, seconds, &unit))
        return ledger_refuse(ledger, ledger->lines.items[row], "'%s' is not a time", text);
    *seconds *= unit ?: time->unit;
    if (unit || time->unit)
        return *seconds < 1e9 ||
               ledger_refuse(ledger, ledger->lines.items[row], "'%s' is more than 30 years", text);
    failure_hint(ledger->import->failure, "give it, as in --unit s or --unit ms");
    return ledger_refuse(ledger, ledger->lines.items[row],
                         "'%s' has no unit, and nor has the heading '%s'", text, time->name);
}

static bool read_rows(Ledger *ledger, const Layout *layout, char mark, Timings *timings) {
    size_t missing = 0, before = timings->count;
    for (size_t row = 0; row < ledger->lines.count; row++) {
        LIST_EACH (time, &layout->times) {
            Timing timing = {0};
            if (is_missing(value_at(ledger, row, time->column))) {
                missing++;
                continue;
            }
            if (!read_names(ledger, layout, row, &timing) ||
                !read_time(ledger, time, row, mark, &timing.seconds))
                return false;
            timing.texts[layout->named_by_times] = time->name;
            LIST_ADD(timings, timing);
        }
    }
    if (missing)
        LIST_ADD(&ledger->import->notes, LEDGER_FORMAT("%s: %zu time%s missing", ledger->path,
                                                       missing, missing == 1 ? " is" : "s are"));
    return timings->count > before || ledger_refuse(ledger, 0, "this file has no times");
}

bool ledger_translate(Ledger *ledger, Timings *timings) {
    Layout layout = {0};
    char mark = '.';
    bool fine = layout_find(ledger, &layout) &&
                (ledger->import->rule->decimal.text ? take_told_mark(ledger, &mark)
                                                    : find_decimal_mark(ledger, &layout, &mark)) &&
                read_rows(ledger, &layout, mark, timings);
    LIST_FREE(&layout.times);
    return fine;
}
