// Takes orders apart, changes their shape, and puts them together.
#include "loops/auto/planner.h"

Order order_part(const Order *order, Branch branch) {
    Order part = {order->nest, .context = order->context};
    EACH_PIECE (piece, order, branch)
        LIST_ADD(&part.pieces, *piece);
    order_settle(&part);
    return part;
}

void order_append(Order *whole, const Order *part, int depth) {
    int next =
        whole->pieces.count ? whole->pieces.items[whole->pieces.count - 1].beta[depth - 1] + 1 : 0;
    LIST_EACH (piece, &part->pieces) {
        LIST_ADD(&whole->pieces, *piece);
        whole->pieces.items[whole->pieces.count - 1].beta[depth - 1] += next;
    }
}

int order_perfect_depth(const Order *order, int depth) {
    while (order_branch(order, 0, depth + 1).end == order->pieces.count &&
           branch_is_loop(order, order_branch(order, 0, depth + 1)))
        depth++;
    return depth;
}

void order_move_axis(Order *order, int from, int to) {
    LIST_EACH (piece, &order->pieces) {
        Axis moved = piece->axes[from - 1];
        for (int at = from; at != to; at += to > from ? 1 : -1)
            piece->axes[at - 1] = piece->axes[to > from ? at : at - 2];
        piece->axes[to - 1] = moved;
    }
}

typedef uint64_t Pieces; // a bit for each

// For each piece, those that must not come after it if the loops at this depth are split.
static void find_ancestors(const Order *order, const Judgement *judgement, int depth,
                           Pieces *ancestors) {
    size_t count = order->pieces.count;
    for (size_t i = 0; i < count; i++)
        ancestors[i] = (Pieces)1 << i;
    LIST_EACH (crossing, &judgement->crossings)
        if ((!crossing->depth || crossing->depth >= depth) &&
            pieces_shared_depth(&order->pieces.items[crossing->from],
                                &order->pieces.items[crossing->to]) >= depth - 1)
            ancestors[crossing->to] |= (Pieces)1 << crossing->from;
    for (size_t via = 0; via < count; via++)
        for (size_t i = 0; i < count; i++)
            ancestors[i] |= ancestors[i] >> via & 1 ? ancestors[via] : 0;
}

// Pieces on a cycle have the same ancestors. They keep their order where they may.
static bool distribute_at(Order *order, const Judgement *judgement, int depth) {
    Pieces ancestors[MOST_PLANNED], placed = 0;
    size_t count = order->pieces.count;
    int ranks[MOST_PLANNED] = {0};
    find_ancestors(order, judgement, depth, ancestors);
    for (int rank = 0; __builtin_popcountll(placed) < (int)count; rank++) {
        Pieces cycle = 0;
        for (size_t next = 0; next < count && (!cycle || ancestors[next - 1] & ~(placed | cycle));
             next++) {
            cycle = 0;
            for (size_t i = 0; i < count; i++)
                cycle |= (Pieces)(ancestors[i] == ancestors[next] && !(placed >> i & 1)) << i;
        }
        for (size_t i = 0; i < count; i++)
            ranks[i] = cycle >> i & 1 ? rank : ranks[i];
        placed |= cycle;
    }
    bool splits = false;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            splits |= ranks[i] != ranks[j] && pieces_shared_depth(&order->pieces.items[i],
                                                                  &order->pieces.items[j]) >= depth;
    for (size_t i = 0; i < count; i++)
        order->pieces.items[i].beta[depth - 1] = ranks[i];
    return splits;
}

bool order_distribute(Order *order, const Judgement *judgement, int first, int last) {
    bool splits = false;
    for (int depth = first; depth <= last; depth++)
        splits |= distribute_at(order, judgement, depth);
    order_settle(order);
    return splits;
}

void order_fuse(Order *order, int first, int last) {
    LIST_EACH (piece, &order->pieces) {
        piece->beta[last] += piece->beta[first - 1] * MOST_PIECES;
        piece->beta[first - 1] = 0;
    }
    order_settle(order);
}

bool order_is_tiled(const Order *order) {
    LIST_EACH (piece, &order->pieces)
        for (int axis = 0; axis < piece->depth; axis++)
            if (piece->axes[axis].plan.size)
                return true;
    return false;
}
