// Writes the steps that turn one order into another: first its tree, and then its axes.
#include "loops/auto/planner.h"

#include <string.h>

#define FORMAT(route, ...) arena_format(&(route)->order.nest->arena, __VA_ARGS__)

const Piece *piece_in(const Order *order, const Piece *like) {
    const Piece *piece = order->pieces.items;
    while (piece->statement != like->statement || piece->domain != like->domain)
        piece++;
    return piece;
}

static int wanted_beta(const Route *route, const Order *target, size_t piece, int index) {
    return piece_in(target, &route->order.pieces.items[piece])->beta[index];
}

static void sort_children(Route *route, const Order *target, Branch parent) {
    Text places = {0};
    bool is_sorted = true;
    int index = 0;
    EACH_BRANCH (child, &route->order, parent) {
        int place = 0, own = wanted_beta(route, target, child.first, parent.depth);
        EACH_BRANCH (other, &route->order, parent) {
            int theirs = wanted_beta(route, target, other.first, parent.depth);
            place += theirs < own || (theirs == own && other.first < child.first);
        }
        text_print(&places, "%s%d", index ? "," : "", place);
        is_sorted &= place == index++;
    }
    if (!is_sorted)
        route_take(route, "reorder(%s, [%s])", route_beta(route, parent.first, parent.depth),
                   text_string(&places));
    text_free(&places);
}

static void reach_tree(Route *route, const Order *target, Branch parent) {
    const Order *order = &route->order;
    int depth = parent.depth + 1;
    for (size_t i = parent.first; i + 1 < parent.end; i++) {
        int shared = pieces_shared_depth(&order->pieces.items[i], &order->pieces.items[i + 1]);
        if (shared >= depth && wanted_beta(route, target, i, parent.depth) !=
                                   wanted_beta(route, target, i + 1, parent.depth))
            route_take(route, "split(%s, %d)", route_beta(route, i, shared + 1), depth);
    }
    sort_children(route, target, parent);
    for (size_t i = parent.first; i + 1 < parent.end; i++)
        if (pieces_shared_depth(&order->pieces.items[i], &order->pieces.items[i + 1]) < depth &&
            wanted_beta(route, target, i, parent.depth) ==
                wanted_beta(route, target, i + 1, parent.depth))
            route_take(route, "fuse(%s)", route_beta(route, i, depth));
    EACH_BRANCH (child, order, parent)
        if (branch_is_loop(order, child) && !route->has_failed)
            reach_tree(route, target, child);
}

// Each gives the next step for one axis of a piece, with @ for its beta; or NULL.
typedef const char *Need(Route *route, const Piece *piece, const Piece *wanted, int axis);

static bool are_equal(isl_aff *one, isl_aff *other) {
    return isl_aff_plain_is_equal(one, other) == isl_bool_true;
}

// Names tell axes apart, but for those that `embed` added.
static const char *needs_interchange(Route *route, const Piece *piece, const Piece *wanted,
                                     int axis) {
    int source = -1;
    for (int i = piece->depth - 1; i >= axis; i--)
        if (strcmp(piece->axes[i].name, wanted->axes[axis].name) == 0 &&
            (source < 0 || are_equal(piece->axes[i].value, wanted->axes[axis].value) ||
             !are_equal(piece->axes[source].value, wanted->axes[axis].value)))
            source = i;
    return source > axis ? FORMAT(route, "interchange(@, %d, %d)", axis + 1, source + 1) : NULL;
}

// Whether `one` is `factor` times the other.
static bool is_multiple(Slope one, double factor, Slope other) {
    for (int i = 0; i < MOST_LOOPS; i++)
        if (one.by[i] != factor * other.by[i])
            return false;
    return true;
}

static const char *needs_skew(Route *route, const Piece *piece, const Piece *wanted, int axis) {
    Slope now = slope_of(piece->axes[axis].value), then = slope_of(wanted->axes[axis].value), gap;
    int first = -1;
    for (int i = MOST_LOOPS; i-- > 0;) {
        gap.by[i] = then.by[i] - now.by[i];
        first = gap.by[i] ? i : first;
    }
    if (first < 0 || piece->axes[axis].is_tile)
        return NULL;
    if (is_multiple(then, -1, now))
        return FORMAT(route, "reverse(@, %d)", axis + 1);
    for (int other = 0; other < piece->depth; other++) {
        Slope slope = slope_of(piece->axes[other].value);
        int factor = other == axis || piece->axes[other].is_tile || !slope.by[first]
                         ? 0
                         : (int)(gap.by[first] / slope.by[first]);
        if (factor && is_multiple(gap, factor, slope))
            return FORMAT(route, "skew(@, %d, %d, %d)", axis + 1, other + 1, -factor);
    }
    return FORMAT(route, "reshape(@, %d, %d, %d)", axis + 1, first + 1, -(int)gap.by[first]);
}

static const char *needs_shift(Route *route, const Piece *piece, const Piece *wanted, int axis) {
    isl_aff *excess =
        isl_aff_sub(isl_aff_copy(piece->axes[axis].value), isl_aff_copy(wanted->axes[axis].value));
    int numbers[MOST_PLANNED], count = 0;
    for (int i = 0; i < isl_aff_dim(excess, isl_dim_param) && i < MOST_PLANNED; i++) {
        numbers[i] = (int)aff_coefficient(excess, isl_dim_param, i);
        count = numbers[i] ? i + 1 : count;
    }
    long constant = aff_constant(excess);
    isl_aff_free(excess);
    return count || constant
               ? FORMAT(route, "shift(@, %d, %s, %ld)", axis + 1,
                        beta_text(numbers, count, &route->order.nest->arena), constant)
               : NULL;
}

static const char *step_for(Route *route, const Order *target, Need *need, const Piece *piece,
                            int axis) {
    return axis < piece->depth && !route->has_failed
               ? need(route, piece, piece_in(target, piece), axis)
               : NULL;
}

static bool all_need(Route *route, const Order *target, Need *need, Branch branch, int axis,
                     const char *step) {
    EACH_PIECE (piece, &route->order, branch)
        if (strcmp(step_for(route, target, need, piece, axis) ?: "", step) != 0)
            return false;
    return true;
}

// Each step goes to the widest branch that needs it.
static void meet_need(Route *route, const Order *target, Need *need, int axis) {
    for (size_t i = 0; i < route->order.pieces.count; i++) {
        for (const char *step;
             (step = step_for(route, target, need, &route->order.pieces.items[i], axis));) {
            int depth = 1, before = (int)strcspn(step, "@");
            while (
                !all_need(route, target, need, order_branch(&route->order, i, depth), axis, step))
                depth++;
            route_take(route, "%.*s%s%s", before, step, route_beta(route, i, depth),
                       step + before + 1);
        }
    }
}

void route_reach(Route *route, const Order *target) {
    for (size_t i = 0; i < route->order.pieces.count; i++)
        while (!route->has_failed && route->order.pieces.items[i].depth <
                                         piece_in(target, &route->order.pieces.items[i])->depth)
            route_take(route, "embed(%s)",
                       route_beta(route, i, route->order.pieces.items[i].depth + 1));
    reach_tree(route, target, order_root(&route->order));
    Need *const needs[] = {needs_interchange, needs_skew, needs_shift};
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        for (int axis = 0; axis < order_depth(target); axis++)
            meet_need(route, target, needs[i], axis);
}
