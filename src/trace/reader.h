// Opens a trace, and follows it while it grows.
#pragma once

#include "trace/timeline.h"

#include <stdio.h>

// Zeroed, but for the timeline's options, it is closed.
typedef struct {
    Timeline timeline;
    char *refusal; // why it cannot be read at all; or NULL
    char *damage;  // why only its first part is there; or NULL

    char *path;

    // Private.
    FILE *file;
    long offset; // of the next block
} Reader;

// Reads all that is there. Unless it is still being recorded, its timeline is then finished.
// Returns false if it is refused. It must be closed either way.
bool reader_open(Reader *reader, const char *path);
// The same, for a stream that it takes over, and that will not grow.
bool reader_open_stream(Reader *reader, FILE *file, const char *name);
// Reads what has been added since, or starts again if the file has been replaced.
bool reader_refresh(Reader *reader);
void reader_close(Reader *reader);

// The facts of its start, without reading the rest; or NULL.
json_t *trace_peek(const char *path);
bool trace_is_being_recorded(const char *path);
