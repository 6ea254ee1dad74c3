#include "loops/dependences.h"

#include <isl/point.h>
#include <string.h>

// How far the sink is from the source along an axis.
static isl_aff *distance(const Piece *from, const Piece *to, int axis) {
    isl_aff *source = isl_aff_add_dims(isl_aff_copy(from->axes[axis].value), isl_dim_in,
                                       (unsigned)to->statement->depth);
    return isl_aff_sub(isl_aff_insert_dims(isl_aff_copy(to->axes[axis].value), isl_dim_in, 0,
                                           (unsigned)from->statement->depth),
                       source);
}

static isl_set *pairs_between(const Order *order, isl_map *map, const Piece *from,
                              const Piece *to) {
    map = isl_map_copy(map);
    if (from->domain != from->statement->domain || to->domain != to->statement->domain)
        map = isl_map_intersect_range(isl_map_intersect_domain(map, isl_set_copy(from->domain)),
                                      isl_set_copy(to->domain));
    if (order->context != order->nest->assumed)
        map = isl_map_intersect_params(map, isl_set_copy(order->context));
    return isl_set_flatten(isl_map_wrap(map));
}

// Each uses up its last argument. An answer that isl could not give counts as yes.
static isl_set *unless_empty(isl_set *set) {
    return isl_set_is_empty(set) == isl_bool_true ? isl_set_free(set) : set;
}

static isl_set *where_negative(isl_set *pairs, isl_aff *value) {
    return unless_empty(isl_set_intersect(isl_set_copy(pairs),
                                          isl_set_from_basic_set(isl_aff_neg_basic_set(value))));
}

// The equalities that hold between the two ends of a dependence.
static isl_set *equalities_of(const Dependence *dependence) {
    return isl_set_from_basic_set(
        isl_set_affine_hull(isl_set_flatten(isl_map_wrap(isl_map_copy(dependence->map)))));
}

// Most distances vanish by those alone, which is far quicker to see than by a search for pairs.
static bool vanishes(isl_aff *value, isl_set *equalities) {
    isl_aff *rest = isl_aff_gist(isl_aff_copy(value), isl_set_copy(equalities));
    bool is_zero = isl_aff_plain_is_zero(rest) == isl_bool_true;
    isl_aff_free(rest);
    return is_zero;
}

// Returns the pairs that now run the wrong way round, or NULL.
static isl_set *cross(const Order *order, int fixed, Crossing crossing, isl_set *equalities,
                      Judgement *judgement) {
    const Piece *from = &order->pieces.items[crossing.from],
                *to = &order->pieces.items[crossing.to];
    int shared = pieces_shared_depth(from, to);
    isl_set *pairs = pairs_between(order, crossing.dependence->map, from, to), *broken = NULL;
    for (int axis = 0; axis < fixed; axis++)
        pairs = isl_set_intersect(
            pairs, isl_set_from_basic_set(isl_aff_zero_basic_set(distance(from, to, axis))));
    for (int axis = fixed; axis < shared && pairs; axis++) {
        isl_aff *along = distance(from, to, axis);
        if (vanishes(along, equalities)) {
            isl_aff_free(along);
            continue;
        }
        isl_set *backwards = where_negative(pairs, isl_aff_copy(along));
        crossing.depth = axis + 1;
        // A temporary may be excused for that, and the loop still cannot share it.
        if (backwards)
            LIST_ADD(&judgement->crossings,
                     (Crossing){crossing.dependence, crossing.from, crossing.to, axis + 1,
                                isl_set_copy(backwards)});
        broken = broken && backwards ? isl_set_union(broken, backwards)
                 : broken            ? broken
                                     : backwards;
        crossing.pairs = where_negative(pairs, isl_aff_neg(isl_aff_copy(along)));
        if (crossing.pairs)
            LIST_ADD(&judgement->crossings, crossing);
        pairs = unless_empty(
            isl_set_intersect(pairs, isl_set_from_basic_set(isl_aff_zero_basic_set(along))));
    }
    if (!(pairs = unless_empty(pairs)))
        return broken;
    if (crossing.from >= crossing.to)
        return broken ? isl_set_union(broken, pairs) : pairs;
    LIST_ADD(&judgement->crossings,
             (Crossing){crossing.dependence, crossing.from, crossing.to, 0, pairs});
    return broken;
}

static bool has_statement(const Order *order, const Statement *statement) {
    LIST_EACH (piece, &order->pieces)
        if (piece->statement == statement)
            return true;
    return false;
}

// A temporary may be written in any order that gives each read the value that it had.
static bool keeps_flow(const Order *order, const Array *array) {
    Flows flows = order_flows(order, array);
    bool keeps = true;
    LIST_EACH (old, &order->nest->flows) {
        if (old->array != array || !has_statement(order, old->from) ||
            !has_statement(order, old->to))
            continue;
        isl_map *lost =
            isl_map_intersect_params(isl_map_copy(old->map), isl_set_copy(order->context));
        LIST_EACH (flow, &flows)
            if (flow->from == old->from && flow->to == old->to)
                lost = isl_map_subtract(lost, isl_map_copy(flow->map));
        keeps &= isl_map_is_empty(lost) == isl_bool_true;
        isl_map_free(lost);
    }
    LIST_FREE(&flows);
    return keeps;
}

typedef LIST(const Array *) Arrays;

static bool is_excused(const Order *order, const Array *array, Arrays *excused) {
    LIST_EACH (each, excused)
        if (*each == array)
            return true;
    if (!array->is_temporary || !keeps_flow(order, array))
        return false;
    LIST_ADD(excused, array);
    return true;
}

static void judge_dependence(const Order *order, int fixed, const Dependence *dependence,
                             Arrays *excused, Judgement *judgement) {
    isl_set *equalities = NULL;
    for (size_t from = 0; from < order->pieces.count; from++) {
        for (size_t to = 0;
             order->pieces.items[from].statement == dependence->from && to < order->pieces.count;
             to++) {
            if (order->pieces.items[to].statement != dependence->to || judgement->broken.dependence)
                continue;
            Crossing crossing = {dependence, from, to, 0, NULL};
            equalities = equalities ? equalities : equalities_of(dependence);
            crossing.pairs = cross(order, fixed, crossing, equalities, judgement);
            if (crossing.pairs && !is_excused(order, dependence->source->array, excused))
                judgement->broken = crossing;
            else
                isl_set_free(crossing.pairs);
        }
    }
    isl_set_free(equalities);
}

Judgement order_judge(const Order *order, int fixed) {
    Judgement judgement = {0};
    Arrays excused = {0};
    // A broken flow of a value is the easiest to understand.
    for (DependenceKind kind = DEPENDENCE_FLOW; kind <= DEPENDENCE_OUTPUT; kind++)
        LIST_EACH (dependence, &order->nest->dependences)
            if (dependence->kind == kind)
                judge_dependence(order, fixed, dependence, &excused, &judgement);
    LIST_FREE(&excused);
    return judgement;
}

void judgement_free(Judgement *judgement) {
    isl_set_free(judgement->broken.pairs);
    LIST_EACH (crossing, &judgement->crossings)
        isl_set_free(crossing->pairs);
    LIST_FREE(&judgement->crossings);
}

static bool is_within(Branch branch, size_t piece) {
    return piece >= branch.first && piece < branch.end;
}

static bool stays_in_iteration(const Order *order, const Flow *flow, size_t from, size_t to,
                               Branch loop) {
    const Piece *source = &order->pieces.items[from], *sink = &order->pieces.items[to];
    isl_set *pairs = pairs_between(order, flow->map, source, sink), *same = isl_set_copy(pairs);
    if (!is_within(loop, from) || !is_within(loop, to))
        same = isl_set_subtract(same, isl_set_copy(pairs));
    else
        for (int axis = 0; axis < loop.depth; axis++)
            same = isl_set_intersect(
                same, isl_set_from_basic_set(isl_aff_zero_basic_set(distance(source, sink, axis))));
    bool stays = isl_set_is_subset(pairs, same) == isl_bool_true;
    isl_set_free(pairs);
    isl_set_free(same);
    return stays;
}

// No value of it enters or leaves an iteration by these flows.
static bool flows_stay(const Order *order, const Flows *flows, const Array *array, Branch loop) {
    LIST_EACH (flow, flows) {
        if (flow->array != array)
            continue;
        if (!flow->from || has_statement(order, flow->from) != has_statement(order, flow->to))
            return false;
        for (size_t from = 0; from < order->pieces.count; from++)
            for (size_t to = 0;
                 order->pieces.items[from].statement == flow->from && to < order->pieces.count;
                 to++)
                if (order->pieces.items[to].statement == flow->to &&
                    (is_within(loop, from) || is_within(loop, to)) &&
                    !stays_in_iteration(order, flow, from, to, loop))
                    return false;
    }
    return true;
}

static bool is_of_reduction(const Dependence *dependence) {
    const Statement *from = dependence->from, *to = dependence->to;
    return from->reduction && to->reduction && strcmp(from->reduction, to->reduction) == 0 &&
           terms_are_alike(dependence->source->term, statement_write(from)->term) &&
           terms_are_alike(dependence->sink->term, statement_write(to)->term);
}

// Every use of the variable in the loop must be one such reduction.
static bool can_be_reduced(const Order *order, const Statement *statement, Branch loop) {
    const Access *write = statement_write(statement);
    const Array *array = write->array;
    EACH_PIECE (piece, order, loop)
        LIST_EACH (access, &piece->statement->accesses)
            if (access->array == array &&
                (!piece->statement->reduction ||
                 statement_write(piece->statement)->array != array ||
                 strcmp(piece->statement->reduction, statement->reduction) != 0))
                return false;
    return array->variable && !write->subscript_count && !statement->lodgings.count &&
           (array->type.sort == SORT_INTEGER || order->nest->vouchers->reorders_sums);
}

static bool writes_temporary(const Order *order, Branch loop, const Array *array) {
    EACH_PIECE (piece, order, loop)
        LIST_EACH (access, &piece->statement->accesses)
            if (access->array == array && access->writes)
                return array->is_temporary;
    return false;
}

static bool is_settled(const Freedom *freedom, const Array *array, bool or_reduced) {
    LIST_EACH (each, &freedom->privates)
        if (*each == array)
            return true;
    LIST_EACH (each, &freedom->reductions)
        if (or_reduced && statement_write(*each)->array == array)
            return true;
    return false;
}

Freedom loop_freedom(const Order *order, const Judgement *judgement, Branch loop) {
    Freedom freedom = {0};
    LIST_EACH (array, &order->nest->arrays)
        if (writes_temporary(order, loop, *array) &&
            flows_stay(order, &order->nest->flows, *array, loop))
            LIST_ADD(&freedom.privates, *array);
    LIST_EACH (crossing, &judgement->crossings) {
        const Dependence *dependence = crossing->dependence;
        if (crossing->depth != loop.depth || !is_within(loop, crossing->from) ||
            is_settled(&freedom, dependence->source->array, true))
            continue;
        if (!is_of_reduction(dependence)) {
            freedom.obstacle = crossing;
            freedom.sum = NULL;
            return freedom;
        }
        if (can_be_reduced(order, dependence->from, loop))
            LIST_ADD(&freedom.reductions, dependence->from);
        else if (!freedom.sum)
            freedom.obstacle = freedom.sum = crossing;
    }
    return freedom;
}

void freedom_free(Freedom *freedom) {
    LIST_FREE(&freedom->privates);
    LIST_FREE(&freedom->reductions);
}

const Crossing *loop_mere_overwriting(const Order *order, const Judgement *judgement, Branch loop,
                                      const Crossing *obstacle) {
    const Array *array = obstacle->dependence->source->array;
    if (obstacle->dependence->kind != DEPENDENCE_FLOW)
        return NULL;
    LIST_EACH (crossing, &judgement->crossings) {
        if (crossing->depth != loop.depth || !is_within(loop, crossing->from) ||
            crossing->dependence->kind != DEPENDENCE_OUTPUT ||
            crossing->dependence->source->array != array)
            continue;
        Flows flows = order_flows(order, array);
        bool stay = flows_stay(order, &flows, array, loop);
        LIST_FREE(&flows);
        return stay ? crossing : NULL;
    }
    return NULL;
}

static bool is_ever_negative(isl_set *pairs, isl_aff *value) {
    isl_set *negative = where_negative(pairs, value);
    isl_set_free(negative);
    return negative != NULL;
}

Band band_examine(const Order *order, const Judgement *judgement, Branch loop, int depth) {
    Freedom inner = loop_freedom(order, judgement, order_branch(order, loop.first, depth));
    Band band = {.is_permutable = true};
    for (int axis = loop.depth - 1; axis < depth; axis++)
        band.is_free[axis] = true;
    LIST_EACH (crossing, &judgement->crossings) {
        if (crossing->depth < loop.depth || crossing->depth > depth ||
            !is_within(loop, crossing->from) ||
            is_settled(&inner, crossing->dependence->source->array, false))
            continue;
        const Piece *from = &order->pieces.items[crossing->from],
                    *to = &order->pieces.items[crossing->to];
        band.is_free[crossing->depth - 1] = false;
        for (int axis = crossing->depth; band.is_permutable && axis < depth; axis++) {
            band.is_permutable = !is_ever_negative(crossing->pairs, distance(from, to, axis));
            band.is_free[axis] =
                band.is_free[axis] &&
                !is_ever_negative(crossing->pairs, isl_aff_neg(distance(from, to, axis)));
        }
    }
    freedom_free(&inner);
    return band;
}

// The first pair at the smallest sizes that leave some room, or else any.
static isl_point *example_of(const Order *order, isl_set *pairs) {
    isl_set *roomy = isl_set_copy(pairs);
    int parameters = isl_set_dim(pairs, isl_dim_param);
    for (int i = 0; i < parameters; i++)
        roomy = isl_set_lower_bound_si(roomy, isl_dim_param, (unsigned)i, 0);
    isl_set *likely =
        unless_empty(isl_set_intersect_params(isl_set_copy(pairs), nest_likely(order->nest)));
    roomy = unless_empty(roomy);
    isl_set *chosen = likely ? likely : roomy ? isl_set_copy(roomy) : isl_set_copy(pairs);
    isl_set_free(roomy);
    isl_set *sizes = isl_set_params(isl_set_from_point(isl_set_sample_point(isl_set_copy(chosen))));
    return isl_set_sample_point(isl_set_lexmin(isl_set_intersect_params(chosen, sizes)));
}

static const char *instance_text(Nest *nest, const Statement *statement, isl_point *point,
                                 int offset) {
    Text text = {0};
    for (int i = 0; i < statement->depth; i++) {
        isl_val *value = isl_point_get_coordinate_val(point, isl_dim_set, offset + i);
        text_print(&text, "%s%s = %ld", i ? ", " : " at ", statement->loops[i]->counter->name,
                   isl_val_get_num_si(value));
        isl_val_free(value);
    }
    return arena_adopt_text(&nest->arena, &text);
}

const char *crossing_explain(const Order *order, const Crossing *crossing) {
    static const char *const verbs[][2] = {
        {"reads", "wrote"}, {"overwrites", "read"}, {"overwrites", "wrote"}};
    Nest *nest = order->nest;
    const Dependence *dependence = crossing->dependence;
    isl_point *pair = example_of(order, crossing->pairs);
    unsigned from = file_place(nest->file, dependence->source->term->at).line,
             to = file_place(nest->file, dependence->sink->term->at).line;
    const char *text = arena_format(
        &nest->arena, "'%s'%s%s %s what '%s'%s %s%s", term_text(nest->file, dependence->sink->term),
        from == to ? "" : arena_format(&nest->arena, " on line %u", to),
        instance_text(nest, dependence->to, pair, dependence->from->depth),
        verbs[dependence->kind][0], term_text(nest->file, dependence->source->term),
        from == to ? "" : arena_format(&nest->arena, " on line %u", from),
        verbs[dependence->kind][1], instance_text(nest, dependence->from, pair, 0));
    isl_point_free(pair);
    return text;
}
