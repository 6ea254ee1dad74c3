// The text of the files that a result names, so that a face can place its markers however the files
// have changed since.
#pragma once

#include "base/diagnostic.h"
#include "base/text.h"

#include <jansson.h>

typedef struct {
    char *path;
    Text text;
    size_t bom; // the length of the BOM that starts the text, or 0
    bool is_read;
    LIST(size_t) line_starts;
} Snippet;

// All but the folder starts zeroed.
typedef struct {
    const char *folder; // that relative paths are from; NULL: the current one
    LIST(Snippet) files;
    size_t bytes;
} Snippets;

// Sets "from" and "to", in code points, if the place's line can be read. Returns `object`.
json_t *snippets_set_extent(Snippets *snippets, json_t *object, Place place);
// The code point at a place's column; -1 if its line cannot be read.
long snippets_offset(Snippets *snippets, Place place);
// Adds the file of each place in a document.
void snippets_add_named(Snippets *snippets, json_t *document);
// Frees them, and returns each one's text under its path.
json_t *snippets_release(Snippets *snippets);
