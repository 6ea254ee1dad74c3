// The steps that move, add and remove loops, and leave each piece its instances.
#include "loops/steps/move.h"

#include <string.h>

static void swap(const Move *move, int one, int other, bool with_names) {
    EACH_MOVED (piece) {
        Axis first = piece->axes[one - 1], second = piece->axes[other - 1];
        piece->axes[one - 1] = second;
        piece->axes[other - 1] = first;
        if (!with_names) {
            piece->axes[one - 1].name = first.name;
            piece->axes[other - 1].name = second.name;
        }
    }
}

Complaint step_interchange(const Move *move) {
    swap(move, number(move, 1), number(move, 2), move->count < 4 || number(move, 3));
    return NULL;
}

Complaint step_split(const Move *move) {
    int depth = number(move, 1);
    if (depth > move->branch.depth)
        return COMPLAINT("the beta must name something within the loop at depth %d", depth);
    Branch loop = order_branch(move->order, move->branch.first, depth);
    spread(move, depth - 1);
    for (size_t i = move->branch.end; i < loop.end; i++)
        move->order->pieces.items[i].beta[depth - 1]++;
    return NULL;
}

Complaint step_fuse(const Move *move) {
    int depth = move->branch.depth;
    Branch parent = order_branch(move->order, move->branch.first, depth - 1),
           next = order_branch(move->order, move->branch.end, depth);
    if (next.first >= parent.end || !branch_is_loop(move->order, next))
        return depth == 1 && next.first >= parent.end
                   ? "no loop follows that one in the nest; --nest FIRST-LAST or '#pragma scop' "
                     "takes in more lines"
                   : "no loop follows that one; 'embed' puts a statement in one";
    int children = move->order->pieces.items[move->branch.end - 1].beta[depth] + 1;
    EACH_PIECE (piece, move->order, next) {
        piece->beta[depth - 1]--;
        piece->beta[depth] += children;
    }
    return NULL;
}

Complaint step_reorder(const Move *move) {
    const StepArgument *places = &move->arguments[1];
    const Piece *last = &move->order->pieces.items[move->branch.end - 1];
    int depth = move->branch.depth, children = last->depth >= depth ? last->beta[depth] + 1 : 0;
    uint64_t seen = 0;
    for (int i = 0; i < places->count; i++)
        seen |= places->numbers[i] >= 0 && places->numbers[i] < places->count
                    ? UINT64_C(1) << places->numbers[i]
                    : 0;
    if (!children || places->count != children || __builtin_popcountll(seen) != children)
        return COMPLAINT("that has %d children, so the order must have each number below %d once",
                         children, children);
    EACH_MOVED (piece)
        piece->beta[depth] = places->numbers[piece->beta[depth]];
    return NULL;
}

static void insert_axis(Piece *piece, int index, Axis added, int beta_index) {
    memmove(&piece->axes[index + 1], &piece->axes[index],
            (size_t)(piece->depth - index) * sizeof added);
    memmove(&piece->beta[beta_index + 1], &piece->beta[beta_index],
            (size_t)(piece->depth + 1 - beta_index) * sizeof(int));
    piece->axes[index] = added;
    piece->beta[beta_index] = 0;
    piece->depth++;
}

static Complaint add_strips(const Move *move, int size) {
    int depth = number(move, 1);
    EACH_MOVED (piece) {
        if (piece->depth == MOST_DEPTH)
            return COMPLAINT("loops may be nested %d deep", MOST_DEPTH);
        Axis strips = {.name = COMPLAINT("%s_tile", piece->axes[depth - 1].name), true};
        set_axis(move, &strips,
                 isl_aff_floor(isl_aff_scale_down_val(isl_aff_copy(piece->axes[depth - 1].value),
                                                      value_of(move, size))));
        insert_axis(piece, depth - 1, strips,
                    depth > move->branch.depth ? depth : move->branch.depth);
    }
    return NULL;
}

Complaint step_stripmine(const Move *move) {
    return add_strips(move, number(move, 2));
}

Complaint step_tile(const Move *move) {
    Complaint complaint = add_strips(move, number(move, 3));
    if (!complaint)
        swap(move, number(move, 1), number(move, 2), true);
    return complaint;
}

// The loop that goes must have one child, which takes its place.
static Complaint remove_axis(const Move *move, int depth) {
    int index = depth > move->branch.depth
                    ? depth
                    : move->branch.depth - !branch_is_loop(move->order, move->branch);
    EACH_MOVED (piece)
        if (order_branch(move->order, (size_t)(piece - move->order->pieces.items), index).end !=
            order_branch(move->order, (size_t)(piece - move->order->pieces.items), index + 1).end)
            return "the loop that would go holds more than one thing; 'split' it first";
    if (move->order->pieces.items[move->branch.first].beta[index])
        return "the loop that would go holds more than one thing; 'split' it first";
    EACH_MOVED (piece) {
        memmove(&piece->axes[depth - 1], &piece->axes[depth],
                (size_t)(piece->depth - depth) * sizeof(Axis));
        memmove(&piece->beta[index], &piece->beta[index + 1],
                (size_t)(piece->depth-- - index) * sizeof(int));
    }
    return NULL;
}

Complaint step_linearize(const Move *move) {
    return remove_axis(move, number(move, 1));
}

Complaint step_embed(const Move *move) {
    Piece *piece = &move->order->pieces.items[move->branch.first];
    if (piece->depth == MOST_DEPTH)
        return COMPLAINT("loops may be nested %d deep", MOST_DEPTH);
    insert_axis(piece, piece->depth, (Axis){KEEP(move->nest, aff, zero_on(piece)), .name = ""},
                piece->depth + 1);
    return NULL;
}

Complaint step_unembed(const Move *move) {
    return move->branch.depth > 1 ? remove_axis(move, move->branch.depth - 1)
                                  : "that statement is in no loop";
}
