// Looks for a faster order, by estimates of speed on this machine. docs/loops.md has the method.
#pragma once

#include "loops/code.h"

typedef enum {
    TILES_IF_FASTER,
    TILES_NEVER,
    TILES_ALWAYS,
} Tiling;

// `tune` tries several. A zeroed one leaves everything to the estimates.
typedef struct {
    Parallelism parallelism;
    unsigned cores;
    Tiling tiling;
    int outer_size, inner_size; // of tiles
    bool keeps_order;           // it may only mark loops
    bool stays_rolled;          // it unrolls no loop
    bool is_eager;              // it takes any gain, however small
} Leaning;

typedef struct {
    const char *script; // it lives in the nest; NULL if the nest is best left alone
    double gain;        // the estimated speed-up
    bool ran_out;       // of budget, so that some orders went untried
} Suggestion;

// The nest has a model, which this does not change.
Suggestion auto_suggest(Nest *nest, Leaning leaning);
