// What a table's columns mean: what the rule says, and otherwise what their headings do.
#pragma once

#include "lab/import/ledger.h"

typedef struct {
    size_t column;
    const char *name; // its heading, without a unit
    double unit;      // in seconds; or 0 if each value must have its own
} TimeColumn;

typedef struct {
    LIST(TimeColumn) times;
    Field named_by_times;               // with several of them; or FIELD_SECONDS
    size_t columns[FIELD_COUNT];        // of the other fields, from 1; or 0
    const char *constants[FIELD_COUNT]; // for those with no column
} Layout;

// The caller frees its list whatever this returns.
bool layout_find(Ledger *ledger, Layout *layout);
