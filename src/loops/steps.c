// The steps of a script. Each changes the pieces under a beta, and none looks at dependences.
#include "loops/script.h"

#include "base/spelling.h"
#include "base/strings.h"

#include <isl/local_space.h>
#include <string.h>

enum {
    MOST_COPIES = 64
};

typedef struct {
    Order *order;
    Nest *nest;
    Branch branch; // that the first argument names
    const StepArgument *arguments;
    int count;
} Move;

typedef const char *Complaint;

#define EACH_MOVED(piece) EACH_PIECE (piece, move->order, move->branch)
#define COMPLAINT(...) arena_format(&move->nest->arena, __VA_ARGS__)

static int number(const Move *move, int index) {
    return move->arguments[index].numbers[0];
}

static Axis *axis(const Move *move, Piece *piece, int index) {
    return &piece->axes[number(move, index) - 1];
}

static isl_val *value_of(const Move *move, long value) {
    return isl_val_int_from_si(move->nest->isl, value);
}

static isl_aff *times(const Move *move, isl_aff *aff, long factor) {
    return isl_aff_scale_val(isl_aff_copy(aff), value_of(move, factor));
}

static void set_axis(const Move *move, Axis *changed, isl_aff *value) {
    changed->value = KEEP(move->nest, aff, value);
}

static isl_aff *zero_on(const Piece *piece) {
    return isl_aff_zero_on_domain(
        isl_local_space_from_space(isl_set_get_space(piece->statement->domain)));
}

static isl_aff *add_terms(isl_aff *sum, enum isl_dim_type type, const int *numbers, int count) {
    for (int i = 0; i < count; i++)
        sum = isl_aff_add_coefficient_si(sum, type, i, numbers[i]);
    return sum;
}

static Complaint check_parameters(const Move *move, int count) {
    return (size_t)count > move->nest->parameters.count
               ? COMPLAINT("the nest has %zu parameters, and this gives %d",
                           move->nest->parameters.count, count)
               : NULL;
}

static Complaint shift(const Move *move) {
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

static Complaint skew(const Move *move) {
    if (number(move, 1) == number(move, 2))
        return "a loop cannot be skewed by itself";
    EACH_MOVED (piece)
        set_axis(move, axis(move, piece, 1),
                 isl_aff_sub(isl_aff_copy(axis(move, piece, 1)->value),
                             times(move, axis(move, piece, 2)->value, number(move, 3))));
    return NULL;
}

static Complaint reshape(const Move *move) {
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

static Complaint reverse(const Move *move) {
    return scale(move, -1);
}

static Complaint grain(const Move *move) {
    return scale(move, number(move, 2));
}

static long common_divisor(long one, long other) {
    return other ? common_divisor(other, one % other) : labs(one);
}

// What is left over of a constant is dropped.
static Complaint densify(const Move *move) {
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

static Complaint interchange(const Move *move) {
    swap(move, number(move, 1), number(move, 2), move->count < 4 || number(move, 3));
    return NULL;
}

// Leaves room after each beta at one index.
static void spread(const Move *move, int index) {
    LIST_EACH (piece, &move->order->pieces)
        if (index <= piece->depth)
            piece->beta[index] *= 2;
}

static Complaint split(const Move *move) {
    int depth = number(move, 1);
    if (depth > move->branch.depth)
        return COMPLAINT("the beta must name something within the loop at depth %d", depth);
    Branch loop = order_branch(move->order, move->branch.first, depth);
    spread(move, depth - 1);
    for (size_t i = move->branch.end; i < loop.end; i++)
        move->order->pieces.items[i].beta[depth - 1]++;
    return NULL;
}

static Complaint fuse(const Move *move) {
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

static Complaint reorder(const Move *move) {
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

static Complaint stripmine(const Move *move) {
    return add_strips(move, number(move, 2));
}

static Complaint tile(const Move *move) {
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

static Complaint linearize(const Move *move) {
    return remove_axis(move, number(move, 1));
}

static Complaint embed(const Move *move) {
    Piece *piece = &move->order->pieces.items[move->branch.first];
    if (piece->depth == MOST_DEPTH)
        return COMPLAINT("loops may be nested %d deep", MOST_DEPTH);
    insert_axis(piece, piece->depth, (Axis){KEEP(move->nest, aff, zero_on(piece)), .name = ""},
                piece->depth + 1);
    return NULL;
}

static Complaint unembed(const Move *move) {
    return move->branch.depth > 1 ? remove_axis(move, move->branch.depth - 1)
                                  : "that statement is in no loop";
}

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

static Complaint iss(const Move *move) {
    return divide(move, false);
}

static Complaint peel(const Move *move) {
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

static Complaint collapse(const Move *move) {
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

static Complaint unroll(const Move *move) {
    return unroll_loop(move, true);
}

static Complaint unroll_noepilog(const Move *move) {
    return unroll_loop(move, false);
}

static Complaint context(const Move *move) {
    const StepArgument *list = move->arguments;
    if ((size_t)list->count != move->nest->parameters.count + 2 || (list->numbers[0] | 1) != 1)
        return COMPLAINT(
            "this takes 0 or 1, a number for each of the %zu parameters, and a constant",
            move->nest->parameters.count);
    isl_aff *sum =
        isl_aff_zero_on_domain(isl_local_space_from_space(isl_set_get_space(move->nest->assumed)));
    isl_pw_aff *value = isl_pw_aff_from_aff(
        isl_aff_add_constant_si(add_terms(sum, isl_dim_param, list->numbers + 1, list->count - 2),
                                list->numbers[list->count - 1]));
    move->order->context = KEEP(
        move->nest, set,
        isl_set_intersect(isl_set_copy(move->order->context),
                          (list->numbers[0] ? isl_pw_aff_nonneg_set : isl_pw_aff_zero_set)(value)));
    return isl_set_is_empty(move->order->context) == isl_bool_true ? "that can never hold" : NULL;
}

static Complaint serial(const Move *move) {
    EACH_MOVED (piece)
        for (int i = move->branch.depth ? move->branch.depth - 1 : 0;
             i < (move->branch.depth ? move->branch.depth : piece->depth); i++)
            piece->axes[i].is_serial = true;
    return NULL;
}

static Complaint fold(const Move *move) {
    return storage_fold(move->nest, move->order->pieces.items[move->branch.first].statement);
}

static Complaint expand(const Move *move) {
    return storage_expand(move->nest, move->order->pieces.items[move->branch.first].statement);
}

// A letter for each argument. The first is a beta: b for any, l for a loop's, s for a statement's.
// Then d is a depth, n a number, p one above zero, and [ and { are lists. Those after ? may be left
// out.
static const struct StepKind {
    const char *name, *letters, *form;
    Complaint (*take)(const Move *move);
} kinds[] = {
    {"shift", "bd[n", "beta, depth, [parameters], constant", shift},
    {"skew", "bddn", "beta, depth, other depth, factor", skew},
    {"reshape", "bdnn", "beta, depth, counter, factor", reshape},
    {"reverse", "bd", "beta, depth", reverse},
    {"grain", "bdp", "beta, depth, factor", grain},
    {"densify", "bd", "beta, depth", densify},
    {"interchange", "bdd?n", "beta, depth, other depth", interchange},
    {"split", "bd", "beta, depth", split},
    {"fission", "bd", "beta, depth", split},
    {"distribute", "bd", "beta, depth", split},
    {"fuse", "l", "loop", fuse},
    {"merge", "l", "loop", fuse},
    {"reorder", "b[", "loop, [order]", reorder},
    {"stripmine", "bdp?n", "loop, depth, size", stripmine},
    {"linearize", "bd", "loop, depth", linearize},
    {"tile", "bddp?n", "loop, depth, outer depth, size", tile},
    {"iss", "b{", "loop, {axes|counters|parameters|constant}", iss},
    {"collapse", "b", "loop", collapse},
    {"peel", "l{", "loop, {parameters|constant}", peel},
    {"unroll", "lp", "loop, factor", unroll},
    {"unroll_noepilog", "lp", "loop, factor", unroll_noepilog},
    {"embed", "s", "statement", embed},
    {"unembed", "s", "statement", unembed},
    {"context", "[", "[0 or 1, parameters, constant]", context},
    {"serial", "b", "loop", serial},
    {"fold", "s", "statement", fold},
    {"expand", "s", "statement", expand},
};

static Complaint find_branch(Move *move, char letter) {
    const StepArgument *beta = move->arguments;
    const char *text = beta_text(beta->numbers, beta->count, &move->nest->arena);
    LIST_EACH (piece, &move->order->pieces) {
        if (beta->count > piece->depth + 1 ||
            memcmp(piece->beta, beta->numbers, (size_t)beta->count * sizeof(int)) != 0)
            continue;
        move->branch =
            order_branch(move->order, (size_t)(piece - move->order->pieces.items), beta->count);
        if (letter == 'l' && !branch_is_loop(move->order, move->branch))
            return COMPLAINT("%s is not a loop", text);
        return letter == 's' && beta->count != piece->depth + 1
                   ? COMPLAINT("%s is not a statement", text)
                   : NULL;
    }
    return COMPLAINT("there is no %s at this step; 'heddle loops show' gives the betas, which each "
                     "step numbers afresh",
                     text);
}

static Complaint check_argument(Move *move, char letter, int index) {
    if (strchr("bls", letter))
        return find_branch(move, letter);
    if (letter == 'p' && number(move, index) < 1)
        return COMPLAINT("%d is not above zero", number(move, index));
    EACH_MOVED (piece)
        if (letter == 'd' && (number(move, index) < 1 || number(move, index) > piece->depth))
            return COMPLAINT("there is no depth %d, since the statement %s is in %d loop%s",
                             number(move, index),
                             beta_text(piece->beta, piece->depth + 1, &move->nest->arena),
                             piece->depth, plural(piece->depth));
    return NULL;
}

static Complaint check_arguments(Move *move, const struct StepKind *kind) {
    const char *letter = kind->letters;
    for (int i = 0; i < move->count; i++, letter++) {
        letter += *letter == '?';
        if (!*letter || move->arguments[i].bracket != (strchr("bls[", *letter) ? '['
                                                       : *letter == '{'        ? '{'
                                                                               : 0))
            return COMPLAINT("write this as %s(%s)", kind->name, kind->form);
        Complaint complaint = check_argument(move, *letter, i);
        if (complaint)
            return complaint;
    }
    return *letter && *letter != '?' ? COMPLAINT("write this as %s(%s)", kind->name, kind->form)
                                     : NULL;
}

const char *step_take(Order *order, const Step *step) {
    Move *move = &(Move){order, order->nest, order_root(order), step->arguments, step->count};
    Spelling guess = {.word = step->name};
    for (const struct StepKind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        spelling_consider(&guess, kind->name);
        if (strcmp(kind->name, step->name) != 0)
            continue;
        Complaint complaint = check_arguments(move, kind) ?: kind->take(move);
        order_settle(order);
        return !complaint && order->pieces.count > MOST_PIECES
                   ? COMPLAINT("the nest would have over %d statements", MOST_PIECES)
                   : complaint;
    }
    return guess.best
               ? COMPLAINT("there is no step '%s'; did you mean '%s'?", step->name, guess.best)
               : COMPLAINT("there is no step '%s'", step->name);
}
