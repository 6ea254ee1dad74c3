// Finds the dependences of a nest as it is written, and the flow of its temporaries' values.
#include "loops/dependences.h"

#include <isl/flow.h>
#include <isl/union_map.h>
#include <isl/union_set.h>
#include <string.h>

// The pairs of instances in which the first runs before the second.
static isl_map *pairs_in_order(const Statement *from, const Statement *to, isl_map *pairs) {
    isl_map *ordered = isl_map_empty(isl_map_get_space(pairs));
    int depth = 0;
    for (; depth < from->depth && depth < to->depth && from->loops[depth] == to->loops[depth];
         depth++) {
        isl_map *carried = (from->loops[depth]->step > 0 ? isl_map_order_lt : isl_map_order_gt)(
            isl_map_copy(pairs), isl_dim_in, depth, isl_dim_out, depth);
        ordered = isl_map_union(ordered, carried);
        pairs = isl_map_equate(pairs, isl_dim_in, depth, isl_dim_out, depth);
    }
    if (from->number < to->number)
        return isl_map_union(ordered, pairs);
    isl_map_free(pairs);
    return ordered;
}

static bool repeats_earlier(const Statement *statement, const Access *access) {
    for (const Access *other = statement->accesses.items; other < access; other++)
        if (other->array == access->array && other->writes == access->writes &&
            isl_map_plain_is_equal(other->map, access->map) == isl_bool_true)
            return true;
    return false;
}

static void add_dependences(Nest *nest, const Array *array, const Statement *from,
                            const Statement *to) {
    LIST_EACH (source, &from->accesses) {
        LIST_EACH (sink, &to->accesses) {
            if (source->array != array || sink->array != array ||
                !(source->writes || sink->writes) || repeats_earlier(from, source) ||
                repeats_earlier(to, sink))
                continue;
            isl_map *map =
                pairs_in_order(from, to,
                               isl_map_apply_range(isl_map_copy(source->map),
                                                   isl_map_reverse(isl_map_copy(sink->map))));
            map = isl_map_coalesce(
                isl_map_align_params(isl_map_intersect_params(map, isl_set_copy(nest->assumed)),
                                     isl_set_get_space(nest->assumed)));
            if (isl_map_is_empty(map) == isl_bool_true)
                isl_map_free(map);
            else
                LIST_ADD(&nest->dependences,
                         (Dependence){!sink->writes    ? DEPENDENCE_FLOW
                                      : source->writes ? DEPENDENCE_OUTPUT
                                                       : DEPENDENCE_ANTI,
                                      from, to, source, sink, KEEP(nest, map, map)});
        }
    }
}

static isl_union_map *add_named(isl_union_map *all, isl_map *map, const Statement *statement) {
    char name[16];
    snprintf(name, sizeof name, "S%d", statement->number);
    return isl_union_map_add_map(all, isl_map_set_tuple_name(map, isl_dim_in, name));
}

typedef struct {
    Nest *nest;
    const Array *array;
    bool has_source;
    Flows flows;
} Gathering;

static isl_stat gather_flow(isl_map *map, void *context) {
    Gathering *gathering = context;
    Nest *nest = gathering->nest;
    if (!gathering->has_source)
        map = isl_map_from_range(isl_map_domain(map));
    const char *from = isl_map_get_tuple_name(map, isl_dim_in),
               *to = isl_map_get_tuple_name(map, isl_dim_out);
    Flow flow = {gathering->array, from ? nest->statements.items[strtol(from + 1, NULL, 10)] : NULL,
                 to ? nest->statements.items[strtol(to + 1, NULL, 10)] : NULL, NULL};
    flow.map = KEEP(nest, map,
                    isl_map_align_params(isl_map_reset_tuple_id(
                                             isl_map_reset_tuple_id(map, isl_dim_in), isl_dim_out),
                                         isl_set_get_space(nest->assumed)));
    if (flow.to && isl_map_is_empty(flow.map) != isl_bool_true)
        LIST_ADD(&gathering->flows, flow);
    return isl_stat_ok;
}

Flows order_flows(const Order *order, const Array *array) {
    isl_union_map *times = isl_union_map_empty(isl_set_get_space(order->context));
    isl_union_map *reads = isl_union_map_copy(times), *writes = isl_union_map_copy(times);
    LIST_EACH (piece, &order->pieces) {
        LIST_EACH (access, &piece->statement->accesses) {
            if (access->array != array)
                continue;
            isl_union_map **all = access->writes ? &writes : &reads;
            *all = add_named(
                *all,
                isl_map_intersect_params(isl_map_copy(access->map), isl_set_copy(order->context)),
                piece->statement);
            times = add_named(times, piece_times(piece, order_depth(order)), piece->statement);
        }
    }
    isl_union_flow *flow =
        isl_union_access_info_compute_flow(isl_union_access_info_set_schedule_map(
            isl_union_access_info_set_must_source(isl_union_access_info_from_sink(reads), writes),
            isl_union_map_coalesce(times)));
    Gathering gathering = {order->nest, array, .has_source = true};
    isl_union_map *sourced = isl_union_flow_get_may_dependence(flow),
                  *unsourced = isl_union_flow_get_may_no_source(flow);
    isl_union_map_foreach_map(sourced, gather_flow, &gathering);
    gathering.has_source = false;
    isl_union_map_foreach_map(unsourced, gather_flow, &gathering);
    isl_union_map_free(sourced);
    isl_union_map_free(unsourced);
    isl_union_flow_free(flow);
    return gathering.flows;
}

// One that reads a value from before the nest may be reading what an earlier run of the nest left.
static void find_flows(const Order *order, Array *array) {
    Nest *nest = order->nest;
    array->is_temporary =
        array->variable && array->is_written && !nest_leaves_live(nest, array->variable);
    Flows flows = array->is_temporary ? order_flows(order, array) : (Flows){0};
    LIST_EACH (flow, &flows)
        array->is_temporary &= flow->from || array->is_declared_within;
    LIST_EACH (flow, &flows)
        if (array->is_temporary && flow->from)
            LIST_ADD(&nest->flows, *flow);
    LIST_FREE(&flows);
}

static void forget(Nest *nest, const Array *array) {
    size_t dependences = 0, flows = 0;
    LIST_EACH (dependence, &nest->dependences)
        if (dependence->source->array != array && dependence->sink->array != array)
            nest->dependences.items[dependences++] = *dependence;
    LIST_EACH (flow, &nest->flows)
        if (flow->array != array)
            nest->flows.items[flows++] = *flow;
    nest->dependences.count = dependences;
    nest->flows.count = flows;
}

void nest_find_dependences(Nest *nest, Array *array) {
    forget(nest, array);
    LIST_EACH (from, &nest->statements)
        LIST_EACH (to, &nest->statements)
            add_dependences(nest, array, *from, *to);
    Order order = order_as_written(nest);
    find_flows(&order, array);
    order_free(&order);
}
