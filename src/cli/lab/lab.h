// `heddle lab`: what its verbs share.
#pragma once

#include "cli/session.h"
#include "lab/report/report.h"

typedef struct Lab Lab;

typedef enum {
    NEEDS_PROJECT = 1, // and works in its root
    NEEDS_STORE = 2,
    MAKES_STORE = 4, // even outside a project
} Needs;

typedef struct {
    const char *name, *usage, *summary;
    Status (*run)(Lab *lab); // a failure that it leaves is told, and gives the status
    unsigned needs;
    unsigned fewest_words, most_words;
} Verb;

struct Lab {
    const Verb *verb;
    Arguments words, rest; // those that are no options; and those after `--`
    bool wants_help, is_fresh, detaches, may_write;
    Form form;
    const char *database, *rule_name;
    json_t *request; // as in lab/sweep/sweep.h
    Query query;
    ImportRule rule;

    Arena arena;
    Failure failure;
    const char *folder; // where the command was given
    Session session;
    Config config;
    Store store;
};

// options.c
bool lab_read_options(Lab *lab, int count, char **arguments);
void lab_print_options(const char *verb);
// A sweep's number; or 0, having failed.
json_int_t lab_read_sweep(Lab *lab, const char *word);

// lab.c
// With the end of what the compiler or the program said.
void lab_print_failure(const Failure *failure);
void lab_print_text(Text *text);
// As JSON under that name, or as a table of those fields. Takes over the rows.
void lab_print_rows(const Lab *lab, const char *name, const char *fields, json_t *rows);

// sweeps.c
Status lab_run(Lab *lab);
Status lab_resume(Lab *lab);
Status lab_retry(Lab *lab);
Status lab_cancel(Lab *lab);
// status.c
Status lab_status(Lab *lab);
// reports.c
Status lab_report(Lab *lab);
Status lab_show(Lab *lab);
Status lab_history(Lab *lab);
Status lab_import(Lab *lab);
// Finds a mistake in the options for a report, before the runs that it is to show.
bool lab_check_report(Lab *lab);
// sql.c
Status lab_sql(Lab *lab);
// trace.c
Status lab_trace(Lab *lab);
// variants.c
Status lab_build(Lab *lab);
Status lab_capture(Lab *lab);
Status lab_list(Lab *lab);
