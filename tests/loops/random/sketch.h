// Random loop nests, which can be written as C and can also be run here, with no help from the
// model.
#pragma once

#include "loops/order.h"

enum {
    DEEPEST = 3,
    SIDE = 160,  // of each array
    MIDDLE = 80, // is added to each subscript
    MOST_NODES = 12,
    MOST_READS = 2,
};

// Of the counters, then n and m, and a constant.
typedef struct {
    int counters[DEEPEST], sizes[2], constant;
} Linear;

typedef enum {
    CELL_A,
    CELL_B,
    CELL_TEMPORARY,
    CELL_SUM,
} CellKind;

typedef struct {
    CellKind kind;
    Linear subscripts[2];
} Cell;

// In the order of the source.
typedef struct {
    int depth;
    bool is_loop;
    Linear low, high; // a loop's; a statement runs if its `low` is not negative
    int step;
    Cell write, reads[MOST_READS];
} Node;

typedef struct {
    int count;
    Node nodes[MOST_NODES];
} Sketch;

int random_below(uint64_t *seed, int limit);
Sketch sketch_new(uint64_t *seed);
// As `unsigned NAME(int n, int m)`, with the globals a, b and s.
void sketch_write(const Sketch *sketch, const char *name, Text *text);
// One step that names something in the order.
const char *random_step(uint64_t *seed, const Order *order);
// Whether running the instances in that order would change what any of them reads or leaves.
// The temporary's last value counts only if `keeps_last`.
bool sketch_is_broken_by(const Sketch *sketch, const Order *order, int n, int m, bool keeps_last);
