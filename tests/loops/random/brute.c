// Runs a sketch's instances in two orders, and compares who wrote what each one reads.
#include "loops/random/sketch.h"

#include "base/hash.h"

#include <isl/point.h>
#include <string.h>

enum {
    CELLS = 4 * SIDE * SIDE
};

typedef struct {
    const Node *node;
    int statement, counters[DEEPEST];
    int number; // from 1, as written
    long time[2 * MOST_DEPTH + 1];
} Instance;

typedef struct {
    const Sketch *sketch;
    int sizes[2], counters[DEEPEST];
    LIST(Instance) instances;
} Run;

static int value_of(Linear sum, const int *counters, const int *sizes) {
    int value = sum.constant + sum.sizes[0] * sizes[0] + sum.sizes[1] * sizes[1];
    for (int i = 0; i < DEEPEST; i++)
        value += sum.counters[i] * counters[i];
    return value;
}

static void run_from(Run *run, int first, int depth) {
    const Node *nodes = run->sketch->nodes;
    for (int at = first; at < run->sketch->count && nodes[at].depth >= depth; at++) {
        const Node *node = &nodes[at];
        int low = value_of(node->low, run->counters, run->sizes),
            high = value_of(node->high, run->counters, run->sizes);
        if (node->depth > depth)
            continue;
        for (int value = node->step < 0 ? high : low;
             node->is_loop && value >= low && value <= high; value += node->step) {
            run->counters[depth] = value;
            run_from(run, at + 1, depth + 1);
        }
        Instance instance = {node, .number = (int)run->instances.count + 1};
        for (int earlier = 0; earlier < at; earlier++)
            instance.statement += !nodes[earlier].is_loop;
        memcpy(instance.counters, run->counters, sizeof run->counters);
        if (!node->is_loop && low >= 0)
            LIST_ADD(&run->instances, instance);
    }
}

static void find_time(const Order *order, const Run *run, Instance *instance) {
    const Nest *nest = order->nest;
    const Statement *statement = nest->statements.items[instance->statement];
    isl_point *point = isl_point_zero(isl_set_get_space(statement->domain));
    for (size_t i = 0; i < nest->parameters.count; i++)
        point = isl_point_set_coordinate_val(
            point, isl_dim_param, (int)i,
            isl_val_int_from_si(nest->isl, run->sizes[*nest->parameters.items[i].text == 'm']));
    for (int i = 0; i < statement->depth; i++)
        point = isl_point_set_coordinate_val(point, isl_dim_set, i,
                                             isl_val_int_from_si(nest->isl, instance->counters[i]));
    isl_set *alone = isl_set_from_point(isl_point_copy(point));
    LIST_EACH (piece, &order->pieces) {
        if (piece->statement != statement ||
            (piece->domain != statement->domain && isl_set_is_disjoint(alone, piece->domain)))
            continue;
        for (int i = 0; i <= 2 * piece->depth; i++) {
            isl_val *value =
                i % 2 ? isl_aff_eval(isl_aff_copy(piece->axes[i / 2].value), isl_point_copy(point))
                      : NULL;
            instance->time[i] = value ? isl_val_get_num_si(value) : piece->beta[i / 2];
            isl_val_free(value);
        }
    }
    isl_set_free(alone);
    isl_point_free(point);
}

static int compare_times(const void *one, const void *other) {
    const Instance *a = one, *b = other;
    for (size_t i = 0; i < COUNT_OF(a->time); i++)
        if (a->time[i] != b->time[i])
            return a->time[i] < b->time[i] ? -1 : 1;
    return 0;
}

static int place_of(const Run *run, const Instance *instance, const Cell *cell) {
    int place = (int)cell->kind;
    for (int i = 0; i < 2; i++)
        place = place * SIDE +
                (cell->kind > CELL_B
                     ? 0
                     : MIDDLE + value_of(cell->subscripts[i], instance->counters, run->sizes));
    return place;
}

// A digest of the writer of each value that is read, or overwritten, or left.
static uint64_t trace(const Run *run, bool keeps_last) {
    int *writers = memory_new(CELLS * sizeof(int));
    uint64_t digest = 0;
    LIST_EACH (instance, &run->instances) {
        const Node *node = instance->node;
        uint64_t own = hash_number(HASH_START, (uint64_t)instance->number);
        for (int i = 0; i < MOST_READS; i++)
            own = hash_number(own, (uint64_t)writers[place_of(run, instance, &node->reads[i])]);
        int *written = &writers[place_of(run, instance, &node->write)];
        own = hash_number(own, keeps_last || node->write.kind != CELL_TEMPORARY ? (uint64_t)*written
                                                                                : 0);
        digest += own ^ own >> 29;
        *written = instance->number;
    }
    free(writers);
    return digest;
}

bool sketch_is_broken_by(const Sketch *sketch, const Order *order, int n, int m, bool keeps_last) {
    Run run = {sketch, .sizes = {n, m}};
    run_from(&run, 0, 0);
    uint64_t before = trace(&run, keeps_last);
    LIST_EACH (instance, &run.instances)
        find_time(order, &run, instance);
    LIST_SORT(&run.instances, compare_times);
    bool is_broken = trace(&run, keeps_last) != before;
    LIST_FREE(&run.instances);
    return is_broken;
}
