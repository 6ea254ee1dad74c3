// Writes a plan as a script: whole bands first, then their tiles, then what is within a tile.
#include "loops/auto/planner.h"
#include "loops/script.h"

#include <string.h>

enum {
    LONGEST_SCRIPT = 30 * 1000 // bytes
};

void route_take(Route *route, const char *format, ...) {
    size_t start = route->script.length;
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&route->script, format, arguments);
    va_end(arguments);
    text_add(&route->script, ";\n");
    route->has_failed =
        route->has_failed || start > LONGEST_SCRIPT ||
        !script_take(&route->order, route->script.bytes + start, 1, NULL, &(ScriptFault){0});
}

const char *route_beta(Route *route, size_t piece, int length) {
    return beta_text(route->order.pieces.items[piece].beta, length, &route->order.nest->arena);
}

// Axes from `first`; it has no width if the piece is not tiled.
typedef struct {
    int first, width;
} Tiled;

static Tiled tiled_axes(const Piece *piece) {
    Tiled tiled = {0};
    for (int axis = piece->depth; axis-- > 0;)
        if (piece->axes[axis].plan.size)
            tiled = (Tiled){axis, tiled.width + 1};
    return tiled;
}

// Each band is whole, with its loops in the order of their tiles.
static Order before_tiling(const Order *plan) {
    Order order = order_copy(plan);
    for (size_t i = 0; i < order.pieces.count; i++) {
        Piece *piece = &order.pieces.items[i];
        Tiled tiled = tiled_axes(piece);
        for (int axis = tiled.first; axis < tiled.first + tiled.width; axis++) {
            const Axis *planned = &plan->pieces.items[i].axes[axis];
            piece->axes[tiled.first + planned->plan.rank] =
                (Axis){planned->plan.along, planned->name, .plan = planned->plan};
            piece->beta[axis + 1] = axis + 1 < tiled.first + tiled.width
                                        ? 0
                                        : (int)order_branch(plan, i, axis + 2).first;
        }
    }
    order_settle(&order);
    return order;
}

// `tile` swaps the loop that it passes, so where each point loop stands is followed here.
static void tile_band(Route *route, size_t index, const Piece *planned, Tiled tiled) {
    int places[MOST_DEPTH];
    const char *beta = route_beta(route, index, tiled.first + 1);
    for (int rank = 0; rank < tiled.width; rank++)
        places[rank] = tiled.first + rank + 1;
    for (int rank = 0; rank < tiled.width; rank++) {
        int depth = places[rank], outer = tiled.first + rank + 1;
        route_take(route, "tile(%s, %d, %d, %d)", beta, depth, outer,
                   planned->axes[outer - 1].plan.size);
        for (int other = 0; other < tiled.width; other++)
            places[other] = places[other] >= depth   ? places[other] + 1
                            : places[other] == outer ? depth
                                                     : places[other];
    }
    if (planned->axes[tiled.first].plan.is_wavefront &&
        planned->axes[tiled.first + 1].plan.is_parallel)
        route_take(route, "skew(%s, %d, %d, -1)", beta, tiled.first + 1, tiled.first + 2);
}

static Order after_tiling(const Order *plan, const Order *tiled_order) {
    Order order = order_copy(plan);
    LIST_EACH (piece, &order.pieces) {
        Tiled tiled = tiled_axes(piece);
        int first = tiled.first, width = tiled.width;
        memmove(&piece->axes[first + width], &piece->axes[first],
                (size_t)(piece->depth - first) * sizeof(Axis));
        memmove(&piece->beta[first + width + 1], &piece->beta[first + 1],
                (size_t)(piece->depth - first) * sizeof(int));
        piece->depth += width;
        for (int i = 0; i < width; i++) {
            const TilePlan *own = &piece->axes[first + width + i].plan;
            piece->axes[first + own->rank] = piece_in(tiled_order, piece)->axes[first + own->rank];
            piece->axes[first + own->rank].is_serial = !own->is_parallel;
            piece->beta[first + 1 + i] = 0;
        }
    }
    return order;
}

static bool wants_parallel(const Order *target, Branch branch) {
    EACH_PIECE (piece, target, branch)
        for (int axis = 0; axis < piece->depth; axis++)
            if (!piece->axes[axis].is_serial)
                return true;
    return false;
}

// The two have the same tree by now.
static void mark_serial(Route *route, const Order *target, const Judgement *judgement,
                        Branch parent) {
    EACH_BRANCH (loop, target, parent) {
        if (!branch_is_loop(target, loop) || loop_may_be_marked(target, loop))
            continue;
        Freedom freedom = loop_freedom(target, judgement, loop);
        if (!freedom.obstacle)
            route_take(route, "serial(%s)", route_beta(route, loop.first, loop.depth));
        freedom_free(&freedom);
        mark_serial(route, target, judgement, loop);
    }
}

void route_follow(Route *route, const Order *plan) {
    Order whole = before_tiling(plan);
    route_reach(route, &whole);
    for (size_t i = 0; i < whole.pieces.count && !route->has_failed; i++) {
        Tiled tiled = tiled_axes(&whole.pieces.items[i]);
        if (tiled.width && order_branch(&whole, i, tiled.first + 1).first == i)
            tile_band(route, i, &whole.pieces.items[i], tiled);
    }
    order_free(&whole);
    if (route->has_failed)
        return;
    Order target = after_tiling(plan, &route->order);
    route_reach(route, &target);
    Judgement judgement = order_judge(&route->order, 0);
    route->has_failed |= judgement.broken.dependence || !order_runs_each_once(&route->order);
    if (!route->has_failed && !wants_parallel(&target, order_root(&target)))
        route_take(route, "serial([])");
    else if (!route->has_failed)
        mark_serial(route, &target, &judgement, order_root(&target));
    judgement_free(&judgement);
    order_free(&target);
}
