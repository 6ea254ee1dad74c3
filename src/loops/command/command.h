// `heddle loops`, which is the program heddle-loops.
#pragma once

#include "loops/flags.h"
#include "loops/tune.h"

typedef struct {
    const char *verb, *path, *output;
    const char *script, *script_path; // the second names where the first came from, or is NULL
    LineRange lines;
    bool json;
    bool keeps_numbering; // for the lab: each new nest counts as one loop, as the old one did
    double budget;
    Limits limits;
    Vouchers vouchers;
    Leaning leaning;
    OutputRules rules;
    Arguments build, arguments;
    Arguments given; // all the words after the verb
    Arena arena;
} Request;

// The work of one command.
typedef struct {
    Request request;
    Config config;
    Unit unit;
    json_t *nests; // the answer
    Codes codes;   // borrowed from the changes
    LIST(Change) changes;
    Tuning tuning;
    Text report; // for people
    Failure failure;
    bool is_refused;
    const Refusal *last_refusal; // that was printed
} Session;

// request.c
bool request_parse(Request *request, int count, char **arguments, Failure *failure);
void request_free(Request *request);

// verbs.c
void run_show(Session *session);
void run_apply(Session *session);
void run_auto(Session *session);
void run_tune(Session *session);

// next.c
void print_next_step(Session *session, bool shows);

// print.c
void print_message(Session *session, Level level, Place place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void print_refusal(Session *session, Level level, const char *lead, const Refusal *refusal);
void print_nest(Session *session, const json_t *nest);
void print_script(Session *session, const char *script);
