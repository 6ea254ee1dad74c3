// Marks the outermost parallel loop, and the innermost loops that should be vectorised.
#include "loops/code/writer.h"
#include "loops/motion.h"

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

static bool is_uneven(const Order *order, Branch loop) {
    EACH_PIECE (piece, order, loop)
        if (piece_is_uneven(piece, loop.depth - 1))
            return true;
    return false;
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
