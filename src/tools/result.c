// Builds and frees results.
#include "tools/result.h"

#include "base/text.h"

static const char *keep(Result *result, const char *string) {
    return string ? arena_string(&result->arena, string) : NULL;
}

Place result_copy_place(Result *result, Place place) {
    place.file = keep(result, place.file);
    return place;
}

Finding *result_add_finding(Result *result, Level level, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finding finding = {
        .level = level,
        .place = result_copy_place(result, place),
        .message = arena_vformat(&result->arena, format, arguments),
    };
    va_end(arguments);
    LIST_ADD(&result->findings, finding);
    return &result->findings.items[result->findings.count - 1];
}

Related *result_add_related(Result *result, Finding *finding, Place place, const char *format,
                            ...) {
    va_list arguments;
    va_start(arguments, format);
    Related related = {
        .place = result_copy_place(result, place),
        .message = arena_vformat(&result->arena, format, arguments),
    };
    va_end(arguments);
    LIST_ADD(&finding->related, related);
    return &finding->related.items[finding->related.count - 1];
}

void result_suppress_latest(Result *result, Excuse excuse) {
    Finding finding = result->findings.items[--result->findings.count];
    finding.excuse = excuse;
    LIST_ADD(&result->suppressed, finding);
}

void result_add_figure(Result *result, const char *name, const char *value, const char *meaning) {
    Figure figure = {keep(result, name), keep(result, value), keep(result, meaning)};
    LIST_ADD(&result->figures, figure);
}

Table *result_add_table(Result *result, const char *title, const char *columns) {
    LIST_ADD(&result->tables,
             (Table){.title = keep(result, title), .columns = keep(result, columns)});
    return &result->tables.items[result->tables.count - 1];
}

void result_add_row(Result *result, Table *table, Place place, const char *const *cells) {
    Row row = {.place = result_copy_place(result, place)};
    for (size_t i = 0; table->columns[i]; i++)
        row.cells[i] = keep(result, cells[i]);
    LIST_ADD(&table->rows, row);
}

bool result_has_fault(const Result *result) {
    LIST_EACH (finding, &result->findings)
        if (finding->level == LEVEL_ERROR)
            return true;
    return false;
}

static void free_finding(Finding *finding) {
    LIST_FREE(&finding->related);
    LIST_FREE(&finding->edits);
}

void result_free(Result *result) {
    LIST_EACH (finding, &result->findings)
        free_finding(finding);
    LIST_FREE(&result->findings);
    LIST_EACH (finding, &result->suppressed)
        free_finding(finding);
    LIST_FREE(&result->suppressed);
    LIST_FREE(&result->figures);
    LIST_EACH (table, &result->tables) {
        LIST_FREE(&table->rows);
        LIST_FREE(&table->notes);
    }
    LIST_FREE(&result->tables);
    json_decref(result->json);
    json_decref(result->marks);
    json_decref(result->sources);
    arena_free(&result->arena);
    *result = (Result){0};
}
