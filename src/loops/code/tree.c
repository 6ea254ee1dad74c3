// Has isl turn an order into a tree of loops, and answers questions about that.
#include "loops/code/writer.h"

#include <isl/id.h>
#include <isl/schedule.h>
#include <isl/schedule_node.h>
#include <isl/union_set.h>

static isl_id *id_of(const Writer *writer, const Piece *piece) {
    return isl_id_alloc(writer->nest->isl, "piece", (void *)piece);
}

static isl_multi_union_pw_aff *axis_of(const Writer *writer, Branch loop) {
    isl_union_pw_aff *all = isl_union_pw_aff_empty(isl_set_get_space(writer->order->context));
    EACH_PIECE (piece, writer->order, loop)
        all = isl_union_pw_aff_add_pw_aff(all, isl_pw_aff_from_aff(isl_aff_set_tuple_id(
                                                   isl_aff_copy(piece->axes[loop.depth - 1].value),
                                                   isl_dim_in, id_of(writer, piece))));
    return isl_multi_union_pw_aff_from_union_pw_aff(all);
}

// isl would split a loop over tiles wherever one of its statements starts or ends, and repeat the
// code within. A test in each tile costs nothing.
static isl_schedule *keep_tiles_whole(isl_schedule *schedule, const Axis *axes) {
    isl_schedule_node *band = isl_schedule_node_child(isl_schedule_get_root(schedule), 0);
    isl_schedule_free(schedule);
    for (int i = 0; i < isl_schedule_node_band_n_member(band); i++)
        if (axes[i].is_tile)
            band = isl_schedule_node_band_member_set_ast_loop_type(band, i, isl_ast_loop_atomic);
    schedule = isl_schedule_node_get_schedule(band);
    isl_schedule_node_free(band);
    return schedule;
}

// Perfectly nested loops make one band. Apart, isl would look for the exact values of each, which
// for a wavefront of tiles takes minutes.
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
    int top = branch.depth;
    isl_multi_union_pw_aff *band = branch.depth ? axis_of(writer, branch) : NULL;
    for (Branch only;
         branch.depth &&
         (only = order_branch(order, branch.first, branch.depth + 1)).end == branch.end &&
         branch_is_loop(order, only);
         branch = only)
        band = isl_multi_union_pw_aff_flat_range_product(band, axis_of(writer, only));
    isl_schedule *body = NULL;
    EACH_BRANCH (child, order, branch)
        body = child.first == branch.first
                   ? schedule_of(writer, child)
                   : isl_schedule_sequence(body, schedule_of(writer, child));
    return top ? keep_tiles_whole(isl_schedule_insert_partial_schedule(body, band),
                                  &first->axes[top - 1])
               : body;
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

// Uses up the expression.
static void *named_by(isl_ast_expr *name) {
    isl_id *id = isl_ast_expr_get_id(name);
    void *user = isl_id_get_user(id);
    isl_id_free(id);
    isl_ast_expr_free(name);
    return user;
}

const Piece *tree_piece(isl_ast_node *statement) {
    isl_ast_expr *call = isl_ast_node_user_get_expr(statement);
    const Piece *piece = named_by(isl_ast_expr_op_get_arg(call, 0));
    isl_ast_expr_free(call);
    return piece;
}

static isl_bool find_piece(isl_ast_node *node, void *found) {
    if (isl_ast_node_get_type(node) == isl_ast_node_user)
        *(const Piece **)found = tree_piece(node);
    return isl_bool_ok(!*(const Piece **)found);
}

Branch tree_loop(const Writer *writer, isl_ast_node *loop) {
    const OpenLoop *level = named_by(isl_ast_node_for_get_iterator(loop));
    const Piece *piece = NULL;
    isl_ast_node_foreach_descendant_top_down(loop, find_piece, &piece);
    return order_branch(writer->order, piece ? (size_t)(piece - writer->order->pieces.items) : 0,
                        level && piece ? (int)(level - writer->levels) + 1 : 1);
}
