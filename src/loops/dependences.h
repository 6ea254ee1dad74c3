// What an order does to a nest's dependences.
#pragma once

#include "loops/order.h"

// Some pairs of a dependence, between two pieces.
typedef struct {
    const Dependence *dependence;
    size_t from, to;
    int depth;      // of the loop that carries them, from 1; or 0 if none does
    isl_set *pairs; // the source's counters, and then the sink's
} Crossing;

typedef struct {
    Crossing broken; // its dependence is NULL if the order is legal
    LIST(Crossing) crossings;
} Judgement;

// Only pairs in one iteration of the `fixed` outer loops are looked at. If one is broken, the
// crossings are not all there.
Judgement order_judge(const Order *order, int fixed);
void judgement_free(Judgement *judgement);

typedef struct {
    const Crossing *obstacle; // NULL if its iterations can run in parallel
    const Crossing *sum;      // the same, if the obstacles are all of reductions
    LIST(const Array *) privates;
    LIST(const Statement *) reductions; // one for each variable that it needs to have reduced
} Freedom;

Freedom loop_freedom(const Order *order, const Judgement *judgement, Branch loop);
void freedom_free(Freedom *freedom);

// If each iteration sets what the obstacle reads before reading it, the iterations only overwrite
// each other's values. Returns a crossing that shows this, or else NULL.
const Crossing *loop_mere_overwriting(const Order *order, const Judgement *judgement, Branch loop,
                                      const Crossing *obstacle);

// A band is the loops from one down to `depth`, each the only child of the last.
typedef struct {
    bool is_permutable;       // no pair runs backwards along any of them
    bool is_free[MOST_DEPTH]; // by axis: no pair moves along it at all
} Band;

Band band_examine(const Order *order, const Judgement *judgement, Branch loop, int depth);

// "a[i - 1] at i = 2 reads what a[i] wrote at i = 1". It lives in the nest.
const char *crossing_explain(const Order *order, const Crossing *crossing);

// flow.c: which write of a temporary each read gets, under an order.
Flows order_flows(const Order *order, const Array *array);
