// Turns a flat subscript such as `i * n + j` into two, and assumes that 0 <= j < n. All of an
// array's accesses must agree on its strides.
#include "loops/model/builder.h"

#include <string.h>

enum {
    LARGE = 16 // a size at which an assumption must be able to hold
};

// The strides of one subscript, from the smallest. The first is 1.
typedef struct {
    int count;
    struct Product strides[MOST_FACTORS + 1];
    long scales[MOST_FACTORS + 1]; // by which each is multiplied, as by 3 in (y * w + x) * 3
} Shape;

static Access *access_of(const Draft *draft) {
    return &draft->statement->accesses.items[draft->index];
}

static struct Product of_parameters(Nest *nest, const struct Product *product) {
    struct Product stride = {.factor_count = product->factor_count};
    for (int i = 0; i < product->factor_count; i++)
        stride.factors[i] =
            KEEP(nest, pw_aff,
                 isl_pw_aff_project_domain_on_params(isl_pw_aff_copy(product->factors[i])));
    return stride;
}

// Uses up both. A fraction leaves only 1.
static isl_val *common_divisor(isl_val *divisor, isl_val *value) {
    return isl_val_gcd(divisor,
                       isl_val_is_int(value) == isl_bool_true ? value : isl_val_set_si(value, 1));
}

static isl_stat take_common_divisor(isl_set *where, isl_aff *value, void *context) {
    isl_val **divisor = context;
    for (const enum isl_dim_type *type =
             (const enum isl_dim_type[]){isl_dim_param, isl_dim_in, isl_dim_div, isl_dim_all};
         *type != isl_dim_all; type++)
        for (int i = 0; i < isl_aff_dim(value, *type); i++)
            *divisor = common_divisor(*divisor, isl_aff_get_coefficient_val(value, *type, i));
    *divisor = common_divisor(*divisor, isl_aff_get_constant_val(value));
    isl_set_free(where);
    isl_aff_free(value);
    return isl_stat_ok;
}

// What divides every multiple of this stride and of the larger ones, in all of an object's fields.
static long scale_of(Builder *builder, const Object *object, int position, int stride) {
    isl_val *divisor = isl_val_zero(builder->nest->isl);
    LIST_EACH (draft, &builder->drafts) {
        const Polynomial *subscript =
            access_of(draft)->array->object == object ? draft->subscripts[position] : NULL;
        for (int i = 0; subscript && i < subscript->count; i++)
            if (subscript->products[i].factor_count >= stride)
                isl_pw_aff_foreach_piece(subscript->products[i].value, take_common_divisor,
                                         &divisor);
    }
    long scale = isl_val_cmp_si(divisor, INT32_MAX) < 0 ? isl_val_get_num_si(divisor) : 0;
    isl_val_free(divisor);
    return scale;
}

static isl_pw_aff *times(Nest *nest, isl_pw_aff *value, long numerator, long denominator) {
    isl_val *ratio = isl_val_div(isl_val_int_from_si(nest->isl, numerator),
                                 isl_val_int_from_si(nest->isl, denominator));
    return KEEP(nest, pw_aff, isl_pw_aff_scale_val(isl_pw_aff_copy(value), ratio));
}

// Returns false if the strides do not each divide the next, by one factor.
static bool find_shape(Builder *builder, const Array *array, int position, Shape *shape) {
    bool is_known[MOST_FACTORS + 1] = {true};
    unsigned shared;
    *shape = (Shape){.count = 1, .scales = {1}};
    LIST_EACH (draft, &builder->drafts) {
        const Polynomial *subscript =
            access_of(draft)->array == array ? draft->subscripts[position] : NULL;
        for (int i = 0; subscript && i < subscript->count; i++) {
            struct Product stride = of_parameters(builder->nest, &subscript->products[i]),
                           *known = &shape->strides[stride.factor_count];
            if (is_known[stride.factor_count] && !product_divides(known, &stride, &shared))
                return false;
            is_known[stride.factor_count] = true;
            *known = stride;
            shape->count =
                stride.factor_count >= shape->count ? stride.factor_count + 1 : shape->count;
        }
    }
    for (int i = 1; i < shape->count; i++) {
        struct Product *stride = &shape->strides[i];
        shape->scales[i] = scale_of(builder, array->object, position, i) ?: shape->scales[i - 1];
        if (!is_known[i]) {
            *stride = shape->strides[shape->count - 1];
            stride->factor_count = i;
        }
        if (!product_divides(stride - 1, stride, &shared))
            return false;
    }
    return true;
}

// How many values the subscript with this stride has.
static isl_pw_aff *size_at(Nest *nest, const Shape *shape, int index) {
    unsigned shared;
    product_divides(&shape->strides[index], &shape->strides[index + 1], &shared);
    return times(nest, shape->strides[index + 1].factors[__builtin_ctz(~shared)],
                 shape->scales[index + 1], shape->scales[index]);
}

static isl_set *outside(const Draft *draft, isl_pw_aff *value, isl_pw_aff *size) {
    isl_set *negative = isl_pw_aff_pos_set(isl_pw_aff_neg(isl_pw_aff_copy(value)));
    return isl_set_intersect(
        isl_set_union(negative, isl_pw_aff_ge_set(isl_pw_aff_copy(value), isl_pw_aff_copy(size))),
        isl_set_copy(draft->domain));
}

static bool can_fit(const Draft *draft, isl_pw_aff *value, isl_pw_aff *size) {
    isl_set *fitting = isl_set_subtract(isl_set_params(isl_set_copy(draft->domain)),
                                        isl_set_params(outside(draft, value, size)));
    isl_val *large = isl_val_int_from_si(isl_set_get_ctx(draft->domain), -LARGE);
    fitting =
        isl_set_intersect(fitting, isl_set_params(isl_pw_aff_nonneg_set(
                                       isl_pw_aff_add_constant_val(isl_pw_aff_copy(size), large))));
    bool can = isl_set_is_empty(fitting) == isl_bool_false;
    isl_set_free(fitting);
    return can;
}

// In `i * n + j + n`, the last n is a step to the next row.
static void carry(Builder *builder, const Draft *draft, isl_pw_aff **low, isl_pw_aff **high,
                  isl_pw_aff *size) {
    Nest *nest = builder->nest;
    for (const int *rows = (const int[]){0, 1, -1, 2, -2, INT32_MAX}; *rows != INT32_MAX; rows++) {
        isl_val *by = KEEP(nest, val, isl_val_int_from_si(nest->isl, *rows));
        isl_pw_aff *rest =
            KEEP(nest, pw_aff,
                 isl_pw_aff_sub(isl_pw_aff_copy(*low),
                                isl_pw_aff_scale_val(isl_pw_aff_copy(size), isl_val_copy(by))));
        if (!can_fit(draft, rest, size))
            continue;
        *low = rest;
        *high = KEEP(nest, pw_aff,
                     isl_pw_aff_add_constant_val(isl_pw_aff_copy(*high), isl_val_copy(by)));
        break;
    }
    builder_assume_never(builder, outside(draft, *low, size));
}

// Puts its parts in `parts`, outermost first.
static void split(Builder *builder, const Draft *draft, const Polynomial *subscript,
                  const Shape *shape, isl_pw_aff **parts) {
    Nest *nest = builder->nest;
    isl_space *space = KEEP(nest, space, isl_set_get_space(draft->domain));
    isl_pw_aff **last = parts + shape->count - 1;
    for (int i = 0; i < shape->count; i++)
        parts[i] = subscript
                       ? KEEP(nest, pw_aff,
                              isl_pw_aff_val_on_domain(isl_set_universe(isl_space_copy(space)),
                                                       isl_val_zero(nest->isl)))
                       : NULL;
    for (int i = 0; subscript && i < subscript->count; i++) {
        const struct Product *product = &subscript->products[i];
        *(last - product->factor_count) =
            times(nest, product->value, 1, shape->scales[product->factor_count]);
    }
    for (int i = 0; subscript && i + 1 < shape->count; i++)
        carry(builder, draft, last - i, last - i - 1,
              KEEP(nest, pw_aff,
                   isl_pw_aff_insert_domain(isl_pw_aff_copy(size_at(nest, shape, i)),
                                            isl_space_copy(space))));
}

static isl_map *map_of(const Draft *draft, const Access *access) {
    isl_map *map = isl_map_from_domain(isl_set_copy(draft->domain));
    for (int i = 0; i < access->subscript_count; i++)
        map = access->subscripts[i]
                  ? isl_map_flat_range_product(
                        map, isl_map_from_pw_aff(isl_pw_aff_copy(access->subscripts[i])))
                  : isl_map_add_dims(map, isl_dim_out, 1);
    return isl_map_coalesce(map);
}

static void note_touch(Nest *nest, const Access *access, const Shape *first) {
    Object *object = access->array->object;
    if (!object->is_indexed || !access->subscript_count)
        return;
    struct Product row = first->strides[first->count - 1],
                   known = {.factor_count = object->stride_count};
    if (row.factor_count)
        row.factors[0] = times(nest, row.factors[0], first->scales[row.factor_count], 1);
    memcpy(known.factors, object->strides, sizeof object->strides);
    // Its extent is measured in rows, so its fields must agree on their length.
    if (!access->subscripts[0] ||
        (object->touched && (known.factor_count != row.factor_count ||
                             !product_divides(&known, &row, &(unsigned){0}))))
        object->unbounded = access->term;
    object->stride_count = row.factor_count;
    memcpy(object->strides, row.factors, sizeof object->strides);
    isl_set *touched = isl_set_project_out(isl_map_range(isl_map_copy(access->map)), isl_dim_set, 1,
                                           (unsigned)access->subscript_count - 1);
    object->touched = KEEP(
        nest, set,
        object->touched ? isl_set_coalesce(isl_set_union(isl_set_copy(object->touched), touched))
                        : touched);
}

// Only a write can make an array's strides matter.
static bool settle_array(Builder *builder, Array *array, int count) {
    Nest *nest = builder->nest;
    Shape shapes[MOST_SUBSCRIPTS] = {{.count = 1}};
    bool is_lost[MOST_SUBSCRIPTS] = {false};
    for (int i = 0, total = 0; i < count; i++) {
        is_lost[i] = !find_shape(builder, array, i, &shapes[i]) ||
                     total + shapes[i].count + count - i - 1 > MOST_SUBSCRIPTS;
        if (is_lost[i] && array->is_written)
            return nest_refuse(nest, NULL, "index it with the same row length everywhere",
                               "'%s' is indexed with strides that do not agree", array->name);
        shapes[i].count = is_lost[i] ? 1 : shapes[i].count;
        total += shapes[i].count;
    }
    LIST_EACH (draft, &builder->drafts) {
        Access *access = access_of(draft);
        if (access->array != array)
            continue;
        access->subscript_count = 0;
        for (int i = 0; i < count; access->subscript_count += shapes[i++].count)
            split(builder, draft, is_lost[i] ? NULL : draft->subscripts[i], &shapes[i],
                  access->subscripts + access->subscript_count);
        access->map = KEEP(nest, map, map_of(draft, access));
        note_touch(nest, access, &shapes[0]);
    }
    return true;
}

bool shapes_settle(Builder *builder) {
    LIST_EACH (draft, &builder->drafts)
        if (!access_of(draft)->map && !nest_is_over_budget(builder->nest) &&
            !settle_array(builder, access_of(draft)->array, access_of(draft)->subscript_count))
            return false;
    return true;
}
