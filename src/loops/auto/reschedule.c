// Asks isl's scheduler for bands of loops that can be tiled, with the outer counters as parameters.
#include "loops/auto/planner.h"

#include <isl/id.h>
#include <isl/local_space.h>
#include <isl/schedule.h>
#include <isl/schedule_node.h>
#include <isl/union_map.h>
#include <isl/union_set.h>

enum {
    LARGEST_COEFFICIENT = 4,
    LARGEST_SHIFT = 8,
};

// Pieces that pass a private scalar within one loop body are scheduled as one unit.
typedef struct {
    const Order *order;
    int fixed;
    size_t units[MOST_PLANNED]; // the first piece of each one's
    Order result;
    bool has_failed;
} Scheduling;

static isl_id *unit_id(const Scheduling *scheduling, size_t piece) {
    return isl_id_alloc(scheduling->order->nest->isl, "unit",
                        &scheduling->order->pieces.items[scheduling->units[piece]]);
}

static isl_id *outer_id(const Scheduling *scheduling, int depth) {
    return isl_id_alloc(scheduling->order->nest->isl, "outer", (void *)&scheduling->units[depth]);
}

static isl_set *fix_outer(const Scheduling *scheduling, isl_set *set) {
    unsigned parameters = (unsigned)isl_set_dim(set, isl_dim_param);
    for (int i = 0; i < scheduling->fixed; i++)
        set = isl_set_set_dim_id(set, isl_dim_set, (unsigned)i, outer_id(scheduling, i));
    return isl_set_move_dims(set, isl_dim_param, parameters, isl_dim_set, 0,
                             (unsigned)scheduling->fixed);
}

static bool is_private_within(const Order *order, const Judgement *judgement,
                              const Crossing *crossing) {
    const Piece *from = &order->pieces.items[crossing->from];
    if (!crossing->dependence->source->array->is_temporary)
        return false;
    Freedom freedom =
        loop_freedom(order, judgement, order_branch(order, crossing->from, from->depth));
    bool is = false;
    LIST_EACH (array, &freedom.privates)
        is |= *array == crossing->dependence->source->array;
    freedom_free(&freedom);
    return is && branch_is_innermost(order, order_branch(order, crossing->from, from->depth));
}

static void join_units(Scheduling *scheduling, const Crossing *crossing) {
    const Piece *from = &scheduling->order->pieces.items[crossing->from],
                *to = &scheduling->order->pieces.items[crossing->to];
    if (!crossing->depth && from->depth == to->depth &&
        pieces_shared_depth(from, to) == from->depth)
        for (size_t i = crossing->from; i <= crossing->to; i++)
            scheduling->units[i] = scheduling->units[crossing->from] < scheduling->units[i]
                                       ? scheduling->units[crossing->from]
                                       : scheduling->units[i];
}

static isl_map *map_of(const Scheduling *scheduling, const Crossing *crossing) {
    unsigned fixed = (unsigned)scheduling->fixed,
             inner = (unsigned)crossing->dependence->from->depth - fixed;
    isl_set *pairs = isl_set_project_out(fix_outer(scheduling, isl_set_copy(crossing->pairs)),
                                         isl_dim_set, inner, fixed);
    isl_map *map =
        isl_map_move_dims(isl_map_from_range(pairs), isl_dim_in, 0, isl_dim_out, 0, inner);
    return isl_map_set_tuple_id(
        isl_map_set_tuple_id(map, isl_dim_in, unit_id(scheduling, crossing->from)), isl_dim_out,
        unit_id(scheduling, crossing->to));
}

static isl_schedule *compute(Scheduling *scheduling, const Judgement *judgement) {
    const Order *order = scheduling->order;
    isl_ctx *isl = order->nest->isl;
    isl_union_set *domain = isl_union_set_empty_ctx(isl);
    isl_union_map *dependences = isl_union_map_empty_ctx(isl);
    LIST(const Crossing *) binding = {0};
    LIST_EACH (crossing, &judgement->crossings) {
        if (is_private_within(order, judgement, crossing))
            join_units(scheduling, crossing);
        else
            LIST_ADD(&binding, crossing);
    }
    LIST_EACH (crossing, &binding)
        if ((*crossing)->depth ||
            scheduling->units[(*crossing)->from] != scheduling->units[(*crossing)->to])
            dependences = isl_union_map_add_map(dependences, map_of(scheduling, *crossing));
    LIST_FREE(&binding);
    for (size_t i = 0; i < order->pieces.count; i++)
        domain = isl_union_set_add_set(
            domain,
            isl_set_set_tuple_id(fix_outer(scheduling, isl_set_copy(order->pieces.items[i].domain)),
                                 unit_id(scheduling, i)));
    isl_options_set_schedule_serialize_sccs(isl, true);
    isl_options_set_schedule_maximize_band_depth(isl, true);
    isl_options_set_schedule_max_coefficient(isl, LARGEST_COEFFICIENT);
    isl_options_set_schedule_max_constant_term(isl, LARGEST_SHIFT);
    dependences = isl_union_map_coalesce(dependences);
    isl_schedule_constraints *constraints = isl_schedule_constraints_set_validity(
        isl_schedule_constraints_on_domain(isl_union_set_coalesce(domain)),
        isl_union_map_copy(dependences));
    return isl_schedule_constraints_compute_schedule(
        isl_schedule_constraints_set_proximity(constraints, dependences));
}

static isl_stat take_aff(isl_set *where, isl_aff *value, void *taken) {
    isl_set_free(where);
    isl_aff_free(*(isl_aff **)taken);
    *(isl_aff **)taken = value;
    return isl_stat_ok;
}

// Back from the unit's space to the statement's.
static isl_aff *own_value(Scheduling *scheduling, const Piece *piece, isl_aff *value) {
    isl_aff *own = isl_aff_zero_on_domain(
        isl_local_space_from_space(isl_set_get_space(piece->statement->domain)));
    isl_val *denominator = isl_aff_get_denominator_val(value);
    isl_space *space = isl_aff_get_domain_space(value);
    scheduling->has_failed |=
        isl_val_is_one(denominator) != isl_bool_true || isl_aff_dim(value, isl_dim_div);
    for (int i = 0; i < isl_aff_dim(value, isl_dim_in); i++)
        own = isl_aff_set_coefficient_si(own, isl_dim_in, scheduling->fixed + i,
                                         (int)aff_coefficient(value, isl_dim_in, i));
    for (int i = 0; i < isl_aff_dim(value, isl_dim_param); i++) {
        isl_id *id = isl_space_get_dim_id(space, isl_dim_param, (unsigned)i);
        const size_t *outer = isl_id_get_user(id);
        int position = outer ? (int)(outer - scheduling->units)
                             : isl_set_find_dim_by_id(piece->statement->domain, isl_dim_param, id);
        own = isl_aff_set_coefficient_si(own, outer ? isl_dim_in : isl_dim_param, position,
                                         (int)aff_coefficient(value, isl_dim_param, i));
        isl_id_free(id);
    }
    own = isl_aff_set_constant_si(own, (int)aff_constant(value));
    isl_space_free(space);
    isl_val_free(denominator);
    isl_aff_free(value);
    return KEEP(scheduling->order->nest, aff, own);
}

static void add_band(Scheduling *scheduling, isl_schedule_node *band, isl_space *space,
                     Piece *piece) {
    isl_multi_union_pw_aff *members = isl_schedule_node_band_get_partial_schedule(band);
    isl_multi_pw_aff *own =
        isl_multi_union_pw_aff_extract_multi_pw_aff(members, isl_space_copy(space));
    for (int i = 0; i < isl_multi_pw_aff_size(own) && !scheduling->has_failed; i++) {
        isl_pw_aff *member = isl_multi_pw_aff_get_at(own, i);
        isl_aff *value = NULL;
        isl_pw_aff_foreach_piece(member, take_aff, &value);
        isl_pw_aff_free(member);
        piece->axes[piece->depth++] = (Axis){own_value(scheduling, piece, value), .name = ""};
        piece->beta[piece->depth] = 0;
        scheduling->has_failed |= piece->depth > MOST_LOOPS + 2;
    }
    isl_multi_pw_aff_free(own);
    isl_multi_union_pw_aff_free(members);
}

static bool holds_unit(isl_schedule_node *filter, isl_space *space) {
    isl_union_set *all = isl_schedule_node_filter_get_filter(filter);
    isl_set *own = isl_union_set_extract_set(all, isl_space_copy(space));
    bool holds = isl_set_is_empty(own) == isl_bool_false;
    isl_set_free(own);
    isl_union_set_free(all);
    return holds;
}

// Sequences in a row, with no band between, share an entry of the beta: each takes a digit.
static Piece follow_unit(Scheduling *scheduling, isl_schedule *schedule, size_t index) {
    Piece piece = scheduling->order->pieces.items[index];
    isl_set *domain = isl_set_set_tuple_id(fix_outer(scheduling, isl_set_copy(piece.domain)),
                                           unit_id(scheduling, index));
    isl_space *space = isl_set_get_space(domain);
    isl_schedule_node *node = isl_schedule_get_root(schedule);
    piece.depth = scheduling->fixed;
    piece.beta[piece.depth] = 0;
    int digit = MOST_PLANNED * MOST_PLANNED * MOST_PLANNED;
    while (isl_schedule_node_has_children(node) == isl_bool_true && !scheduling->has_failed) {
        if (isl_schedule_node_get_type(node) == isl_schedule_node_band) {
            add_band(scheduling, node, space, &piece);
            digit = MOST_PLANNED * MOST_PLANNED * MOST_PLANNED;
        }
        node = isl_schedule_node_child(node, 0);
        if (isl_schedule_node_get_type(node) != isl_schedule_node_filter)
            continue;
        for (; node && !holds_unit(node, space) &&
               isl_schedule_node_has_next_sibling(node) == isl_bool_true;
             node = isl_schedule_node_next_sibling(node))
            piece.beta[piece.depth] += digit;
        digit /= MOST_PLANNED;
        scheduling->has_failed |= digit < 1;
    }
    // A counter that the domain fixes gets no loop from isl, and a script cannot drop one.
    while (piece.depth < piece.statement->depth) {
        piece.axes[piece.depth++] = (Axis){KEEP(scheduling->order->nest, aff,
                                                isl_aff_zero_on_domain(isl_local_space_from_space(
                                                    isl_set_get_space(piece.statement->domain)))),
                                           .name = ""};
        piece.beta[piece.depth] = 0;
    }
    piece.beta[piece.depth] += (int)index;
    isl_schedule_node_free(node);
    isl_space_free(space);
    isl_set_free(domain);
    return piece;
}

// Each counter's name goes to one axis: its own, or one that moves with it, or any.
static void name_axes(Piece *piece, int fixed) {
    bool is_used[MOST_LOOPS] = {0};
    for (int round = 0; round < 3; round++) {
        for (Axis *axis = piece->axes + fixed; axis < piece->axes + piece->depth; axis++) {
            Slope slope = slope_of(axis->value);
            int counters = 0;
            for (int i = fixed; i < piece->statement->depth; i++)
                counters += slope.by[i] != 0;
            for (int i = fixed; i < piece->statement->depth && !*axis->name; i++) {
                if (is_used[i] || (round < 2 && !slope.by[i]) || (round == 0 && counters > 1))
                    continue;
                axis->name = piece->statement->loops[i]->counter->name;
                is_used[i] = true;
            }
        }
    }
}

bool order_reschedule(Order *order, const Judgement *judgement, int depth) {
    Scheduling scheduling = {order, depth - 1, .result = {order->nest, .context = order->context}};
    for (size_t i = 0; i < order->pieces.count; i++)
        scheduling.units[i] = i;
    isl_schedule *schedule = compute(&scheduling, judgement);
    scheduling.has_failed = !schedule;
    for (size_t i = 0; i < order->pieces.count && !scheduling.has_failed; i++) {
        Piece piece = follow_unit(&scheduling, schedule, i);
        name_axes(&piece, depth - 1);
        LIST_ADD(&scheduling.result.pieces, piece);
    }
    isl_schedule_free(schedule);
    order_settle(&scheduling.result);
    order_free(order);
    *order = scheduling.result;
    return !scheduling.has_failed;
}
