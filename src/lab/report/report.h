// A report: for each host, dataset and number of workers, a sheet of intervals against variants.
#pragma once

#include "lab/report/grid.h"
#include "lab/statistics.h"
#include "lab/store/store.h"

typedef struct {
    json_int_t sweep;   // or 0, for the newest runs of each cell
    json_int_t against; // an earlier sweep, to compare each variant with itself; or 0
    Arguments variants, datasets, hosts, workers, intervals; // none: all. Intervals are patterns
    const char *reference, *sort, *template;
    Settings columns; // each is NAME = FORMULA
    Setting threshold;
    bool is_plain; // not even the saved report `default` applies
} Query;

// The copy has lists of its own. (query.c)
Query query_copy(const Query *query);
void query_free(Query *query);

typedef enum {
    CELL_OK,
    CELL_WRONG,
    CELL_FAILED,
} CellState;

typedef struct Cell {
    const char *variant; // as shown; with its sweep, if it is from `against`
    json_int_t id, sweep;
    size_t rank; // among the columns
    bool is_past;
    CellState state;
    bool has_failed; // in any run, even if later ones went well
    const char *message;
    json_t *setups;               // that its runs had
    double others;                // cores that other programs kept busy, on average
    const struct Cell *reference; // or NULL
} Cell;

typedef struct {
    Times times;
    double entries;    // in a run, on average
    bool is_short;     // to time honestly; it may have no times
    bool is_unmatched; // its function has other loops than the reference's
    bool is_best;      // clearly, of those that are right
    Estimate seconds;
    Comparison comparison; // its ratio is NAN if there is none
    const json_t *place;
} Measure;

typedef struct {
    const char *interval;
    Measure *measures; // for each of its sheet's cells
    double *derived;   // for each formula; NAN where it has no value
    double key;        // for sorting
} Line;

typedef struct {
    const char *host, *dataset;
    json_int_t workers;
    LIST(Cell) cells;
    LIST(Line) lines; // `total` first, if it has one
} Sheet;

typedef struct {
    const char *name, *text;
    Place place;
} Formula;

typedef struct {
    const Config *config;
    Store *store;
    Failure *failure; // the store's
    Query query;

    Arena arena;
    Arguments variants; // of all sheets, in order
    Arguments others;   // all in heddle.yaml or the database, which a formula may name too
    LIST(Sheet) sheets;
    LIST(Formula) formulas;
    Arguments warnings, regressions;
    json_t *kept; // rows that the rest points into
} Report;

// The caller sets the first four members, and frees it whatever this returns.
bool report_make(Report *report);
// Checks the query against heddle.yaml alone, for a report on runs that are yet to be made.
bool report_foresee(Report *report);
void report_free(Report *report);

// Any form but JSON. (print.c)
void report_print(Report *report, Form form, Text *text);
// (json.c)
json_t *report_to_json(Report *report);
// An interval's raw runs, setup, source and remarks in each cell. (detail.c)
json_t *report_detail(Report *report, const char *interval);
void detail_print(json_t *detail, Form form, Text *text);
// An interval's median in each sweep. It needs no report_make. (detail.c)
json_t *report_history(Report *report, const char *interval);

// For the steps of report_make.

#define REPORT_FORMAT(...) arena_format(&report->arena, __VA_ARGS__)

// The timings that count, of the cell ?1. A sweep may be taken up after an edit, and a median of
// two programs is the time of neither.
#define FROM_LAST_BUILD                                                                            \
    "FROM runs LEFT JOIN setups ON setup = setups.id CROSS JOIN timings ON run = runs.id WHERE "   \
    "cell = ?1 AND state != 'failed' AND (sources, compiler, flags, command, environment) IS "     \
    "(SELECT sources, compiler, flags, command, environment FROM setups WHERE id = (SELECT "       \
    "setup FROM runs WHERE cell = ?1 AND state != 'failed' ORDER BY id DESC LIMIT 1))"
// By its variant, dataset and host.
bool query_admits(const Query *query, const json_t *cell);
bool query_admits_workers(const Query *query, json_int_t workers);
// That of its last run; or NULL.
json_t *cell_setup(const Cell *cell);
bool measure_counts(const Cell *cell, const Measure *measure);
const Line *sheet_find_line(const Sheet *sheet, const char *interval);
const char *sheet_title(Report *report, const Sheet *sheet);
const char *report_word_seconds(Arena *arena, double seconds);
void report_warn(Report *report, const char *warning);

bool report_load(Report *report);    // load.c
void report_compare(Report *report); // compare.c
bool report_derive(Report *report);  // formula.c
void report_examine(Report *report); // warnings.c
// Whether it is a percentage, if there is one. (threshold.c)
bool report_check_threshold(Report *report);
bool report_apply_threshold(Report *report);
