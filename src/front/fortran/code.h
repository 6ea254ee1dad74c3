// Small questions about a statement's code, which is in lower case and has no blanks.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// What follows `prefix`; NULL if the code does not start with it, or is NULL.
const char *code_after(const char *code, const char *prefix);
size_t code_name_length(const char *code);
// The first of `stops` outside brackets, or an unmatched closing bracket, or the end.
const char *code_find(const char *code, const char *stops);
// What follows the brackets that the code starts with, if it does.
const char *code_skip_brackets(const char *code);
// The statement that a one-line `if` controls; otherwise the code itself.
const char *code_action(const char *code);
// The `=` of an assignment, or NULL for any other statement.
const char *code_assignment(const char *code);
// Whether a name occurs whole, before `end`.
bool code_mentions(const char *code, const char *end, const char *name);

// A loop's `i = first, last, step`, where the first value and the step are plain numbers.
typedef struct {
    int name_length; // the counter's name starts the control
    long first, step;
} Counter;

bool code_read_counter(const char *control, Counter *counter);
