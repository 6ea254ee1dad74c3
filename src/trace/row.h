// Bars that follow each other in time, at a few bytes each, and summed up in groups so that any
// range can be drawn in time that depends on the screen alone.
#pragma once

#include "trace/bytes.h"

typedef struct {
    uint64_t start, end, value;
} Bar;

// Some neighbouring bars as one. Its value is that which took most of their time, if any did.
typedef struct {
    Bar bar;
    uint64_t count, busy;
} Cell;

typedef struct {
    Bar bar;
    uint64_t busy;
    size_t offset;
} Group;

// A zeroed row is empty.
typedef struct {
    Bytes bytes;
    LIST(Group) groups;
    uint64_t count, lead;
} BarRow;

// A bar that would overlap the last is cut to follow it.
void row_add(BarRow *row, Bar bar);
void row_free(BarRow *row);

// Starts as {row}.
typedef struct {
    const BarRow *row;
    uint64_t index;
    const uint8_t *at;
    Bar bar;
} RowCursor;

bool row_next(RowCursor *cursor);

typedef struct {
    uint64_t from, to;
    uint64_t grain; // bars shorter than this are merged with their like
} Window;

typedef LIST(Cell) Cells;

// Adds what lies in the window, in about two cells for each grain at most.
void row_sample(const BarRow *row, Window window, Cells *cells);
