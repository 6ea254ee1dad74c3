// `heddle lab sql`.
#include "base/file.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "cli/command.h"
#include "cli/lab/lab.h"
#include "tools/json.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

static void add_to_median(sqlite3_context *context, int count, sqlite3_value **values) {
    Times *times = sqlite3_aggregate_context(context, sizeof *times);
    if (times && count && sqlite3_value_type(*values) != SQLITE_NULL)
        LIST_ADD(times, sqlite3_value_double(*values));
}

static void end_median(sqlite3_context *context) {
    Times *times = sqlite3_aggregate_context(context, 0);
    if (!times || !times->count)
        return;
    times_sort(times);
    sqlite3_result_double(context, times_median(times).value);
    LIST_FREE(times);
}

static bool refuse(Lab *lab) {
    int code = sqlite3_errcode(lab->store.handle);
    if (code != SQLITE_ERROR && code != SQLITE_CONSTRAINT)
        return store_fail(&lab->store);
    if (strstr(sqlite3_errmsg(lab->store.handle), "no such"))
        failure_hint(
            &lab->failure,
            "'heddle lab sql .schema' lists the tables, and 'results' joins the main ones");
    return failure_set(&lab->failure, FAILURE_USAGE, "SQL: %s", sqlite3_errmsg(lab->store.handle));
}

// To SQLite, any text is above any number. Only a number that it would write the same way is
// bound as one, so that a name such as 007 still matches.
static void bind_value(sqlite3_stmt *statement, int index, const char *text) {
    char whole[32], real[32];
    sqlite3_snprintf(sizeof whole, whole, "%lld", strtoll(text, NULL, 10));
    sqlite3_snprintf(sizeof real, real, "%!.15g", strtod(text, NULL));
    if (strcmp(text, whole) == 0)
        sqlite3_bind_int64(statement, index, strtoll(text, NULL, 10));
    else if (strcmp(text, real) == 0 && isdigit((unsigned char)text[*text == '-']))
        sqlite3_bind_double(statement, index, strtod(text, NULL));
    else
        sqlite3_bind_text(statement, index, text, -1, SQLITE_STATIC);
}

static bool bind_values(Lab *lab, sqlite3_stmt *statement) {
    size_t wanted = (size_t)sqlite3_bind_parameter_count(statement),
           given = lab->words.count - !!lab->words.count;
    if (wanted != given && (wanted || given))
        return failure_set(
            &lab->failure, FAILURE_USAGE,
            "the statement takes %zu value%s, and %zu follow%s it; put the SQL in quotes", wanted,
            plural(wanted), given, given == 1 ? "s" : "");
    for (size_t i = 1; i <= wanted; i++)
        bind_value(statement, (int)i, lab->words.items[i]);
    return true;
}

// JSON gathers the rows of all statements, and the other forms have a table for each.
static bool run_statement(Lab *lab, sqlite3_stmt *statement, json_t *rows, Text *text) {
    if (!lab->may_write && !sqlite3_stmt_readonly(statement))
        return failure_set(&lab->failure, FAILURE_USAGE,
                           "this statement changes the database, which needs --write");
    if (!bind_values(lab, statement))
        return false;
    Grid grid = {0};
    int width = sqlite3_column_count(statement), code;
    for (int i = 0; i < width; i++)
        grid_add(&grid, false, TONE_PLAIN, "%s", sqlite3_column_name(statement, i));
    grid_end_row(&grid);
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
        json_t *row = json_object();
        for (int i = 0; i < width; i++) {
            json_t *value = store_value(statement, i);
            if (lab->form != FORM_JSON)
                grid_add_value(&grid, value);
            json_object_set_new(row, sqlite3_column_name(statement, i), value);
        }
        if (lab->form == FORM_JSON)
            json_array_append(rows, row);
        json_decref(row);
    }
    text_add(text, text->length && width ? "\n" : "");
    grid_print(&grid, lab->form, text);
    return code == SQLITE_DONE || refuse(lab);
}

static void run_statements(Lab *lab, const char *sql) {
    sqlite3 *handle = lab->store.handle;
    json_t *rows = json_array();
    Text text = {0};
    sqlite3_create_function(handle, "median", 1, SQLITE_UTF8, NULL, NULL, add_to_median,
                            end_median);
    while (*sql && !lab->failure.kind) {
        sqlite3_stmt *statement = NULL;
        if (sqlite3_prepare_v2(handle, sql, -1, &statement, &sql) != SQLITE_OK)
            refuse(lab);
        else if (statement)
            run_statement(lab, statement, rows, &text);
        sqlite3_finalize(statement);
    }
    if (!lab->failure.kind && lab->form == FORM_JSON)
        lab_print_rows(lab, "rows", NULL, json_incref(rows));
    else if (!lab->failure.kind)
        lab_print_text(&text);
    json_decref(rows);
    text_free(&text);
}

static void print_schema(Lab *lab) {
    json_t *rows = STORE_ROWS(
        &lab->store, "SELECT name, sql FROM sqlite_master WHERE type IN ('table', 'view')", "");
    JSON_EACH (row, lab->form == FORM_JSON ? NULL : rows)
        printf("%s;\n", json_get_text(row, "sql"));
    if (lab->form == FORM_JSON)
        lab_print_rows(lab, "rows", NULL, json_incref(rows));
    json_decref(rows);
}

Status lab_sql(Lab *lab) {
    Text input = {0};
    if (!lab->words.count && !isatty(STDIN_FILENO))
        file_read("/dev/stdin", &input);
    const char *sql = lab->words.count ? *lab->words.items : text_string(&input);
    sql += unicode_bom_length(sql);
    if (!*sql || strcmp(sql, ".schema") == 0 || strcmp(sql, ".tables") == 0)
        print_schema(lab);
    else
        run_statements(lab, sql);
    text_free(&input);
    return STATUS_CLEAN;
}
