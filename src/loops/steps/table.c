// The table of steps, and the check of a step's arguments against its row.
#include "base/spelling.h"
#include "base/strings.h"
#include "loops/steps/move.h"

#include <string.h>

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
    {"shift", "bd[n", "beta, depth, [parameters], constant", step_shift},
    {"skew", "bddn", "beta, depth, other depth, factor", step_skew},
    {"reshape", "bdnn", "beta, depth, counter, factor", step_reshape},
    {"reverse", "bd", "beta, depth", step_reverse},
    {"grain", "bdp", "beta, depth, factor", step_grain},
    {"densify", "bd", "beta, depth", step_densify},
    {"interchange", "bdd?n", "beta, depth, other depth", step_interchange},
    {"split", "bd", "beta, depth", step_split},
    {"fission", "bd", "beta, depth", step_split},
    {"distribute", "bd", "beta, depth", step_split},
    {"fuse", "l", "loop", step_fuse},
    {"merge", "l", "loop", step_fuse},
    {"reorder", "b[", "loop, [order]", step_reorder},
    {"stripmine", "bdp?n", "loop, depth, size", step_stripmine},
    {"linearize", "bd", "loop, depth", step_linearize},
    {"tile", "bddp?n", "loop, depth, outer depth, size", step_tile},
    {"iss", "b{", "loop, {axes|counters|parameters|constant}", step_iss},
    {"collapse", "b", "loop", step_collapse},
    {"peel", "l{", "loop, {parameters|constant}", step_peel},
    {"unroll", "lp", "loop, factor", step_unroll},
    {"unroll_noepilog", "lp", "loop, factor", step_unroll_noepilog},
    {"embed", "s", "statement", step_embed},
    {"unembed", "s", "statement", step_unembed},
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
