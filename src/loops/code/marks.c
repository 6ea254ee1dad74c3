// Marks the outermost parallel loop, and the innermost loops that should be vectorised.
#include "loops/code/writer.h"
#include "loops/motion.h"

#include <isl/constraint.h>
#include <string.h>

enum {
    UNEVEN_CHUNK = 8
};

bool parallelism_from_name(const char *name, Parallelism *parallelism) {
    static const char *const names[] = {"omp", "cilk", "none"};
    for (*parallelism = PARALLEL_OMP; *parallelism <= PARALLEL_NONE; ++*parallelism)
        if (strcmp(name, names[*parallelism]) == 0)
            return true;
    *parallelism = PARALLEL_OMP;
    return false;
}

typedef struct {
    const Motion *motion;
    int axis;
    bool is_uneven;
} Survey;

// A bound that moves with this loop and with one within it makes a triangle.
static isl_stat survey_bound(isl_constraint *bound, void *context) {
    Survey *survey = context;
    isl_aff *value = isl_constraint_get_aff(bound);
    Slope slope = slope_of(value);
    for (int axis = survey->axis + 1; axis <= survey->motion->innermost; axis++)
        survey->is_uneven |= slope_along(slope, survey->motion->steps[survey->axis]) &&
                             slope_along(slope, survey->motion->steps[axis]);
    isl_aff_free(value);
    isl_constraint_free(bound);
    return isl_stat_ok;
}

static bool is_uneven(const Order *order, Branch loop) {
    Survey survey = {.axis = loop.depth - 1};
    EACH_PIECE (piece, order, loop) {
        Motion motion = piece_motion(piece);
        isl_basic_set *hull = isl_basic_set_remove_redundancies(
            isl_set_simple_hull(isl_set_remove_divs(isl_set_copy(piece->domain))));
        survey.motion = &motion;
        isl_basic_set_foreach_constraint(hull, survey_bound, &survey);
        isl_basic_set_free(hull);
    }
    return survey.is_uneven;
}

static void add_clauses(Writer *writer, const OpenLoop *level, bool is_parallel, Text *text) {
    const Order *order = writer->order;
    if (is_parallel && order->pieces.items[level->loop.first].axes[level->loop.depth - 1].is_tile)
        text_add(text, " schedule(dynamic)");
    else if (is_parallel && is_uneven(order, level->loop))
        text_print(text, " schedule(dynamic, %d)", UNEVEN_CHUNK);
    LIST_EACH (statement, &level->freedom.reductions)
        text_print(text, " reduction(%s : %s)", (*statement)->reduction,
                   name_for_variable(writer, statement_write(*statement)->array->variable));
}

const char *write_marks(Writer *writer, OpenLoop *level) {
    const Order *order = writer->order;
    if (level->freedom.obstacle || writer->parallelism == PARALLEL_NONE ||
        (writer->parallelism == PARALLEL_CILK && level->freedom.reductions.count))
        return "for";
    bool is_parallel = !writer->is_in_parallel && loop_may_be_marked(order, level->loop);
    bool is_vector = writer->parallelism == PARALLEL_OMP && loop_suits_vectors(order, level->loop);
    level->is_marked = is_parallel || is_vector;
    writer->is_in_parallel |= is_parallel;
    writer->code->parallel_loops += is_parallel;
    if (!level->is_marked || writer->parallelism == PARALLEL_CILK)
        return is_parallel ? "cilk_for" : "for";
    Text clauses = {0};
    add_clauses(writer, level, is_parallel, &clauses);
    write_line(writer, "#pragma omp%s%s%s", is_parallel ? " parallel for" : "",
               is_vector ? " simd" : "", text_string(&clauses));
    text_free(&clauses);
    return "for";
}
