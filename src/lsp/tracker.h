// Finds where the board's places are now: in the editor's buffer, or else in the file on disk. A
// tracker serves one answer, and remembers each comparison of two texts for that long.
#pragma once

#include "base/arena.h"
#include "lsp/diff.h"
#include "lsp/workspace.h"

// What a place is relative to.
typedef struct {
    const Project *project;
    const json_t *result; // NULL if the place is in the file as it is on disk
} Origin;

// Valid as long as the tracker.
typedef struct {
    const char *uri;
    const Buffer *buffer; // NULL if the file is not open
    const Lines *lines;   // NULL if it cannot be read
    size_t line;
    Span span;
    Fate fate;
} Spot;

// All but the first three starts zeroed.
typedef struct {
    const Workspace *workspace;
    const Editor *editor;
    const char *focus; // the path of the one file that an answer is about, or NULL
    Arena arena;
    json_t *index; // of `versions`
    LIST(struct Version *) versions;
} Tracker;

// A place with no file is at the start of heddle.yaml, and one with no line at the start of its
// file.
Spot tracker_find(Tracker *tracker, Origin origin, const json_t *place);
// Whether the place is in the focus, if there is one. This reads no file.
bool tracker_sees(Tracker *tracker, Origin origin, const json_t *place);
// Where an edit's text goes. Returns false unless its line is still as it was analysed.
bool tracker_find_insertion(Tracker *tracker, Origin origin, const json_t *edit, Spot *spot);
void tracker_free(Tracker *tracker);

json_t *tracker_range(const Tracker *tracker, Spot spot);
// "sort.c:12", with the line that it is on now.
const char *tracker_mention(Tracker *tracker, Origin origin, const json_t *place);
