// Clay scripts. docs/loop-scripts.md has the steps.
#pragma once

#include "loops/order.h"

enum {
    MOST_STEPS = 2000,
    MOST_ARGUMENTS = 6,
    MOST_NUMBERS = 64, // in one argument
    LARGEST_NUMBER = 1000000,
};

typedef struct {
    char bracket; // '[' for a list, '{' for groups of lists, and 0 for a number
    int count, numbers[MOST_NUMBERS];
    int group_count, group_ends[4];
} StepArgument;

typedef struct {
    const char *name;
    Span span; // in the script
    int count;
    StepArgument arguments[MOST_ARGUMENTS];
} Step;

// What is wrong with a script, and where in it. The message lives in the nest.
typedef struct {
    const char *message;
    unsigned at;
} ScriptFault;

// Takes the script's steps in turn, up to `most` of them, and adds their spans unless that is NULL.
bool script_take(Order *order, const char *script, size_t most, Spans *steps, ScriptFault *fault);
// Takes them all, to end with a time of its own for each instance. Whether that is legal is left to
// be judged.
bool script_run(Order *order, const char *script, ScriptFault *fault);
// The span of a script in a comment within the nest's scop; empty if there is none.
Span script_in_source(const Nest *nest);

// steps/table.c. Returns NULL, or what is wrong.
const char *step_take(Order *order, const Step *step);

// storage.c. Both keep elsewhere the scalar that a statement writes, for all that its values reach.
// They return NULL, or why they cannot, and change the nest.
const char *storage_fold(Nest *nest, const Statement *statement);
const char *storage_expand(Nest *nest, const Statement *statement);
