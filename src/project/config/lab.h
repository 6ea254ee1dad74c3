// The `lab` part of heddle.yaml. docs/lab.md describes the keys. All of it lives in the config's
// arena.
#pragma once

#include "project/config/recipe.h"

#define LOCAL_HOST "local"

// A source as `heddle loops` rewrites it.
typedef struct {
    Setting file;
    Setting script; // steps, a file of them, or `auto`; if not set, the source's own comment
    Setting nest, parallel, options;
} Rewrite;

// With all that it extends folded in.
typedef struct {
    const char *name;
    Place place;
    Recipe recipe;
    Setting compiler, flags, revision;
    Settings replacements;
    LIST(Rewrite) rewrites;
} Variant;

typedef struct {
    const char *name;
    Recipe recipe; // only the keys of a run, and only its own
} Dataset;

typedef struct {
    bool is_used;
    Setting partition, account, time, options;
    unsigned cores; // or 0
} SlurmConfig;

typedef struct {
    const char *name;
    bool is_usual;       // a sweep that names no host uses it
    RemoteConfig remote; // with no host, it is this machine
    SlurmConfig slurm;
} LabHost;

// A saved report.
typedef struct {
    const char *name;
    Settings columns; // each is NAME = FORMULA
    Settings variants, intervals;
    Setting sort, threshold;
} Template;

// How another tool's timings are read.
typedef struct {
    const char *name;
    Settings columns; // each is FIELD=HEADING
    Settings values;  // each is FIELD=VALUE, for all rows
    Setting pattern, unit, decimal;
} ImportRule;

typedef struct {
    bool is_off;
    double tolerance;
    Settings ignored, files;
    Setting checker;
} CheckConfig;

typedef struct {
    LIST(Variant) variants; // never empty, nor are the next two
    LIST(Dataset) datasets;
    LIST(LabHost) hosts;
    LIST(unsigned) workers;
    Setting reference, pinning, database;
    unsigned depth, warmups, runs; // runs: 0 unless their number is fixed
    Settings on, off;              // patterns of intervals
    double budget;
    CheckConfig check;
    LIST(Template) templates;
    LIST(ImportRule) imports;
} LabConfig;

// The item of a list that has that name, or NULL.
#define LAB_FIND(list, name)                                                                       \
    ((__typeof__((list)->items))lab_find((list)->items, (list)->count, sizeof *(list)->items, name))
// "there is no variant 'x'; ...", which the caller frees.
#define LAB_UNKNOWN(list, kind, name)                                                              \
    lab_unknown((list)->items, (list)->count, sizeof *(list)->items, kind, name)

const void *lab_find(const void *items, size_t count, size_t size, const char *name);
char *lab_unknown(const void *items, size_t count, size_t size, const char *kind, const char *name);
// Returns NULL, or why that cannot name a variant, a dataset or a host.
const char *lab_check_name(const char *name);
