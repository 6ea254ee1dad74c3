// As much of a timeline as one screen can show, as JSON. web/src/timeline/data.ts has the fields.
#pragma once

#include "base/text.h"
#include "trace/timeline.h"

enum {
    WIDEST_VIEW = 8192,
    MOST_LANES = 256,
};

typedef struct {
    double from, to; // in nanoseconds from the program's start; with none between them, all of it
    unsigned width;  // in pixels
    bool of_processors;
    unsigned first_lane, lanes;
} Viewport;

void timeline_view(const Timeline *timeline, Viewport viewport, Text *json);
