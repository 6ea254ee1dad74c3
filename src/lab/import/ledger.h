// A ledger: a file of timings, as rows of text under headings.
#pragma once

#include "lab/import/import.h"

typedef enum {
    FIELD_SECONDS,
    FIELD_VARIANT,
    FIELD_DATASET,
    FIELD_WORKERS,
    FIELD_HOST,
    FIELD_INTERVAL,
    FIELD_RUN,
    FIELD_STATE,
    FIELD_COUNT,
} Field;

typedef struct {
    Import *import;
    const char *path;
    char separator; // of a CSV file
    Arguments headings;
    Arguments values;     // row after row, each as wide as the headings
    LIST(unsigned) lines; // where each row starts; 0 if that is unknown
    bool is_exact;        // only a field's own name stands for it
} Ledger;

typedef struct {
    const char *texts[FIELD_COUNT];
    double seconds;
    json_int_t workers;
} Timing;

typedef LIST(Timing) Timings;

#define LEDGER_FORMAT(...) arena_format(&ledger->import->arena, __VA_ARGS__)

// Returns false.
bool ledger_refuse(Ledger *ledger, unsigned line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// FIELD_COUNT if there is none of that name. (columns.c)
Field field_named(const char *name, size_t length);

// The text is UTF-8, and its lines end in a line feed.
bool ledger_read_csv(Ledger *ledger, const char *text);
bool ledger_read_pattern(Ledger *ledger, const char *text);
bool ledger_read_hyperfine(Ledger *ledger, const char *text);
bool ledger_translate(Ledger *ledger, Timings *timings);
