// Has isl turn an order into loops. Two marks surround each loop's head, to say which loop it is.
#include "loops/code/writer.h"

#include <isl/id.h>
#include <isl/schedule.h>
#include <isl/schedule_node.h>
#include <isl/union_set.h>

static isl_id *id_of(const Writer *writer, const Piece *piece) {
    return isl_id_alloc(writer->nest->isl, "piece", (void *)piece);
}

static isl_schedule *mark(Writer *writer, isl_schedule *schedule, const char *name, Branch loop) {
    Branch *kept = ARENA_NEW(&writer->nest->arena, Branch);
    *kept = loop;
    isl_schedule_node *node = isl_schedule_node_child(isl_schedule_get_root(schedule), 0);
    isl_schedule_free(schedule);
    if (*name == 'h' && writer->order->pieces.items[loop.first].axes[loop.depth - 1].is_tile)
        node = isl_schedule_node_band_member_set_ast_loop_type(node, 0, isl_ast_loop_atomic);
    node = isl_schedule_node_insert_mark(node, isl_id_alloc(writer->nest->isl, name, kept));
    schedule = isl_schedule_node_get_schedule(node);
    isl_schedule_node_free(node);
    return schedule;
}

static isl_multi_union_pw_aff *axis_of(const Writer *writer, Branch loop) {
    isl_union_pw_aff *all = isl_union_pw_aff_empty(isl_set_get_space(writer->order->context));
    EACH_PIECE (piece, writer->order, loop)
        all = isl_union_pw_aff_add_pw_aff(all, isl_pw_aff_from_aff(isl_aff_set_tuple_id(
                                                   isl_aff_copy(piece->axes[loop.depth - 1].value),
                                                   isl_dim_in, id_of(writer, piece))));
    return isl_multi_union_pw_aff_from_union_pw_aff(all);
}

static isl_schedule *schedule_of(Writer *writer, Branch branch) {
    const Order *order = writer->order;
    const Piece *first = &order->pieces.items[branch.first];
    if (branch.depth && !branch_is_loop(order, branch)) {
        isl_set *domain = statement_is_idle(first->statement)
                              ? isl_set_empty(isl_set_get_space(first->domain))
                              : isl_set_copy(first->domain);
        return isl_schedule_from_domain(
            isl_union_set_from_set(isl_set_set_tuple_id(domain, id_of(writer, first))));
    }
    isl_schedule *body = NULL;
    EACH_BRANCH (child, order, branch)
        body = child.first == branch.first
                   ? schedule_of(writer, child)
                   : isl_schedule_sequence(body, schedule_of(writer, child));
    if (!branch.depth)
        return body;
    return mark(writer,
                isl_schedule_insert_partial_schedule(mark(writer, body, "body", branch),
                                                     axis_of(writer, branch)),
                "head", branch);
}

isl_ast_node *tree_build(Writer *writer) {
    isl_ctx *isl = writer->nest->isl;
    isl_id_list *iterators = isl_id_list_alloc(isl, MOST_DEPTH);
    for (int i = 0; i < MOST_DEPTH; i++)
        iterators = isl_id_list_add(iterators, isl_id_alloc(isl, "iterator", &writer->levels[i]));
    isl_options_set_ast_build_atomic_upper_bound(isl, true);
    isl_options_set_ast_build_detect_min_max(isl, true);
    isl_ast_build *build = isl_ast_build_set_iterators(
        isl_ast_build_from_context(isl_set_copy(writer->order->context)), iterators);
    isl_ast_node *tree =
        isl_ast_build_node_from_schedule(build, schedule_of(writer, order_root(writer->order)));
    isl_ast_build_free(build);
    return tree;
}
