// The steps that divide a piece's instances among several pieces, or join them again.
#include "loops/steps/move.h"

enum {
    MOST_COPIES = 64
};

// The groups are the current axes, the written counters, the parameters and a constant.
static Complaint read_sum(const Move *move, const Piece *piece, isl_aff **sum) {
    const StepArgument *groups = &move->arguments[1];
    const int limits[] = {piece->depth, piece->statement->depth, (int)move->nest->parameters.count,
                          1};
    static const char *const names[] = {"current loops", "written counters", "parameters",
                                        "constant"};
    *sum = zero_on(piece);
    for (int i = 0, start = 0; i < groups->group_count; start = groups->group_ends[i++]) {
        int group = 4 - groups->group_count + i, count = groups->group_ends[i] - start;
        const int *numbers = groups->numbers + start;
        while (count && !numbers[count - 1])
            count--;
        if (count > limits[group])
            return isl_aff_free(*sum),
                   COMPLAINT("this gives %d numbers for the %s, of which there are %d", count,
                             names[group], limits[group]);
        for (int j = 0; group == 0 && j < count; j++)
            *sum = isl_aff_add(*sum, times(move, piece->axes[j].value, numbers[j]));
        if (group == 1 || group == 2)
            *sum = add_terms(*sum, group == 1 ? isl_dim_in : isl_dim_param, numbers, count);
        if (group == 3 && count)
            *sum = isl_aff_add_constant_si(*sum, numbers[0]);
    }
    return NULL;
}

static isl_set *part_of(const Move *move, const Piece *piece, isl_set *where) {
    return KEEP(move->nest, set,
                isl_set_coalesce(isl_set_intersect(isl_set_copy(piece->domain), where)));
}

// A peel's sum has the loop's own axis too, and its second part is a loop of its own.
static Complaint divide(const Move *move, bool peels) {
    int depth = move->branch.depth;
    for (int index = 0; index <= MOST_DEPTH; index++)
        spread(move, index);
    for (size_t i = move->branch.first; i < move->branch.end; i++) {
        Piece *piece = &move->order->pieces.items[i], second = *piece;
        isl_aff *sum;
        Complaint complaint = read_sum(move, piece, &sum);
        if (complaint)
            return complaint;
        sum = peels ? isl_aff_add(sum, isl_aff_copy(piece->axes[depth - 1].value)) : sum;
        isl_set *failing = isl_set_from_basic_set(isl_aff_neg_basic_set(sum));
        second.domain = part_of(move, piece, isl_set_complement(isl_set_copy(failing)));
        piece->domain = part_of(move, piece, failing);
        second.beta[peels ? depth - 1 : second.depth]++;
        LIST_ADD(&move->order->pieces, second);
    }
    return NULL;
}

Complaint step_iss(const Move *move) {
    return divide(move, false);
}

Complaint step_peel(const Move *move) {
    return move->arguments[1].group_count > 2 ? "this takes {parameters|constant}"
                                              : divide(move, true);
}

static bool can_rejoin(const Piece *one, const Piece *other) {
    bool can = one->statement == other->statement && one->depth == other->depth &&
               pieces_shared_depth(one, other) == one->depth;
    for (int i = 0; can && i < one->depth; i++)
        can = isl_aff_plain_is_equal(one->axes[i].value, other->axes[i].value) == isl_bool_true;
    return can;
}

Complaint step_collapse(const Move *move) {
    Piece *pieces = move->order->pieces.items;
    size_t kept = move->branch.first, count = move->order->pieces.count;
    for (size_t i = kept; i < count; i++) {
        pieces[kept++] = pieces[i];
        if (i + 1 < move->branch.end && can_rejoin(&pieces[i], &pieces[i + 1])) {
            pieces[kept - 1].domain =
                KEEP(move->nest, set,
                     isl_set_coalesce(isl_set_union(isl_set_copy(pieces[i].domain),
                                                    isl_set_copy(pieces[i + 1].domain))));
            i++;
        }
    }
    move->order->pieces.count = kept;
    return kept == count ? "no two neighbours there are parts of one statement, on the same axes"
                         : NULL;
}

// From each instance of a piece to all the values that its loop takes in that run.
static isl_map *loop_values(const Move *move, const Piece *piece) {
    int depth = move->branch.depth;
    isl_set *values = NULL;
    EACH_MOVED (each) {
        isl_set *own = isl_map_range(piece_times(each, depth));
        values = values ? isl_set_union(values, own) : own;
    }
    values = isl_set_project_out(values, isl_dim_set, 2 * (unsigned)depth, 1);
    return isl_map_apply_range(piece_times(piece, depth - 1),
                               isl_map_move_dims(isl_map_from_range(values), isl_dim_in, 0,
                                                 isl_dim_out, 0, 2 * (unsigned)depth - 1));
}

static isl_pw_aff *least_of(isl_map *values) {
    isl_pw_multi_aff *function = isl_map_lexmin_pw_multi_aff(isl_map_copy(values));
    isl_pw_aff *value = isl_pw_multi_aff_get_pw_aff(function, 0);
    isl_pw_multi_aff_free(function);
    return value;
}

static isl_stat take_aff(isl_set *where, isl_aff *aff, void *taken) {
    isl_set_free(where);
    *(isl_aff **)taken = aff;
    return isl_stat_ok;
}

// Groups start at the loop's first value, if that has one form; and otherwise at multiples.
static void add_copies(const Move *move, const Piece *piece, bool has_remainder, Order *copies) {
    int depth = move->branch.depth, factor = number(move, 1);
    isl_map *values = loop_values(move, piece);
    isl_pw_aff *least = least_of(values);
    isl_aff *own = piece->axes[depth - 1].value, *anchor = NULL;
    if (isl_pw_aff_n_piece(least) == 1)
        isl_pw_aff_foreach_piece(least, take_aff, &anchor);
    anchor = anchor ? isl_aff_align_params(anchor, isl_set_get_space(piece->statement->domain))
                    : zero_on(piece);
    isl_aff *rank =
        KEEP(move->nest, aff,
             isl_aff_mod_val(isl_aff_sub(isl_aff_copy(own), anchor), value_of(move, factor)));
    isl_aff *last =
        isl_aff_add_constant_si(isl_aff_sub(isl_aff_copy(own), isl_aff_copy(rank)), factor - 1);
    isl_map *onwards = isl_map_lex_le(isl_space_range(isl_map_get_space(values)));
    isl_set *full = isl_set_compute_divs(isl_map_domain(
        isl_map_intersect(values, isl_map_apply_range(isl_map_from_aff(last), onwards))));
    isl_pw_aff_free(least);
    Piece copy = *piece;
    copy.domain = part_of(move, piece, isl_set_complement(isl_set_copy(full)));
    copy.beta[depth - 1]++;
    if (has_remainder)
        LIST_ADD(&copies->pieces, copy);
    int children = move->order->pieces.items[move->branch.end - 1].beta[depth] + 1;
    for (int i = 0; i < factor; i++) {
        copy = *piece;
        isl_set *ranked = isl_set_from_basic_set(
            isl_aff_zero_basic_set(isl_aff_add_constant_si(isl_aff_copy(rank), -i)));
        copy.domain = part_of(
            move, piece, has_remainder ? isl_set_intersect(ranked, isl_set_copy(full)) : ranked);
        set_axis(move, &copy.axes[depth - 1], isl_aff_add_constant_si(isl_aff_copy(own), -i));
        copy.beta[depth] += i * children;
        LIST_ADD(&copies->pieces, copy);
    }
    isl_set_free(full);
}

static Complaint unroll_loop(const Move *move, bool has_remainder) {
    if (number(move, 1) > MOST_COPIES)
        return COMPLAINT("a loop may be unrolled %d times", MOST_COPIES);
    Order *order = move->order, copies = {order->nest, .context = order->context};
    spread(move, move->branch.depth - 1);
    for (size_t i = 0; i < order->pieces.count; i++) {
        if (i >= move->branch.first && i < move->branch.end)
            add_copies(move, &order->pieces.items[i], has_remainder, &copies);
        else
            LIST_ADD(&copies.pieces, order->pieces.items[i]);
    }
    order_free(order);
    *order = copies;
    return NULL;
}

Complaint step_unroll(const Move *move) {
    return unroll_loop(move, true);
}

Complaint step_unroll_noepilog(const Move *move) {
    return unroll_loop(move, false);
}
