#include "project/result_json.h"

#include "project/document.h"
#include "project/snippets.h"
#include "tools/json.h"
#include "tools/messages.h"

#include <string.h>

static json_t *with_place(Snippets *snippets, json_t *object, Place place) {
    return snippets_set_extent(snippets, json_set_place(object, place), place);
}

static json_t *edits_json(Snippets *snippets, const Finding *finding) {
    json_t *list = json_array();
    LIST_EACH (edit, &finding->edits) {
        long at = snippets_offset(snippets, edit->place);
        if (at >= 0)
            json_array_append_new(
                list, json_set_place(json_pack("{so ss so sI}", "title", json_text(edit->title),
                                               "kind", edit->suppresses ? "suppress" : "fix",
                                               "text", json_text(edit->text), "at", (json_int_t)at),
                                     edit->place));
    }
    return list;
}

static json_t *finding_json(Snippets *snippets, const Finding *finding) {
    json_t *related = json_array();
    LIST_EACH (note, &finding->related)
        json_array_append_new(
            related, with_place(snippets,
                                json_pack("{so sb sb}", "message", json_text(note->message),
                                          "minor", note->minor, "marked", note->marked),
                                note->place));
    json_t *object =
        json_pack("{ss so so so so so so}", "level", level_name(finding->level), "message",
                  json_text(finding->message), "rule", json_text(finding->rule), "fix",
                  json_text(finding->fix), "why", json_text(finding->why), "related", related,
                  "edits", edits_json(snippets, finding));
    Excuse excuse = finding->excuse;
    if (excuse.kind)
        json_object_set_new(object, "excuse",
                            json_set_place(json_pack("{si so}", "kind", excuse.kind, "reason",
                                                     json_text(excuse.reason)),
                                           excuse.place));
    return with_place(snippets, object, finding->place);
}

static json_t *findings_json(Snippets *snippets, const Finding *findings, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, finding_json(snippets, &findings[i]));
    return list;
}

static json_t *build_messages_json(Snippets *snippets, const Failure *failure) {
    Result messages = {0};
    if (failure->kind == FAILURE_BUILD)
        messages_read(&failure->log, LEVEL_ERROR, (Locator){0}, &messages);
    json_t *list = findings_json(snippets, messages.findings.items, messages.findings.count);
    result_free(&messages);
    return list;
}

static json_t *figures_json(const Result *result) {
    json_t *list = json_array();
    LIST_EACH (figure, &result->figures)
        json_array_append_new(list, json_pack("{so so so}", "name", json_text(figure->name),
                                              "value", json_text(figure->value), "meaning",
                                              json_text(figure->meaning)));
    return list;
}

static json_t *table_json(const Table *table) {
    json_t *rows = json_array(), *notes = json_array();
    LIST_EACH (row, &table->rows) {
        json_t *cells = json_array();
        for (size_t i = 0; table->columns[i]; i++)
            json_array_append_new(cells, json_text(row->cells[i]));
        json_array_append_new(rows, json_set_place(json_pack("{so}", "cells", cells), row->place));
    }
    LIST_EACH (note, &table->notes)
        json_array_append_new(notes, json_pack("{so so}", "term", json_text(note->term), "text",
                                               json_text(note->text)));
    return json_pack("{so ss sb so so}", "title", json_text(table->title), "columns",
                     table->columns, "has_heading", table->has_heading, "rows", rows, "notes",
                     notes);
}

json_t *result_to_json(const Trial *trial, const Failure *failure) {
    const Result *result = &trial->result;
    Snippets snippets = {.folder = trial->snapshot};
    json_t *tables = json_array();
    LIST_EACH (table, &result->tables)
        json_array_append_new(tables, table_json(table));
    json_t *object = json_pack(
        "{so sb so so so so so so so}", "summary", json_text(result->summary), "doubtful",
        result->is_doubtful, "failure", failure_to_json(failure), "findings",
        findings_json(&snippets, result->findings.items, result->findings.count), "suppressed",
        findings_json(&snippets, result->suppressed.items, result->suppressed.count),
        "build_messages", build_messages_json(&snippets, failure), "figures", figures_json(result),
        "tables", tables, "data",
        trial->ran || result->json ? document_from_trial(trial) : json_null());
    snippets_add_named(&snippets, object);
    if (result->marks && trial->analysis->keeps_marks)
        json_object_set(object, "marks", result->marks);
    json_object_set_new(object, "sources", snippets_release(&snippets));
    return object;
}

// NULL if it is not there.
static const char *keep_field(Result *result, const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? arena_string(&result->arena, text) : NULL;
}

static void read_finding(Result *result, const json_t *object) {
    Arena *arena = &result->arena;
    Level level = json_says(object, "level", "error")     ? LEVEL_ERROR
                  : json_says(object, "level", "warning") ? LEVEL_WARNING
                                                          : LEVEL_NOTE;
    Finding *finding = result_add_finding(result, level, json_get_place(object, arena), "%s",
                                          json_get_text(object, "message"));
    finding->rule = keep_field(result, object, "rule");
    finding->fix = keep_field(result, object, "fix");
    finding->why = keep_field(result, object, "why");
    JSON_EACH (note, json_object_get(object, "related")) {
        Related *related = result_add_related(result, finding, json_get_place(note, arena), "%s",
                                              json_get_text(note, "message"));
        related->minor = json_get_flag(note, "minor");
        related->marked = json_get_flag(note, "marked");
    }
    const json_t *excuse = json_object_get(object, "excuse");
    if (excuse)
        result_suppress_latest(
            result, (Excuse){(ExcuseKind)json_integer_value(json_object_get(excuse, "kind")),
                             json_get_place(excuse, arena), keep_field(result, excuse, "reason")});
}

static void read_table(Result *result, const json_t *object) {
    if (strlen(json_get_text(object, "columns")) > TABLE_MOST_COLUMNS)
        return;
    Table *table =
        result_add_table(result, json_get_text(object, "title"), json_get_text(object, "columns"));
    table->has_heading = json_get_flag(object, "has_heading");
    JSON_EACH (row, json_object_get(object, "rows")) {
        const char *cells[TABLE_MOST_COLUMNS];
        for (size_t i = 0; i < TABLE_MOST_COLUMNS; i++) {
            const char *cell = json_string_value(json_array_get(json_object_get(row, "cells"), i));
            cells[i] = cell ? cell : "";
        }
        result_add_row(result, table, json_get_place(row, &result->arena), cells);
    }
    JSON_EACH (note, json_object_get(object, "notes"))
        LIST_ADD(&table->notes,
                 (Note){arena_format(&result->arena, "%s", json_get_text(note, "term")),
                        arena_format(&result->arena, "%s", json_get_text(note, "text"))});
}

void result_from_json(Result *result, const json_t *object) {
    result->summary = keep_field(result, object, "summary");
    result->is_doubtful = json_get_flag(object, "doubtful");
    JSON_EACH (finding, json_object_get(object, "findings"))
        read_finding(result, finding);
    JSON_EACH (finding, json_object_get(object, "suppressed"))
        read_finding(result, finding);
    JSON_EACH (figure, json_object_get(object, "figures"))
        result_add_figure(result, json_get_text(figure, "name"), json_get_text(figure, "value"),
                          json_string_value(json_object_get(figure, "meaning")));
    JSON_EACH (table, json_object_get(object, "tables"))
        read_table(result, table);
    result->marks = json_incref(json_object_get(object, "marks"));
    result->sources = json_incref(json_object_get(object, "sources"));
    json_t *data = json_object_get(object, "data");
    result->json = json_is_object(data) ? json_incref(data) : NULL;
}
