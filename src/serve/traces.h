// The project's traces, for the timeline: those on its shelf, and those in its top folder.
#pragma once

#include "serve/http.h"
#include "trace/reader.h"

enum {
    OPEN_TRACES = 2 // enough to compare
};

typedef struct {
    // Set by the caller.
    const char *root;
    const char *given; // the path of one more; or NULL
    bool is_in_project;

    Reader readers[OPEN_TRACES]; // the last used first
} Traces;

Reply traces_list(Traces *traces);
Reply traces_summarize(Traces *traces, const HttpRequest *request);
Reply traces_view(Traces *traces, const HttpRequest *request);
// For the next trace, and for any that is being recorded.
Reply traces_pick_sensor(Traces *traces, const HttpRequest *request);
void traces_close(Traces *traces);
