// Everything that deserves a mark in the editor: each end of each finding, build messages, and what
// keeps a tool or a project from answering. Those are given the shape of findings too.
#pragma once

#include "lsp/tracker.h"

typedef struct {
    Origin origin;
    const json_t *finding;
    const json_t *end; // the finding itself, or one of its related places
    Spot spot;
    const char *headline; // what is wrong, seen from this end, with where the others are
    const char *tools;    // for a failure, those that it stopped; or NULL
    bool stale;
} Marker;

typedef struct {
    LIST(Marker) all;
    json_t *made;  // the findings that are not the board's
    json_t *index; // of `all`, so that what several tools say alike is there once
} Markers;

// Those in the tracker's focus. They are valid as long as it is, and until the loop runs.
Markers markers_collect(Tracker *tracker);
void markers_free(Markers *markers);

// Whether a related place is one that the headline has left out, and is worth a line of its own.
bool marker_should_list(const Marker *marker, const json_t *related);
// "sort.c:12: its message"
const char *marker_describe_related(Tracker *tracker, const Marker *marker, const json_t *related);
