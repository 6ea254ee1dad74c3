// Unroll and jam. Where a vector loop adds to the same elements in each turn of the loop around it,
// several turns are made at once, so that an element is loaded and stored once for them all.
#include "loops/auto/planner.h"

enum {
    TURNS = 4
};

static bool is_tiled(const Piece *piece) {
    for (int axis = 0; axis < piece->depth; axis++)
        if (piece->axes[axis].is_tile)
            return true;
    return false;
}

// The depth, one or two above the innermost, of a loop that holds only this piece and does not move
// what it writes; or 0.
static int summing_depth(const Order *order, size_t index) {
    const Piece *piece = &order->pieces.items[index];
    Motion motion = piece_motion(piece);
    if (!piece->statement->reduction || piece->statement->depth < 3 ||
        piece->depth + 1 >= MOST_DEPTH ||
        !loop_suits_vectors(order, order_branch(order, index, piece->depth)))
        return 0;
    const Access *write = statement_write(piece->statement);
    for (int depth = piece->depth - 1; depth >= piece->depth - 1 - is_tiled(piece); depth--) {
        Branch loop = order_branch(order, index, depth);
        if (loop.end - loop.first == 1 && motion.moves[depth - 1] &&
            access_stride(write, motion.steps[depth - 1]) == STRIDE_NONE &&
            access_stride(write, motion.steps[piece->depth - 1]) == STRIDE_UNIT)
            return depth;
    }
    return 0;
}

static bool jam(Route *route, size_t index, int summing) {
    int inner = route->order.pieces.items[index].depth;
    const char *loop = route_beta(route, index, inner - 1);
    if (summing != inner - 1)
        route_take(route, "interchange(%s, %d, %d)", loop, summing, inner - 1);
    // Along a slanting edge, each remainder would need code of its own.
    if (route->has_failed || piece_is_ragged(&route->order.pieces.items[index], inner - 2))
        return false;
    route_take(route, "stripmine(%s, %d, %d)", loop, inner - 1, TURNS);
    route_take(route, "interchange(%s, %d, %d)", loop, inner, inner + 1);
    if (route->has_failed)
        return false;
    Judgement judgement = order_judge(&route->order, 0);
    bool is_legal = !judgement.broken.dependence;
    judgement_free(&judgement);
    return is_legal;
}

void route_jam(Route *route) {
    LIST(size_t) jammed = {0};
    for (size_t index = route->order.pieces.count; index-- > 0 && !route->has_failed;) {
        int summing = summing_depth(&route->order, index);
        if (!summing)
            continue;
        Route trial = {.order = order_copy(&route->order)};
        if (jam(&trial, index, summing)) {
            Order before = route->order;
            route->order = trial.order;
            trial.order = before;
            text_add(&route->script, text_string(&trial.script));
            LIST_ADD(&jammed, index);
        }
        order_free(&trial.order);
        text_free(&trial.script);
    }
    // Unrolling comes last, since it is always legal and its copies are slow to judge.
    LIST_EACH (index, &jammed)
        route_take(route, "unroll(%s, %d)",
                   route_beta(route, *index, route->order.pieces.items[*index].depth), TURNS);
    LIST_FREE(&jammed);
}
