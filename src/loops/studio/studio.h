// `heddle loops serve`: the engine behind the picture of a nest. docs/loops-picture.md has the
// questions.
#pragma once

#include "loops/flags.h"
#include "loops/unit.h"

enum {
    MOST_INSTANCES = 4000 // in a picture
};

typedef struct {
    const Statement *statement;
    int counters[MOST_LOOPS];
} Instance;

// From the last instance that touched an element to the next.
typedef struct {
    int from, to;
    const Access *source, *sink;
} Arrow;

// A nest's instances at small sizes.
typedef struct {
    Nest *nest;
    char *key; // the sizes, as they were asked for
    isl_set *sizes;
    LIST(long) values; // of the parameters
    int window;        // the values of a counter that are shown
    bool is_clipped;
    LIST(Instance) instances; // in the order that they were written in
    LIST(Arrow) arrows;
} Sample;

// The last file and nest are kept from one question to the next.
typedef struct {
    Config config;
    Arena arena;
    Vouchers vouchers;
    Unit unit;
    char *key; // of all that the unit was made from; NULL if there is none
    int questions;
    Sample sample;
} Studio;

// Answers each line of standard input with one of standard output.
int studio_serve(void);

// An order after some steps. Its nest is the studio's, unless the steps change the model.
typedef struct {
    Order order;
    Nest *own; // or NULL
    Spans steps;
    ScriptFault fault;
} State;

// state.c. After a fault it is the order before the faulty step.
State state_after(Nest *nest, const char *script);
void state_free(State *state);

// sample.c
void sample_take(Sample *sample, Nest *nest, const json_t *sizes);
isl_point *sample_point(const Sample *sample, const Instance *instance);
void sample_free(Sample *sample);

// picture.c
json_t *picture_of(Studio *studio, State *state, const json_t *question);
json_t *verdict_of(const Order *order);
// An offset in UTF-16 units, as editors count.
json_t *offset_in(const char *text, size_t offset);

// gesture.c: takes the steps that it stands for, and returns them; or NULL, if it means nothing
// there.
const char *gesture_take(Order *order, const json_t *gesture);
