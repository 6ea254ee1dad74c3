// How counters and subscripts change from one iteration of a loop to the next.
#pragma once

#include "loops/order.h"

// The rate at which something changes with each counter.
typedef struct {
    double by[MOST_LOOPS];
} Slope;

typedef struct {
    bool moves[MOST_DEPTH];  // not so for a tile loop, or one that the outer loops fix
    Slope steps[MOST_DEPTH]; // of the counters, with the other axes held
    int innermost;           // of the axes that move; or -1
} Motion;

typedef enum {
    STRIDE_NONE,
    STRIDE_UNIT,
    STRIDE_WIDE,
} Stride;

Slope slope_of(isl_aff *value);
// One that depends on data is taken to change widely with every counter.
Slope slope_of_subscript(const Access *access, int position);
double slope_along(Slope slope, Slope step);

Motion piece_motion(const Piece *piece);
Stride access_stride(const Access *access, Slope step);
// It is innermost, and walks along memory. Whether it is free is another matter.
bool loop_suits_vectors(const Order *order, Branch loop);
// Whether the length of a loop within that axis changes along it.
bool piece_is_uneven(const Piece *piece, int axis);
// Whether that axis shares a bound with any other, within it or around it.
bool piece_is_ragged(const Piece *piece, int axis);
