#include "loops/describe.h"

#include "tools/json.h"

#include <string.h>

static const char *dependence_kind_name(DependenceKind kind) {
    return (const char *[]){"flow", "anti", "output"}[kind];
}

static json_t *beta_of(const Piece *piece, int length) {
    json_t *beta = json_array();
    for (int i = 0; i < length; i++)
        json_array_append_new(beta, json_integer(piece->beta[i]));
    return beta;
}

static json_t *describe_term(Nest *nest, const Term *term) {
    json_t *object = json_pack("{so}", "text", json_text(term_text(nest->file, term)));
    return json_set_place(
        object, file_place(nest->file, term->kind == TERM_DECLARATION ? term->start : term->at));
}

// isl writes "[n] -> { ... }".
static const char *within_braces(Nest *nest, char *printed) {
    const char *open = printed ? strstr(printed, "{ ") : NULL;
    const char *text = open ? arena_copy(&nest->arena, open + 2, strlen(open) - 4) : "";
    free(printed);
    return text;
}

// "2 * t + i - 1"
static const char *axis_text(const Piece *piece, int axis, Nest *nest) {
    isl_aff *value = isl_aff_copy(piece->axes[axis].value);
    for (int i = 0; i < piece->statement->depth; i++)
        value = isl_aff_set_dim_name(value, isl_dim_in, (unsigned)i,
                                     piece->statement->loops[i]->counter->name);
    const char *text = strstr(within_braces(nest, isl_aff_to_str(value)), "[(");
    isl_aff_free(value);
    return text ? arena_copy(&nest->arena, text + 2, strlen(text) - 4) : "";
}

// The written loop that it stands for, if it still has that one's name; or NULL.
static const Loop *loop_behind(const Order *order, Branch loop) {
    EACH_PIECE (piece, order, loop)
        for (int i = 0; i < piece->statement->depth; i++)
            if (piece->axes[loop.depth - 1].name == piece->statement->loops[i]->counter->name)
                return piece->statement->loops[i];
    return NULL;
}

static json_t *describe_reduction(Nest *nest, const Statement *statement) {
    return json_pack("{so ss}", "variable",
                     json_text(term_text(nest->file, statement_write(statement)->term)), "operator",
                     statement->reduction);
}

static const char *help_for_sum(const Crossing *sum) {
    const Access *write = statement_write(sum->dependence->from);
    if (!write->array->variable || write->subscript_count)
        return "it is a reduction into an element; interchange the loops, or sum in a local";
    return write->array->type.sort == SORT_REAL
               ? "it is a floating-point reduction; --reorder-sums lets its rounding change"
               : "it is a reduction, but the loop has another use for its variable";
}

static json_t *describe_loop(const Order *order, const Judgement *judgement, Branch loop) {
    Nest *nest = order->nest;
    const Piece *first = &order->pieces.items[loop.first];
    const Loop *written = loop_behind(order, loop);
    Freedom freedom = loop_freedom(order, judgement, loop);
    const Crossing *overwriting =
        freedom.obstacle && !freedom.sum
            ? loop_mere_overwriting(order, judgement, loop, freedom.obstacle)
            : NULL;
    const char *why =
        freedom.obstacle ? crossing_explain(order, overwriting ?: freedom.obstacle) : NULL;
    const char *help = overwriting
                           ? "no value passes between iterations, but the last may be read after "
                             "the nest; give each iteration its own, declared in the loop"
                       : freedom.sum ? help_for_sum(freedom.sum)
                                     : NULL;
    json_t *privates = json_array(), *reductions = json_array();
    LIST_EACH (array, &freedom.privates)
        if (!(*array)->is_declared_within)
            json_array_append_new(privates, json_text((*array)->name));
    LIST_EACH (statement, &freedom.reductions)
        json_array_append_new(reductions, describe_reduction(nest, *statement));
    if (freedom.sum)
        json_array_append_new(reductions, describe_reduction(nest, freedom.sum->dependence->from));
    json_t *object =
        json_pack("{so so sb so so so so}", "beta", beta_of(first, loop.depth), "counter",
                  json_text(written ? written->counter->name : first->axes[loop.depth - 1].name),
                  "parallel", !freedom.obstacle, "why", json_text(why), "help", json_text(help),
                  "private", privates, "reductions", reductions);
    freedom_free(&freedom);
    return json_set_place(object, file_place(nest->file, written ? written->term->start
                                                                 : first->statement->span.start));
}

json_t *describe_loops(const Order *order, const Judgement *judgement) {
    json_t *loops = json_array();
    for (size_t i = 0; i < order->pieces.count; i++)
        for (int depth = 1; depth <= order->pieces.items[i].depth; depth++)
            if (order_branch(order, i, depth).first == i)
                json_array_append_new(
                    loops, describe_loop(order, judgement, order_branch(order, i, depth)));
    return loops;
}

json_t *describe_statements(const Order *order) {
    json_t *statements = json_array();
    LIST_EACH (piece, &order->pieces) {
        json_t *object = describe_term(order->nest, piece->statement->term), *axes = json_array();
        for (int axis = 0; axis < piece->depth; axis++)
            json_array_append_new(axes, json_text(axis_text(piece, axis, order->nest)));
        json_object_update_new(object,
                               json_pack("{si so so}", "number", piece->statement->number + 1,
                                         "beta", beta_of(piece, piece->depth + 1), "axes", axes));
        json_array_append_new(statements, object);
    }
    return statements;
}

// Less what the two domains say.
static const char *pairs_text(Nest *nest, const Dependence *dependence) {
    isl_map *pairs = isl_map_gist_range(
        isl_map_gist_domain(isl_map_copy(dependence->map), isl_set_copy(dependence->from->domain)),
        isl_set_copy(dependence->to->domain));
    pairs = isl_map_coalesce(isl_map_gist_params(pairs, isl_set_copy(nest->assumed)));
    for (int i = 0; i < dependence->from->depth; i++)
        pairs = isl_map_set_dim_name(pairs, isl_dim_in, (unsigned)i,
                                     dependence->from->loops[i]->counter->name);
    for (int i = 0; i < dependence->to->depth; i++)
        pairs = isl_map_set_dim_name(pairs, isl_dim_out, (unsigned)i,
                                     dependence->to->loops[i]->counter->name);
    const char *text = within_braces(nest, isl_map_to_str(pairs));
    isl_map_free(pairs);
    return text;
}

static json_t *describe_ends(Nest *nest, const Dependence *dependence) {
    json_t *from = describe_term(nest, dependence->source->term),
           *to = describe_term(nest, dependence->sink->term);
    json_object_set_new(from, "statement", json_integer(dependence->from->number + 1));
    json_object_set_new(to, "statement", json_integer(dependence->to->number + 1));
    return json_pack("{ss so so}", "kind", dependence_kind_name(dependence->kind), "from", from,
                     "to", to);
}

json_t *describe_break(const Order *order, const Crossing *broken) {
    json_t *object = describe_ends(order->nest, broken->dependence);
    json_object_set_new(object, "why", json_text(crossing_explain(order, broken)));
    return object;
}

static json_t *describe_refusal(const Refusal *refusal) {
    if (!refusal->reason)
        return json_null();
    return json_set_place(json_pack("{so so}", "reason", json_text(refusal->reason), "help",
                                    json_text(refusal->help)),
                          refusal->place);
}

static json_t *describe_assumptions(Nest *nest) {
    json_t *assumptions = json_array();
    const char *sizes = within_braces(nest, isl_set_to_str(nest->assumed));
    if (isl_set_plain_is_universe(nest->assumed) == isl_bool_false)
        json_array_append_new(assumptions, json_text(sizes + strspn(sizes, " :")));
    LIST_EACH (overlap, &nest->overlaps)
        json_array_append_new(assumptions,
                              json_text(arena_format(&nest->arena, "%s is apart from %s",
                                                     overlap->one->text, overlap->other->text)));
    return assumptions;
}

static json_t *describe_model(const Order *order) {
    Nest *nest = order->nest;
    json_t *parameters = json_array(), *dependences = json_array();
    LIST_EACH (parameter, &nest->parameters)
        json_array_append_new(parameters, json_text(parameter->text));
    LIST_EACH (dependence, &nest->dependences) {
        json_t *object = describe_ends(nest, dependence);
        json_object_set_new(object, "pairs", json_text(pairs_text(nest, dependence)));
        json_array_append_new(dependences, object);
    }
    Judgement judgement = order_judge(order, 0);
    json_t *model = json_pack("{so so so so so}", "loops", describe_loops(order, &judgement),
                              "statements", describe_statements(order), "parameters", parameters,
                              "dependences", dependences, "assumes", describe_assumptions(nest));
    judgement_free(&judgement);
    return model;
}

json_t *describe_nest(Nest *nest, const Order *order) {
    json_t *object = json_set_place(json_pack("{so}", "function", json_text(nest->function->name)),
                                    file_place(nest->file, nest->span.start));
    json_object_update_new(object, json_pack("{si so so so s[]}", "last_line",
                                             file_place(nest->file, nest->span.end).line, "refused",
                                             json_text(nest->refusal.reason), "obstacle",
                                             describe_refusal(&nest->refusal), "protected",
                                             describe_refusal(&nest->untouched), "loops"));
    if (order)
        json_object_update_new(object, describe_model(order));
    return object;
}
