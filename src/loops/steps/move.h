// A move is one step of a script, as it is taken. Each changes the pieces under a beta, and none
// looks at dependences.
#pragma once

#include "loops/script.h"

#include <isl/local_space.h>

typedef struct {
    Order *order;
    Nest *nest;
    Branch branch; // that the first argument names
    const StepArgument *arguments;
    int count;
} Move;

// NULL if the step was taken.
typedef const char *Complaint;

#define EACH_MOVED(piece) EACH_PIECE (piece, move->order, move->branch)
#define COMPLAINT(...) arena_format(&move->nest->arena, __VA_ARGS__)

static inline int number(const Move *move, int index) {
    return move->arguments[index].numbers[0];
}

static inline Axis *axis(const Move *move, Piece *piece, int index) {
    return &piece->axes[number(move, index) - 1];
}

static inline isl_val *value_of(const Move *move, long value) {
    return isl_val_int_from_si(move->nest->isl, value);
}

static inline isl_aff *times(const Move *move, isl_aff *aff, long factor) {
    return isl_aff_scale_val(isl_aff_copy(aff), value_of(move, factor));
}

static inline void set_axis(const Move *move, Axis *changed, isl_aff *value) {
    changed->value = KEEP(move->nest, aff, value);
}

static inline isl_aff *zero_on(const Piece *piece) {
    return isl_aff_zero_on_domain(
        isl_local_space_from_space(isl_set_get_space(piece->statement->domain)));
}

static inline isl_aff *add_terms(isl_aff *sum, enum isl_dim_type type, const int *numbers,
                                 int count) {
    for (int i = 0; i < count; i++)
        sum = isl_aff_add_coefficient_si(sum, type, i, numbers[i]);
    return sum;
}

// Leaves room after each beta at one index.
static inline void spread(const Move *move, int index) {
    LIST_EACH (piece, &move->order->pieces)
        if (index <= piece->depth)
            piece->beta[index] *= 2;
}

// axes.c
Complaint step_shift(const Move *move);
Complaint step_skew(const Move *move);
Complaint step_reshape(const Move *move);
Complaint step_reverse(const Move *move);
Complaint step_grain(const Move *move);
Complaint step_densify(const Move *move);

// tree.c
Complaint step_interchange(const Move *move);
Complaint step_split(const Move *move);
Complaint step_fuse(const Move *move);
Complaint step_reorder(const Move *move);
Complaint step_stripmine(const Move *move);
Complaint step_tile(const Move *move);
Complaint step_linearize(const Move *move);
Complaint step_embed(const Move *move);
Complaint step_unembed(const Move *move);

// pieces.c
Complaint step_iss(const Move *move);
Complaint step_peel(const Move *move);
Complaint step_collapse(const Move *move);
Complaint step_unroll(const Move *move);
Complaint step_unroll_noepilog(const Move *move);
