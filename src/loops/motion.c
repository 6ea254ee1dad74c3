#include "loops/motion.h"

#include <isl/constraint.h>
#include <math.h>

static const double negligible = 1e-9, wide = 64;

Slope slope_of(isl_aff *value) {
    Slope slope = {0};
    for (int i = 0; i < isl_aff_dim(value, isl_dim_in); i++) {
        slope.by[i] = (double)aff_coefficient(value, isl_dim_in, i);
        // It is within a division.
        if (!slope.by[i] &&
            isl_aff_involves_dims(value, isl_dim_in, (unsigned)i, 1) == isl_bool_true)
            slope.by[i] = 0.5;
    }
    return slope;
}

static isl_stat take_slope(isl_set *where, isl_aff *value, void *slope) {
    if (isl_aff_is_cst(value) == isl_bool_false)
        *(Slope *)slope = slope_of(value);
    isl_set_free(where);
    isl_aff_free(value);
    return isl_stat_ok;
}

Slope slope_of_subscript(const Access *access, int position) {
    Slope slope = {0};
    if (access->subscripts[position])
        isl_pw_aff_foreach_piece(access->subscripts[position], take_slope, &slope);
    for (int i = 0; !access->subscripts[position] && i < MOST_LOOPS; i++)
        slope.by[i] = wide + i;
    return slope;
}

double slope_along(Slope slope, Slope step) {
    double sum = 0;
    for (int i = 0; i < MOST_LOOPS; i++)
        sum += slope.by[i] * step.by[i];
    return fabs(sum) < negligible ? 0 : sum;
}

static Slope add_multiple(Slope slope, double factor, Slope more) {
    for (int i = 0; i < MOST_LOOPS; i++)
        slope.by[i] += factor * more.by[i];
    return slope;
}

// The shortest step that keeps each counter on its stride.
static Slope shorten(const Statement *statement, Slope step) {
    double least = INFINITY;
    for (int i = 0; i < statement->depth; i++)
        if (fabs(step.by[i]) > negligible)
            least = fmin(least, fabs(step.by[i] / (double)statement->loops[i]->step));
    return add_multiple((Slope){0}, 1 / least, step);
}

// Inverts the axes' matrix. Each axis takes one of the directions that are left, and the rest are
// made level along it.
Motion piece_motion(const Piece *piece) {
    Motion motion = {.innermost = -1};
    int count = piece->statement->depth, owners[MOST_LOOPS];
    Slope directions[MOST_LOOPS] = {0};
    for (int i = 0; i < count; i++) {
        directions[i].by[i] = 1;
        owners[i] = -1;
    }
    for (int axis = 0; axis < piece->depth; axis++) {
        Slope slope = piece->axes[axis].is_tile ? (Slope){0} : slope_of(piece->axes[axis].value);
        int own = 0;
        while (own < count && (owners[own] >= 0 || !slope_along(slope, directions[own])))
            own++;
        if (own == count)
            continue;
        owners[own] = motion.innermost = axis;
        motion.moves[axis] = true;
        directions[own] =
            add_multiple((Slope){0}, 1 / slope_along(slope, directions[own]), directions[own]);
        for (int i = 0; i < count; i++)
            if (i != own)
                directions[i] = add_multiple(directions[i], -slope_along(slope, directions[i]),
                                             directions[own]);
    }
    for (int i = 0; i < count; i++)
        if (owners[i] >= 0)
            motion.steps[owners[i]] = shorten(piece->statement, directions[i]);
    return motion;
}

Stride access_stride(const Access *access, Slope step) {
    Stride stride = STRIDE_NONE;
    for (int i = 0; i < access->subscript_count; i++) {
        double change = fabs(slope_along(slope_of_subscript(access, i), step));
        if (change && (i + 1 < access->subscript_count || fabs(change - 1) > negligible))
            return STRIDE_WIDE;
        stride = change ? STRIDE_UNIT : stride;
    }
    return stride;
}

bool loop_suits_vectors(const Order *order, Branch loop) {
    EACH_PIECE (piece, order, loop) {
        Motion motion = piece_motion(piece);
        if (motion.innermost != loop.depth - 1 || piece->statement->term->kind == TERM_IF ||
            piece->statement->has_loop)
            return false;
        LIST_EACH (access, &piece->statement->accesses)
            if (access_stride(access, motion.steps[loop.depth - 1]) == STRIDE_WIDE)
                return false;
    }
    return branch_is_innermost(order, loop);
}

typedef struct {
    const Motion *motion;
    int axis, first_other;
    bool is_tied;
} Survey;

// A bound that moves with this loop and with another makes a triangle.
static isl_stat survey_bound(isl_constraint *bound, void *context) {
    Survey *survey = context;
    isl_aff *value = isl_constraint_get_aff(bound);
    Slope slope = slope_of(value);
    for (int axis = survey->first_other; axis <= survey->motion->innermost; axis++)
        survey->is_tied |= axis != survey->axis &&
                           slope_along(slope, survey->motion->steps[survey->axis]) &&
                           slope_along(slope, survey->motion->steps[axis]);
    isl_aff_free(value);
    isl_constraint_free(bound);
    return isl_stat_ok;
}

static bool is_tied(const Piece *piece, int axis, int first_other) {
    Motion motion = piece_motion(piece);
    Survey survey = {&motion, axis, first_other, false};
    isl_basic_set *hull = isl_basic_set_remove_redundancies(
        isl_set_simple_hull(isl_set_remove_divs(isl_set_copy(piece->domain))));
    isl_basic_set_foreach_constraint(hull, survey_bound, &survey);
    isl_basic_set_free(hull);
    return survey.is_tied;
}

bool piece_is_uneven(const Piece *piece, int axis) {
    return piece->statement->has_loop || is_tied(piece, axis, axis + 1);
}

bool piece_is_ragged(const Piece *piece, int axis) {
    return is_tied(piece, axis, 0);
}
