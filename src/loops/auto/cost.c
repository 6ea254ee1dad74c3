// Estimates the cycles that an order takes. The figures are rough: they need only rank orders.
#include "loops/auto/planner.h"

#include <math.h>

enum {
    VECTOR_BYTES = 32,
    LOOP_CYCLES = 6, // to enter and leave one
    VECTOR_LOOP_CYCLES = 16,
    FORK_CYCLES = 12000, // with the lines that then change cores
    ADD_LATENCY = 3,
    SLOW_LATENCY = 13,
    SLOW_CYCLES = 5,
    RELOAD_LATENCY = 6,
};

static double latency_of(const Statement *statement, const Array *array) {
    double each = array->type.sort == SORT_REAL ? ADD_LATENCY : 1;
    if (statement->reduction)
        return each;
    return each * fmin(statement->operations, 6) + SLOW_LATENCY * statement->slow_operations +
           RELOAD_LATENCY;
}

static bool is_private(const Freedom *freedom, const Array *array) {
    LIST_EACH (each, &freedom->privates)
        if (*each == array)
            return true;
    return false;
}

static void survey_loop(const Planner *planner, const Order *order, const Judgement *judgement,
                        Branch loop, Leeway *leeways) {
    Freedom freedom = loop_freedom(order, judgement, loop);
    bool is_free = !freedom.obstacle &&
                   !(freedom.reductions.count && planner->leaning.parallelism == PARALLEL_CILK);
    for (size_t i = loop.first; i < loop.end; i++)
        leeways[i].is_free[loop.depth - 1] = is_free;
    LIST_EACH (crossing, &judgement->crossings) {
        const Array *array = crossing->dependence->source->array;
        if (is_free || crossing->depth != loop.depth ||
            crossing->dependence->kind != DEPENDENCE_FLOW || crossing->to < loop.first ||
            crossing->from >= loop.end || is_private(&freedom, array))
            continue;
        for (size_t i = crossing->to; i <= crossing->from; i++)
            if (piece_motion(&order->pieces.items[i]).innermost == loop.depth - 1)
                leeways[i].latency =
                    fmax(leeways[i].latency, latency_of(order->pieces.items[i].statement, array));
    }
    freedom_free(&freedom);
}

Leeways leeways_find(const Planner *planner, const Order *order, const Judgement *judgement,
                     int fixed) {
    Leeways leeways = {0};
    for (size_t i = 0; i < order->pieces.count; i++)
        LIST_ADD(&leeways, (Leeway){0});
    for (size_t i = 0; i < order->pieces.count; i++)
        for (int depth = fixed + 1; depth <= order->pieces.items[i].depth; depth++)
            if (order_branch(order, i, depth).first == i)
                survey_loop(planner, order, judgement, order_branch(order, i, depth),
                            leeways.items);
    return leeways;
}

static bool suits_vectors(const Order *order, const Piece *piece, const Load *load,
                          const Leeway *leeway) {
    int axis = load->motion.innermost;
    return axis >= 0 && leeway->is_free[axis] &&
           loop_suits_vectors(order,
                              order_branch(order, (size_t)(piece - order->pieces.items), axis + 1));
}

static double work_cycles(const Order *order, const Piece *piece, const Load *load,
                          const Leeway *leeway) {
    const Statement *statement = piece->statement;
    int axis = load->motion.innermost;
    bool is_vector = suits_vectors(order, piece, load, leeway);
    double touches = 0, bytes = 4;
    LIST_EACH (access, &statement->accesses) {
        touches += !access->subscript_count ? 0
                   : axis >= 0 && access_stride(access, load->motion.steps[axis]) == STRIDE_WIDE
                       ? 1.5
                       : 1;
        bytes = access->subscript_count ? fmax(bytes, access->array->type.bytes) : bytes;
    }
    double cycles = fmax(1, fmax(statement->operations, touches) / 2) +
                    statement->slow_operations * SLOW_CYCLES;
    cycles = is_vector ? cycles / fmax(1, VECTOR_BYTES / bytes) : fmax(cycles, leeway->latency);
    return load->count * (cycles + (axis < 0 ? 0
                                             : (is_vector ? VECTOR_LOOP_CYCLES : LOOP_CYCLES) /
                                                   load->tiled_trips[axis]));
}

typedef struct {
    Planner *planner;
    Order *order;
    const Leeway *leeways;
    Load *loads;
    double *cycles;
} Estimate;

static double serial_cycles(const Estimate *estimate, Branch branch) {
    double cycles = 0;
    for (size_t i = branch.first; i < branch.end; i++)
        cycles += estimate->cycles[i];
    return cycles;
}

static const Load *heaviest(const Estimate *estimate, Branch branch) {
    size_t best = branch.first;
    for (size_t i = branch.first; i < branch.end; i++)
        best = estimate->cycles[i] > estimate->cycles[best] ? i : best;
    return &estimate->loads[best];
}

// The loop has `width` iterations at a time, in `waves` one after another.
static double parallel_cycles(const Estimate *estimate, Branch loop, double width, double waves) {
    const Load *load = heaviest(estimate, loop);
    double cores = estimate->planner->leaning.cores, forks = waves * load->count;
    for (int axis = loop.depth - 1; axis <= load->motion.innermost; axis++)
        forks /= load->trips[axis];
    return serial_cycles(estimate, loop) * (1 / cores + (1 - 1 / cores) / width) +
           fmax(forks, 1) * FORK_CYCLES;
}

static void make_serial(const Estimate *estimate, Branch branch, int first) {
    EACH_PIECE (piece, estimate->order, branch) {
        for (int axis = first; axis < piece->depth; axis++) {
            piece->axes[axis].is_serial = true;
            piece->axes[axis].plan.is_parallel = false;
        }
    }
}

static double band_cycles(const Estimate *estimate, Branch loop) {
    const Piece *first = &estimate->order->pieces.items[loop.first];
    const Load *load = heaviest(estimate, loop);
    double serial = serial_cycles(estimate, loop), fronts = 0;
    int free_axis = -1;
    for (int axis = loop.depth - 1; axis < first->depth && first->axes[axis].plan.size; axis++) {
        free_axis = first->axes[axis].plan.is_free ? axis : free_axis;
        fronts = first->axes[axis].plan.is_wavefront ? load->tiles[axis] : fronts;
    }
    double tiles = free_axis < 0 ? 1 : load->tiles[free_axis],
           waves = fronts ? fronts + tiles - 1 : 1;
    double parallel =
        parallel_cycles(estimate, loop, fronts ? fronts * tiles / waves : tiles, waves);
    if (estimate->planner->keeps_marks)
        return free_axis >= 0 && first->axes[free_axis].plan.is_parallel ? parallel : serial;
    make_serial(estimate, loop, loop.depth - 1);
    if (free_axis < 0 || parallel >= serial)
        return serial;
    EACH_PIECE (piece, estimate->order, loop)
        piece->axes[free_axis].plan.is_parallel = true;
    return parallel;
}

static double branch_cycles(const Estimate *estimate, Branch branch) {
    Order *order = estimate->order;
    if (!branch_is_loop(order, branch))
        return estimate->cycles[branch.first];
    int axis = branch.depth - 1;
    if (order->pieces.items[branch.first].axes[axis].plan.size)
        return band_cycles(estimate, branch);
    double within = 0, parallel = estimate->leeways[branch.first].is_free[axis]
                                      ? parallel_cycles(estimate, branch,
                                                        heaviest(estimate, branch)->trips[axis], 1)
                                      : INFINITY;
    EACH_BRANCH (child, order, branch)
        within += branch_cycles(estimate, child);
    if (estimate->planner->keeps_marks)
        return loop_may_be_marked(order, branch) ? parallel : within;
    if (parallel < within)
        make_serial(estimate, branch, axis);
    EACH_PIECE (piece, order, branch)
        piece->axes[axis].is_serial = parallel >= within;
    return fmin(parallel, within);
}

double estimate(Planner *planner, Order *order, const Leeways *leeways, int fixed,
                bool is_in_parallel) {
    size_t count = order->pieces.count;
    Estimate all = {planner, order, leeways->items, memory_resize(NULL, count, sizeof(Load)),
                    memory_resize(NULL, count, sizeof(double))};
    for (size_t i = 0; i < count; i++) {
        const Piece *piece = &order->pieces.items[i];
        all.loads[i] = piece_load(planner, piece);
        all.cycles[i] = work_cycles(order, piece, &all.loads[i], &leeways->items[i]) +
                        traffic_cycles(planner, order, piece, &all.loads[i]);
    }
    Branch whole = {0, count, fixed};
    double cycles = 0;
    if (is_in_parallel || planner->leaning.parallelism == PARALLEL_NONE) {
        make_serial(&all, whole, fixed);
        cycles = serial_cycles(&all, whole);
    } else {
        EACH_BRANCH (child, order, whole)
            cycles += branch_cycles(&all, child);
    }
    free(all.loads);
    free(all.cycles);
    return cycles;
}
