// What a tool learned from one run, as data that any face can show: findings tied to source lines,
// headline figures, and the tool's own JSON. No string here is coloured or wrapped.
#pragma once

#include "base/arena.h"
#include "base/diagnostic.h"

#include <jansson.h>

// One more place that explains a finding: the other access, a caller, the spawn.
typedef struct {
    Place place;
    const char *message;
    bool minor;  // such as a caller: shown in one line, without its source
    bool marked; // another end of the fault, which an editor marks too
} Related;

typedef enum {
    EXCUSE_NONE,
    EXCUSE_COMMENT,
    EXCUSE_PROJECT, // an entry of heddle.yaml
    EXCUSE_CALL,    // of cilksan.h
    EXCUSE_BASELINE,
    EXCUSE_PATH, // it is wholly in files that were not asked about
} ExcuseKind;

// How the user has said that a fault is known, and is not to be reported.
typedef struct {
    ExcuseKind kind;
    Place place;        // of the comment or the entry
    const char *reason; // or NULL
} Excuse;

// A change that a face can offer: text to insert, at a column that is never 0.
typedef struct {
    const char *title;
    Place place;
    const char *text;
    bool suppresses; // rather than mends
} Edit;

typedef struct {
    Level level;         // LEVEL_ERROR is a fault in the program, and makes the exit status 1
    Place place;         // shown with its source line
    const char *message; // "race on 'total'"
    LIST(Related) related;
    LIST(Edit) edits;
    const char *fix;  // what to try, as a sentence; or NULL
    const char *why;  // makes it advice, which is shown after the figures; or NULL
    const char *rule; // its kind, for SARIF, such as one of tools/rule.h; or NULL
    Excuse excuse;
} Finding;

// Faces line these up in three columns.
typedef struct {
    const char *name;    // "work"
    const char *value;   // "1.2 million instructions"
    const char *meaning; // "all that the program does"; or NULL
} Figure;

enum {
    TABLE_MOST_COLUMNS = 12
};

typedef struct {
    Place place; // that the row leads to, if any
    const char *cells[TABLE_MOST_COLUMNS];
} Row;

typedef struct {
    const char *term; // that the text explains; may be empty
    const char *text;
} Note;

// Detail that follows the figures and the advice.
typedef struct {
    const char *title;
    const char *columns; // a letter each: l or r for its alignment, or s for source text
    bool has_heading;    // the first row names the columns
    LIST(Row) rows;
    LIST(Note) notes; // to go under it
} Table;

// Every string in a result is a literal or lives in its arena. A zeroed result is empty.
typedef struct {
    Arena arena;
    LIST(Finding) findings;
    LIST(Finding) suppressed; // these are only counted
    LIST(Figure) figures;
    LIST(Table) tables;
    const char *summary;     // one line, no full stop: "2 races"; NULL if there is nothing to say
    bool is_doubtful;        // the summary is not good news, though no fault was found
    json_t *json;            // an object with the tool's own fields; the caller adds "schema"
    json_t *marks;           // of its faults, for a baseline (tools/baseline.h); or NULL
    json_t *sources;         // the text that each of its files had, if it came from JSON; or NULL
    Place ignored_directive; // of OpenMP, in a file that was built without it
    Place stopped_at;        // where the program crashed or was stopped, if the tool knows
    const char *failure; // why the records give no answer, as in "the program was not instrumented"
    bool is_uninstrumented; // is why
    bool has_only_threads;  // all its parallel code is threads of its own
    bool is_serial;         // the program has no parallel code
} Result;

// These copy their strings, the place's file too. A finding is valid until the next is added.
Finding *result_add_finding(Result *result, Level level, Place place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
Related *result_add_related(Result *result, Finding *finding, Place place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
// Moves the latest finding to the suppressed ones. The excuse's strings must outlast the result.
void result_suppress_latest(Result *result, Excuse excuse);
void result_add_figure(Result *result, const char *name, const char *value, const char *meaning);
// A table is valid until the next is added. A row has as many cells as the table has columns.
Table *result_add_table(Result *result, const char *title, const char *columns);
void result_add_row(Result *result, Table *table, Place place, const char *const *cells);
Place result_copy_place(Result *result, Place place);

bool result_has_fault(const Result *result);
void result_free(Result *result);
