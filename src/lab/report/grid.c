#include "lab/report/grid.h"

#include "base/csv.h"
#include "base/diagnostic_print.h"
#include "base/memory.h"
#include "base/unicode.h"

#include <string.h>

void grid_add(Grid *grid, bool is_number, Tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_ADD(&grid->boxes, (Box){arena_vformat(&grid->arena, format, arguments), is_number, tone});
    va_end(arguments);
}

void grid_add_value(Grid *grid, const json_t *value) {
    if (json_is_integer(value))
        grid_add(grid, true, TONE_PLAIN, "%lld", json_integer_value(value));
    else if (json_is_real(value))
        grid_add(grid, true, TONE_PLAIN, "%.13g", json_real_value(value));
    else if (json_is_boolean(value))
        grid_add(grid, false, TONE_PLAIN, json_is_true(value) ? "yes" : "no");
    else
        grid_add(grid, false, TONE_PLAIN, "%s", json_string_value(value) ?: "");
}

void grid_end_row(Grid *grid) {
    grid->width = grid->width ?: grid->boxes.count;
}

void grid_add_objects(Grid *grid, const char *fields, json_t *objects) {
    for (size_t row = 0; row <= json_array_size(objects); row++) {
        for (const char *at = fields; *at; at += strspn(at, " ")) {
            size_t length = strcspn(at, " ");
            if (row)
                grid_add_value(grid,
                               json_object_getn(json_array_get(objects, row - 1), at, length));
            else
                grid_add(grid, false, TONE_PLAIN, "%.*s", (int)length, at);
            at += length;
        }
        grid_end_row(grid);
    }
}

void form_add_text(Form form, const char *string, Text *text) {
    Text safe = {0};
    text_add_escaped(&safe, string, strlen(string));
    for (const char *at = text_string(&safe); *at; at++) {
        if (form == FORM_MARKDOWN && strchr("\\`*_|<[&~$", *at))
            text_add_char(text, '\\');
        text_add_char(text, *at);
    }
    text_free(&safe);
}

static void add_csv(const Box *box, Text *text) {
    bool is_formula = !box->is_number && csv_is_formula(box->text);
    if (is_formula || strpbrk(box->text, "\",;\r\n") || *box->text == ' ')
        csv_add_quoted(text, box->text);
    else
        text_add(text, box->text);
}

static size_t width_of(const char *text) {
    return unicode_count_units(text, strlen(text), ENCODING_UTF32);
}

typedef struct {
    size_t width;
    bool is_right;
} Column;

static void add_padded(const Box *box, Column column, Form form, Text *text) {
    static const char *const colors[] = {"", "\033[2m", "\033[32m", "\033[31m", "\033[1m"};
    int padding = (int)(column.width - width_of(box->text));
    bool has_color = form == FORM_COLOR && box->tone && *box->text;
    text_print(text, "%*s%s%s%s%*s", column.is_right ? padding : 0, "",
               has_color ? colors[box->tone] : "", box->text, has_color ? "\033[0m" : "",
               column.is_right ? 0 : padding, "");
}

static void add_rule(const Column *columns, size_t count, Text *text) {
    for (size_t i = 0; i < count; i++) {
        text_add(text, "|");
        for (size_t dash = 0; dash <= columns[i].width; dash++)
            text_add_char(text, '-');
        text_add_char(text, columns[i].is_right ? ':' : '-');
    }
    text_add(text, "|\n");
}

static Column *measure(Grid *grid, Form form) {
    Column *columns = arena_take(&grid->arena, grid->width * sizeof *columns);
    for (size_t i = 0; i < grid->boxes.count; i++) {
        Box *box = &grid->boxes.items[i];
        Column *column = &columns[i % grid->width];
        Text safe = {0};
        form_add_text(form, box->text, &safe);
        box->text = arena_format(
            &grid->arena,
            form == FORM_MARKDOWN && box->tone == TONE_STRONG && safe.length ? "**%s**" : "%s",
            text_string(&safe));
        text_free(&safe);
        column->width = width_of(box->text) > column->width ? width_of(box->text) : column->width;
        column->is_right |= box->is_number;
    }
    return columns;
}

static void add_aligned(Grid *grid, Form form, Text *text) {
    const Column *columns = measure(grid, form);
    bool is_markdown = form == FORM_MARKDOWN;
    for (size_t i = 0; i < grid->boxes.count; i++) {
        size_t column = i % grid->width;
        text_add(text, is_markdown ? "| " : column ? "  " : "");
        add_padded(&grid->boxes.items[i], columns[column], form, text);
        text_add(text, is_markdown ? " " : "");
        if (column + 1 < grid->width)
            continue;
        while (!is_markdown && text->length && text->bytes[text->length - 1] == ' ')
            text->length--;
        text_add(text, is_markdown ? "|\n" : "\n");
        if (is_markdown && i < grid->width)
            add_rule(columns, grid->width, text);
    }
}

void grid_print(Grid *grid, Form form, Text *text) {
    for (size_t i = 0; grid->width && form == FORM_CSV && i < grid->boxes.count; i++) {
        add_csv(&grid->boxes.items[i], text);
        text_add_char(text, (i + 1) % grid->width ? ',' : '\n');
    }
    if (grid->width && form != FORM_CSV)
        add_aligned(grid, form, text);
    LIST_FREE(&grid->boxes);
    arena_free(&grid->arena);
    *grid = (Grid){0};
}
