// Rows and columns of text, for a terminal, Markdown or a spreadsheet.
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "base/text.h"

#include <jansson.h>
#include <stdbool.h>

typedef enum {
    FORM_TEXT,
    FORM_COLOR,
    FORM_MARKDOWN,
    FORM_CSV,
    FORM_JSON,
} Form;

typedef enum {
    TONE_PLAIN,
    TONE_FAINT,
    TONE_GOOD,
    TONE_BAD,
    TONE_STRONG,
} Tone;

typedef struct {
    const char *text;
    bool is_number; // it stands to the right, and a spreadsheet may compute with it
    Tone tone;
} Box;

// The first row names the columns. A zeroed grid is empty.
typedef struct {
    Arena arena;
    LIST(Box) boxes;
    size_t width; // set by the end of the first row
} Grid;

void grid_add(Grid *grid, bool is_number, Tone tone, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void grid_add_value(Grid *grid, const json_t *value);
void grid_end_row(Grid *grid);
// A row of those fields' names, and one for each object. `fields` are separated by spaces.
void grid_add_objects(Grid *grid, const char *fields, json_t *objects);
// Frees the grid too.
void grid_print(Grid *grid, Form form, Text *text);
// Adds prose, so that nothing in it is taken for markup or a terminal's command.
void form_add_text(Form form, const char *string, Text *text);
