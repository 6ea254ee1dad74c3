// The steps that change the value of an axis, and leave the tree of loops as it is.
#include "loops/steps/move.h"

static Complaint check_parameters(const Move *move, int count) {
    return (size_t)count > move->nest->parameters.count
               ? COMPLAINT("the nest has %zu parameters, and this gives %d",
                           move->nest->parameters.count, count)
               : NULL;
}

Complaint step_shift(const Move *move) {
    const StepArgument *parameters = &move->arguments[2];
    if (check_parameters(move, parameters->count))
        return check_parameters(move, parameters->count);
    EACH_MOVED (piece) {
        isl_aff *by = isl_aff_add_constant_si(
            add_terms(zero_on(piece), isl_dim_param, parameters->numbers, parameters->count),
            number(move, 3));
        set_axis(move, axis(move, piece, 1),
                 isl_aff_sub(isl_aff_copy(axis(move, piece, 1)->value), by));
    }
    return NULL;
}

Complaint step_skew(const Move *move) {
    if (number(move, 1) == number(move, 2))
        return "a loop cannot be skewed by itself";
    EACH_MOVED (piece)
        set_axis(move, axis(move, piece, 1),
                 isl_aff_sub(isl_aff_copy(axis(move, piece, 1)->value),
                             times(move, axis(move, piece, 2)->value, number(move, 3))));
    return NULL;
}

Complaint step_reshape(const Move *move) {
    EACH_MOVED (piece) {
        if (number(move, 2) < 1 || number(move, 2) > piece->statement->depth)
            return COMPLAINT("the statement was written in %d loops, and has no counter %d",
                             piece->statement->depth, number(move, 2));
        set_axis(move, axis(move, piece, 1),
                 isl_aff_add_coefficient_si(isl_aff_copy(axis(move, piece, 1)->value), isl_dim_in,
                                            number(move, 2) - 1, -number(move, 3)));
    }
    return NULL;
}

static Complaint scale(const Move *move, int factor) {
    EACH_MOVED (piece)
        set_axis(move, axis(move, piece, 1), times(move, axis(move, piece, 1)->value, factor));
    return NULL;
}

Complaint step_reverse(const Move *move) {
    return scale(move, -1);
}

Complaint step_grain(const Move *move) {
    return scale(move, number(move, 2));
}

static long common_divisor(long one, long other) {
    return other ? common_divisor(other, one % other) : labs(one);
}

// What is left over of a constant is dropped.
Complaint step_densify(const Move *move) {
    long divisor = 0;
    EACH_MOVED (piece) {
        isl_aff *value = axis(move, piece, 1)->value;
        for (enum isl_dim_type type = isl_dim_in; type <= isl_dim_div;
             type += isl_dim_div - isl_dim_in)
            for (int i = 0; i < isl_aff_dim(value, type); i++)
                divisor = common_divisor(divisor, aff_coefficient(value, type, i));
    }
    EACH_MOVED (piece)
        set_axis(move, axis(move, piece, 1),
                 isl_aff_floor(isl_aff_scale_down_val(isl_aff_copy(axis(move, piece, 1)->value),
                                                      value_of(move, divisor ? divisor : 1))));
    return NULL;
}
