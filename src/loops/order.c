#include "loops/order.h"

#include <isl/local_space.h>
#include <string.h>

Order order_as_written(Nest *nest) {
    Order order = {nest, .context = nest->assumed};
    LIST_EACH (each, &nest->statements) {
        const Statement *statement = *each;
        Piece piece = {statement, statement->domain, .depth = statement->depth};
        memcpy(piece.beta, statement->beta, (size_t)(statement->depth + 1) * sizeof(int));
        for (int i = 0; i < statement->depth; i++) {
            isl_aff *counter = isl_aff_var_on_domain(
                isl_local_space_from_space(isl_set_get_space(statement->domain)), isl_dim_set,
                (unsigned)i);
            piece.axes[i] = (Axis){
                KEEP(nest, aff, statement->loops[i]->step < 0 ? isl_aff_neg(counter) : counter),
                .name = statement->loops[i]->counter->name};
        }
        LIST_ADD(&order.pieces, piece);
    }
    return order;
}

Order order_copy(const Order *order) {
    Order copy = {order->nest, .context = order->context};
    LIST_EACH (piece, &order->pieces)
        LIST_ADD(&copy.pieces, *piece);
    return copy;
}

void order_free(Order *order) {
    LIST_FREE(&order->pieces);
}

int pieces_shared_depth(const Piece *one, const Piece *other) {
    int depth = 0;
    while (depth < one->depth && depth < other->depth && one->beta[depth] == other->beta[depth])
        depth++;
    return depth;
}

static int compare_pieces(const void *one, const void *other) {
    const Piece *a = one, *b = other;
    int depth = pieces_shared_depth(a, b);
    return a->beta[depth] - b->beta[depth];
}

void order_settle(Order *order) {
    LIST_SORT(&order->pieces, compare_pieces);
    Piece before = {0};
    LIST_EACH (piece, &order->pieces) {
        int shared = piece > order->pieces.items ? pieces_shared_depth(&before, piece) : -1;
        before = *piece;
        for (int depth = 0; depth <= piece->depth; depth++)
            piece->beta[depth] = depth <= shared ? piece[-1].beta[depth] + (depth == shared) : 0;
    }
}

Branch order_root(const Order *order) {
    return (Branch){0, order->pieces.count, 0};
}

static bool agrees(const Piece *one, const Piece *other, int depth) {
    return other->depth + 1 >= depth &&
           memcmp(one->beta, other->beta, (size_t)depth * sizeof(int)) == 0;
}

Branch order_branch(const Order *order, size_t piece, int depth) {
    const Piece *pieces = order->pieces.items;
    Branch branch = {piece, piece + 1, depth};
    if (piece >= order->pieces.count)
        return branch;
    while (branch.first && agrees(&pieces[piece], &pieces[branch.first - 1], depth))
        branch.first--;
    while (branch.end < order->pieces.count && agrees(&pieces[piece], &pieces[branch.end], depth))
        branch.end++;
    return branch;
}

bool branch_is_loop(const Order *order, Branch branch) {
    return branch.depth && order->pieces.items[branch.first].depth >= branch.depth;
}

bool branch_is_innermost(const Order *order, Branch loop) {
    EACH_PIECE (piece, order, loop)
        if (piece->depth > loop.depth)
            return false;
    return true;
}

bool loop_may_be_marked(const Order *order, Branch loop) {
    EACH_PIECE (piece, order, loop)
        if (piece->axes[loop.depth - 1].is_serial)
            return false;
    return true;
}

const char *beta_text(const int *beta, int length, Arena *arena) {
    Text text = {0};
    for (int i = 0; i < length; i++)
        text_print(&text, "%s%d", i ? "," : "", beta[i]);
    const char *whole = arena_format(arena, "[%s]", text_string(&text));
    text_free(&text);
    return whole;
}

isl_map *piece_times(const Piece *piece, int depth) {
    isl_map *times = isl_map_from_domain(isl_set_copy(piece->domain));
    for (int i = 0; i <= 2 * depth; i++) {
        if (i % 2 && i / 2 < piece->depth)
            times = isl_map_flat_range_product(
                times, isl_map_from_aff(isl_aff_copy(piece->axes[i / 2].value)));
        else
            times =
                isl_map_fix_si(isl_map_add_dims(times, isl_dim_out, 1), isl_dim_out, (unsigned)i,
                               i % 2 == 0 && i / 2 <= piece->depth ? piece->beta[i / 2] : 0);
    }
    return times;
}

int order_depth(const Order *order) {
    int depth = 0;
    LIST_EACH (piece, &order->pieces)
        depth = piece->depth > depth ? piece->depth : depth;
    return depth;
}

static long take_number(isl_val *value) {
    long number = isl_val_is_int(value) == isl_bool_true ? isl_val_get_num_si(value) : 0;
    isl_val_free(value);
    return number;
}

long aff_coefficient(isl_aff *aff, enum isl_dim_type type, int position) {
    return take_number(isl_aff_get_coefficient_val(aff, type, position));
}

long aff_constant(isl_aff *aff) {
    return take_number(isl_aff_get_constant_val(aff));
}

bool order_runs_each_once(const Order *order) {
    LIST_EACH (piece, &order->pieces) {
        isl_map *times = piece_times(piece, piece->depth);
        bool is_once = isl_map_is_injective(times) != isl_bool_false;
        isl_map_free(times);
        if (!is_once)
            return false;
    }
    return true;
}
