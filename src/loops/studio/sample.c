// Lists a nest's instances at small sizes, and runs them in the mind to find who touches what after
// whom.
#include "base/hash.h"
#include "base/map.h"
#include "loops/studio/studio.h"
#include "tools/json.h"

#include <isl/ilp.h>
#include <isl/point.h>
#include <math.h>
#include <string.h>

enum {
    LARGEST_SIZE = 100
};

typedef struct {
    int instance;
    const Access *access;
    uint64_t element;
} Touch;

typedef struct {
    Sample *sample;
    const Statement *statement;
    const Access *access;
    Map numbers; // of instances, plus 1
    LIST(Touch) touches;
} Walk;

static int coordinate(isl_point *point, int position) {
    isl_val *value = isl_point_get_coordinate_val(point, isl_dim_set, position);
    int number = (int)isl_val_get_num_si(value);
    isl_val_free(value);
    return number;
}

static uint64_t key_of(const Instance *instance) {
    return hash_bytes(hash_number(HASH_START, (uint64_t)instance->statement->number),
                      instance->counters, sizeof instance->counters);
}

static Instance instance_at(const Statement *statement, isl_point *point) {
    Instance instance = {.statement = statement};
    for (int i = 0; i < statement->depth; i++)
        instance.counters[i] = coordinate(point, i);
    return instance;
}

static isl_stat add_instance(isl_point *point, void *context) {
    Walk *walk = context;
    LIST_ADD(&walk->sample->instances, instance_at(walk->statement, point));
    isl_point_free(point);
    return walk->sample->instances.count < MOST_INSTANCES ? isl_stat_ok : isl_stat_error;
}

static isl_stat add_touch(isl_point *point, void *context) {
    Walk *walk = context;
    Instance instance = instance_at(walk->statement, point);
    uint64_t number = map_get(&walk->numbers, key_of(&instance)),
             element = hash_number(HASH_START, (uintptr_t)walk->access->array);
    for (int i = 0; i < walk->access->subscript_count; i++)
        element = hash_number(element, (uint64_t)coordinate(point, instance.statement->depth + i));
    if (number)
        LIST_ADD(&walk->touches, (Touch){(int)number - 1, walk->access, element});
    isl_point_free(point);
    return isl_stat_ok;
}

// A loop that no size shortens, such as one to 1000, is cut off after its first values.
static isl_set *shown_part(Sample *sample, const Statement *statement) {
    isl_set *all = isl_set_intersect_params(isl_set_copy(statement->domain),
                                            isl_set_copy(sample->sizes)),
            *shown = isl_set_copy(all);
    for (int i = 0; i < statement->depth && isl_set_is_empty(shown) == isl_bool_false; i++) {
        isl_val *last = isl_val_add_ui(isl_set_dim_min_val(isl_set_copy(shown), i),
                                       (unsigned long)(sample->window - 1) *
                                           (unsigned long)labs(statement->loops[i]->step));
        shown = isl_set_upper_bound_val(shown, isl_dim_set, (unsigned)i, last);
    }
    sample->is_clipped |= isl_set_is_subset(all, shown) != isl_bool_true;
    isl_set_free(all);
    return KEEP(sample->nest, set, shown);
}

static int compare_instances(const void *one, const void *other) {
    const Instance *a = one, *b = other;
    for (int i = 0; i < a->statement->depth && i < b->statement->depth &&
                    a->statement->loops[i] == b->statement->loops[i];
         i++)
        if (a->counters[i] != b->counters[i])
            return (a->counters[i] < b->counters[i]) == (a->statement->loops[i]->step > 0) ? -1 : 1;
    return a->statement->number - b->statement->number;
}

static int compare_touches(const void *one, const void *other) {
    const Touch *a = one, *b = other;
    if (a->element != b->element)
        return a->element < b->element ? -1 : 1;
    return a->instance != b->instance ? a->instance - b->instance
                                      : a->access->writes - b->access->writes;
}

static bool is_last_arrow(const Sample *sample, int from, int to) {
    size_t count = sample->arrows.count;
    return count > 0 && sample->arrows.items[count - 1].from == from &&
           sample->arrows.items[count - 1].to == to;
}

static void add_arrow(Sample *sample, const Touch *from, const Touch *to) {
    if (from->instance != to->instance && !is_last_arrow(sample, from->instance, to->instance))
        LIST_ADD(&sample->arrows, (Arrow){from->instance, to->instance, from->access, to->access});
}

// A temporary's order matters only from a write to its reads.
static void add_arrows(Sample *sample, const Touch *touches, size_t count) {
    for (size_t i = 0, start = 0; i < count; i++) {
        const Touch *touch = &touches[i];
        start = touches[start].element == touch->element ? start : i;
        bool overwrites = touch->access->writes && !touch->access->array->is_temporary;
        if (start < i && touches[start].access->writes &&
            (!touch->access->writes || (overwrites && start + 1 == i)))
            add_arrow(sample, &touches[start], touch);
        for (size_t read = start; overwrites && read < i; read++)
            if (!touches[read].access->writes)
                add_arrow(sample, &touches[read], touch);
        start = touch->access->writes ? i : start;
    }
}

static bool is_drawn(const Access *access) {
    for (int i = 0; i < access->subscript_count; i++)
        if (!access->subscripts[i])
            return false;
    return access->array->is_written;
}

static void walk_nest(Sample *sample) {
    Walk walk = {.sample = sample};
    LIST(isl_set *) parts = {0};
    LIST_EACH (statement, &sample->nest->statements) {
        walk.statement = *statement;
        LIST_ADD(&parts, shown_part(sample, *statement));
        isl_set_foreach_point(parts.items[parts.count - 1], add_instance, &walk);
    }
    LIST_SORT(&sample->instances, compare_instances);
    for (size_t i = 0; i < sample->instances.count; i++)
        map_set(&walk.numbers, key_of(&sample->instances.items[i]), i + 1);
    for (size_t i = 0; i < parts.count && sample->instances.count < MOST_INSTANCES; i++) {
        walk.statement = sample->nest->statements.items[i];
        LIST_EACH (access, &walk.statement->accesses) {
            walk.access = access;
            if (is_drawn(access))
                isl_set_foreach_point(
                    KEEP(sample->nest, set,
                         isl_set_flatten(isl_map_wrap(isl_map_intersect_domain(
                             isl_map_copy(access->map), isl_set_copy(parts.items[i]))))),
                    add_touch, &walk);
        }
    }
    LIST_SORT(&walk.touches, compare_touches);
    add_arrows(sample, walk.touches.items, walk.touches.count);
    LIST_FREE(&walk.touches);
    LIST_FREE(&parts);
    map_free(&walk.numbers);
}

static int size_in(const json_t *sizes, const char *name, int usual) {
    return json_is_number(json_object_get(sizes, name))
               ? (int)fmax(-LARGEST_SIZE, fmin(json_get_number(sizes, name), LARGEST_SIZE))
               : usual;
}

static void choose_sizes(Sample *sample, const json_t *sizes) {
    Nest *nest = sample->nest;
    int depth = 0;
    LIST_EACH (statement, &nest->statements)
        depth = (*statement)->depth > depth ? (*statement)->depth : depth;
    int usual = depth < 2 ? 8 : depth == 2 ? 6 : depth == 3 ? 5 : 3, largest = usual;
    isl_set *fixed = isl_set_universe(isl_set_get_space(nest->assumed));
    for (size_t i = 0; i < nest->parameters.count; i++) {
        const Parameter *parameter = &nest->parameters.items[i];
        int value = size_in(sizes, parameter->text,
                            labs(parameter->likely) < usual ? (int)parameter->likely : usual);
        largest = value > largest ? value : largest;
        fixed = isl_set_fix_si(fixed, isl_dim_param, (unsigned)i, value);
        LIST_ADD(&sample->values, value);
    }
    sample->sizes = KEEP(nest, set, fixed);
    sample->window = (int)fmax(1, size_in(sizes, "", depth > 2 ? largest + 1 : 2 * largest));
}

void sample_take(Sample *sample, Nest *nest, const json_t *sizes) {
    char *key = json_is_object(sizes) ? json_dumps(sizes, JSON_SORT_KEYS) : string_copy("{}");
    if (sample->nest == nest && strcmp(key, sample->key) == 0) {
        free(key);
        return;
    }
    sample_free(sample);
    sample->nest = nest;
    sample->key = key;
    choose_sizes(sample, sizes);
    for (walk_nest(sample); sample->instances.count >= MOST_INSTANCES && sample->window > 1;
         walk_nest(sample)) {
        sample->window = sample->window * 3 / 4;
        sample->instances.count = sample->arrows.count = 0;
    }
}

isl_point *sample_point(const Sample *sample, const Instance *instance) {
    isl_ctx *isl = sample->nest->isl;
    isl_point *point = isl_point_zero(isl_set_get_space(instance->statement->domain));
    for (size_t i = 0; i < sample->values.count; i++)
        point = isl_point_set_coordinate_val(point, isl_dim_param, (int)i,
                                             isl_val_int_from_si(isl, sample->values.items[i]));
    for (int i = 0; i < instance->statement->depth; i++)
        point = isl_point_set_coordinate_val(point, isl_dim_set, i,
                                             isl_val_int_from_si(isl, instance->counters[i]));
    return point;
}

void sample_free(Sample *sample) {
    free(sample->key);
    LIST_FREE(&sample->values);
    LIST_FREE(&sample->instances);
    LIST_FREE(&sample->arrows);
    memset(sample, 0, sizeof *sample);
}
