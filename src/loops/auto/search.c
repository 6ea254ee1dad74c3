// Arranges each loop in the way that is estimated to be fastest: as it is, split, permuted and
// tiled, or as isl's scheduler has it. A later way must beat the earlier and simpler ones by a
// margin.
#include "loops/auto/planner.h"

#include <math.h>

enum {
    STEP_BUDGET = 1, // seconds for one judgement or one schedule
    MOST_TRIES = 400,
};

static const double margin = 0.93, tiling_handicap = 1.08;

// Where in the tree a loop stands, and what may be done with it.
typedef struct {
    Planner *planner;
    int depth;
    bool is_in_parallel;
    bool is_as_written; // the loops around it are, and it
    bool may_reschedule;
    int *tries;
} Site;

typedef struct {
    Judgement judgement;
    Leeways leeways; // empty if the order is not legal
} Verdict;

static Choice arrange(Site site, const Order *loop);

static Verdict judge(Site site, const Order *order) {
    nest_set_budget(order->nest, STEP_BUDGET);
    Verdict verdict = {.judgement = order_judge(order, site.depth - 1)};
    if (!verdict.judgement.broken.dependence && !nest_trouble(order->nest))
        verdict.leeways = leeways_find(site.planner, order, &verdict.judgement, site.depth - 1);
    site.planner->ran_out |= nest_is_over_budget(order->nest) || ++*site.tries > MOST_TRIES;
    nest_set_budget(order->nest, STEP_BUDGET);
    return verdict;
}

static void verdict_free(Verdict *verdict) {
    judgement_free(&verdict->judgement);
    LIST_FREE(&verdict->leeways);
}

static double cycles_of(Site site, Order *order, const Verdict *verdict) {
    if (!verdict->leeways.count)
        return INFINITY;
    double handicap = !order_is_tiled(order)                         ? 1
                      : site.planner->leaning.tiling == TILES_ALWAYS ? 0.2
                                                                     : tiling_handicap;
    return handicap *
           estimate(site.planner, order, &verdict->leeways, site.depth - 1, site.is_in_parallel);
}

// Uses up the order.
static Choice choice_of(Site site, Order order) {
    Verdict verdict = judge(site, &order);
    double cycles = cycles_of(site, &order, &verdict);
    verdict_free(&verdict);
    return (Choice){order, cycles};
}

// Uses up the rival.
static void keep_better(Choice *best, Choice rival, double share) {
    bool wins = rival.cycles < best->cycles * share;
    order_free(wins ? &best->order : &rival.order);
    *best = wins ? rival : *best;
}

static bool share_array(const Order *one, const Order *other) {
    LIST_EACH (first, &one->pieces)
        LIST_EACH (second, &other->pieces)
            LIST_EACH (access, &first->statement->accesses)
                LIST_EACH (later, &second->statement->accesses)
                    if (access->array == later->array && access->subscript_count)
                        return true;
    return false;
}

static bool is_plain_loop(const Order *order, int depth) {
    Branch first = order_branch(order, 0, depth);
    return order->pieces.count && first.end == order->pieces.count &&
           branch_is_loop(order, first) && !order_is_tiled(order);
}

static Order joined(const Order *one, const Order *other, int depth) {
    Order both = order_copy(one);
    order_append(&both, other, depth);
    return both;
}

// The second may run an iteration behind. Returns whether `one` has taken in the other.
static bool fuse_if_faster(Site site, Order *one, const Order *other) {
    if (!is_plain_loop(one, site.depth) || !is_plain_loop(other, site.depth) ||
        !share_array(one, other) || one->pieces.count + other->pieces.count > MOST_PLANNED ||
        *site.tries > MOST_TRIES)
        return false;
    Choice best = choice_of(site, joined(one, other, site.depth));
    int deepest =
        (int)fmin(order_perfect_depth(one, site.depth), order_perfect_depth(other, site.depth));
    for (int lag = 0; lag < 2; lag++) {
        for (int last = site.depth; last <= deepest; last++) {
            Order both = joined(one, other, site.depth);
            for (Piece *piece = both.pieces.items + one->pieces.count;
                 piece < both.pieces.items + both.pieces.count; piece++)
                piece->axes[site.depth - 1].value = KEEP(
                    both.nest, aff,
                    isl_aff_add_constant_si(isl_aff_copy(piece->axes[site.depth - 1].value), lag));
            order_fuse(&both, site.depth, last);
            keep_better(&best, choice_of(site, both), margin);
        }
    }
    bool fuses = is_plain_loop(&best.order, site.depth);
    order_free(fuses ? one : &best.order);
    *one = fuses ? best.order : *one;
    return fuses;
}

// Of the branches at the site's depth.
static Order arrange_each(Site site, const Order *order, bool may_fuse) {
    Order whole = {order->nest, .context = order->context}, last = whole;
    Branch parent = {0, order->pieces.count, site.depth - 1};
    EACH_BRANCH (child, order, parent) {
        Order part = order_part(order, child),
              next = branch_is_loop(order, child) ? arrange(site, &part).order : order_copy(&part);
        order_free(&part);
        if (may_fuse && fuse_if_faster(site, &last, &next)) {
            order_free(&next);
            continue;
        }
        order_append(&whole, &last, site.depth);
        order_free(&last);
        last = next;
    }
    order_append(&whole, &last, site.depth);
    order_free(&last);
    return whole;
}

static Site below(Site site, int depth, bool is_parallel) {
    site.depth = depth + 1;
    site.is_in_parallel |= is_parallel;
    return site;
}

static void set_sizes(Order *order, int first, int last, int outer, int inner) {
    LIST_EACH (piece, &order->pieces)
        for (int depth = first; depth <= last; depth++)
            piece->axes[depth - 1].plan.size = depth < last ? outer : inner;
}

static void try_sizes(Site site, Order *order, const Verdict *verdict, int last, Choice *best) {
    const Leaning *leaning = &site.planner->leaning;
    keep_better(best, (Choice){order_copy(order), cycles_of(site, order, verdict)}, margin);
    if (leaning->tiling == TILES_NEVER || order_is_tiled(order) || !verdict->leeways.count)
        return;
    Choice tiled = {.cycles = INFINITY};
    for (const int *outer = leaning->outer_size ? (const int[]){leaning->outer_size, 0}
                                                : (const int[]){32, 16, 64, 8, 0};
         *outer; outer++) {
        for (const int *inner = leaning->inner_size ? (const int[]){leaning->inner_size, 0}
                                                    : (const int[]){128, 256, 64, 512, 32, 1024, 0};
             *inner; inner++) {
            Order copy = order_copy(order);
            set_sizes(&copy, site.depth, last, *outer, *inner);
            keep_better(&tiled, (Choice){copy, cycles_of(site, &copy, verdict)}, 0.98);
        }
    }
    keep_better(best, tiled, margin);
}

// With its statements together, and with them apart below the band's first loop. Uses up the order.
static void try_points(Site site, Order order, int last, Choice *best) {
    Verdict verdict = judge(site, &order);
    try_sizes(site, &order, &verdict, last, best);
    if (verdict.leeways.count &&
        order_distribute(&order, &verdict.judgement, site.depth + 1, last)) {
        verdict_free(&verdict);
        verdict = judge(site, &order);
        try_sizes(site, &order, &verdict, last, best);
    }
    verdict_free(&verdict);
    order_free(&order);
}

// A free loop's tiles go outermost. With none, the first two make a wavefront.
static void plan_tiles(Order *order, int first, int last, int free_depth) {
    LIST_EACH (piece, &order->pieces) {
        for (int depth = first; depth <= last; depth++) {
            int rank = depth == free_depth ? 0 : depth - first + (depth < free_depth);
            piece->axes[depth - 1].plan = (TilePlan){
                piece->axes[depth - 1].value, 0,    rank, free_depth ? rank == 0 : rank == 1,
                !free_depth && rank == 0,     false};
        }
    }
}

static int first_free(const Band *band, int first, int last, int except) {
    for (int depth = first; depth <= last; depth++)
        if (band->is_free[depth - 1] && depth != except)
            return depth;
    return 0;
}

// Along a diagonal, the innermost loop's iterations do not wait for each other.
static Order skewed(const Order *order, int last) {
    Order copy = order_copy(order);
    LIST_EACH (piece, &copy.pieces)
        piece->axes[last - 2].value = KEEP(copy.nest, aff,
                                           isl_aff_add(isl_aff_copy(piece->axes[last - 2].value),
                                                       isl_aff_copy(piece->axes[last - 1].value)));
    return copy;
}

static void try_band(Site site, const Order *loop, const Band *band, int last, Choice *best) {
    int first = site.depth, free_depth = first_free(band, first, last, 0);
    Site inner_site = below(site, last, true);
    inner_site.may_reschedule = false;
    Order base = arrange_each(inner_site, loop, false);
    plan_tiles(&base, first, last, free_depth);
    for (int inner = last; inner >= first && *site.tries <= MOST_TRIES; inner--) {
        Order order = order_copy(&base);
        int outer = first_free(band, first, last, inner);
        order_move_axis(&order, inner, last);
        if (outer)
            order_move_axis(&order, outer - (outer > inner), first);
        try_points(site, order, last, best);
    }
    if (!free_depth && branch_is_innermost(&base, order_branch(&base, 0, last)))
        try_points(site, skewed(&base, last), last, best);
    order_free(&base);
}

// Returns the depth of its last loop, which is the site's if there is no band.
static int find_band(Site site, const Order *loop, const Judgement *judgement, Band *band) {
    int last = order_perfect_depth(loop, site.depth);
    while (last > site.depth &&
           !(*band = band_examine(loop, judgement, order_branch(loop, 0, site.depth), last))
                .is_permutable)
        last--;
    return last;
}

// Uses up the order.
static void try_parts(Site site, Order parts, bool exists, Choice *best) {
    site.is_as_written = site.may_reschedule = false;
    site.planner->ran_out |= nest_is_over_budget(parts.nest);
    if (exists)
        keep_better(best, choice_of(site, arrange_each(site, &parts, false)), margin);
    order_free(&parts);
}

static Choice arrange(Site site, const Order *loop) {
    Verdict verdict = judge(site, loop);
    Order own = order_copy(loop);
    Choice best = {own, cycles_of(site, &own, &verdict)};
    if (verdict.leeways.count && loop->pieces.count <= MOST_PLANNED && *site.tries <= MOST_TRIES) {
        Branch whole = order_branch(loop, 0, site.depth);
        Band band = {0};
        int last = find_band(site, loop, &verdict.judgement, &band);
        if (!branch_is_innermost(loop, whole) && (site.is_as_written || last == site.depth))
            keep_better(&best,
                        choice_of(site, arrange_each(below(site, site.depth,
                                                           loop_may_be_marked(&own, whole)),
                                                     loop, site.is_as_written)),
                        margin);
        if (last > site.depth)
            try_band(site, loop, &band, last, &best);
        Order parts = order_copy(loop);
        try_parts(site, parts, order_distribute(&parts, &verdict.judgement, site.depth, site.depth),
                  &best);
        if (site.may_reschedule && !branch_is_innermost(loop, whole) && last < order_depth(loop)) {
            parts = order_copy(loop);
            bool exists = order_reschedule(&parts, &verdict.judgement, site.depth);
            try_parts(site, parts, exists, &best);
        }
    }
    verdict_free(&verdict);
    return best;
}

Choice search(Planner *planner, const Order *order, bool may_reschedule) {
    Site site = {planner, 1, false, true, may_reschedule, &(int){0}};
    return choice_of(site, planner->leaning.keeps_order ? order_copy(order)
                                                        : arrange_each(site, order, true));
}
