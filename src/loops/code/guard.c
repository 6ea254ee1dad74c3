// What makes the new loops right for every input: a test of what the model assumed, and the values
// that the counters would have been left with.
#include "loops/code/writer.h"

#include <string.h>

enum {
    SAFE_BITS = 40 // of a long parameter, so that no bound overflows
};

static isl_set *ranges_of_types(const Nest *nest) {
    isl_set *ranges = isl_set_universe(isl_set_get_space(nest->assumed));
    for (unsigned i = 0; i < nest->parameters.count; i++) {
        CType type = nest->parameters.items[i].type;
        long limit = 1L << (type.bytes < 8 ? 8 * type.bytes - !type.is_unsigned : SAFE_BITS);
        ranges =
            isl_set_lower_bound_val(ranges, isl_dim_param, i,
                                    isl_val_int_from_si(nest->isl, type.is_unsigned ? 0 : -limit));
        ranges = isl_set_upper_bound_val(ranges, isl_dim_param, i,
                                         isl_val_int_from_si(nest->isl, limit - 1));
    }
    return ranges;
}

static void add_range_tests(Writer *writer, Arguments *conditions) {
    LIST_EACH (parameter, &writer->nest->parameters) {
        const char *text =
            parameter->is_compound ? FORMAT(writer, "(%s)", parameter->text) : parameter->text;
        if (parameter->type.bytes < 8 ||
            (parameter->is_constant && labs(parameter->likely) < INT32_MAX))
            continue;
        LIST_ADD(conditions, parameter->type.is_unsigned
                                 ? FORMAT(writer, "%s < 1UL << %d", text, SAFE_BITS)
                                 : FORMAT(writer, "%s > -(1L << %d) && %s < 1L << %d", text,
                                          SAFE_BITS, text, SAFE_BITS));
    }
}

static const char *address_of_row(Writer *writer, const Object *object, isl_pw_aff *row) {
    Phrase offset = phrase_of_value(writer, row);
    if (strcmp(offset.text, "0") == 0)
        return object->text;
    for (int i = 0; i < object->stride_count; i++) {
        const char *stride = bracketed(
            writer, phrase_of_value(writer, isl_pw_aff_copy(object->strides[i])), BINDS_PREFIX);
        offset = (Phrase){
            FORMAT(writer, "%s%s * %s", offset.is_long ? "" : "(long)",
                   bracketed(writer, offset, offset.is_long ? BINDS_PRODUCT : BINDS_PREFIX),
                   stride),
            BINDS_PRODUCT, true};
    }
    return FORMAT(writer, "%s + %s", object->text, bracketed(writer, offset, BINDS_PRODUCT));
}

// Its first address, and the one past its last.
static const char *extent_of(Writer *writer, const Object *object) {
    if (!object->is_pointer)
        return object->touched && !object->variable->type.bytes
                   ? extent_of(writer, &(Object){object->text, .is_pointer = true,
                                                 .touched = object->touched})
                   : FORMAT(writer, "&%s, &%s + 1", object->text, object->text);
    isl_set *touched = isl_set_coalesce(isl_set_remove_divs(isl_set_copy(object->touched)));
    const char *first = address_of_row(writer, object, isl_set_dim_min(isl_set_copy(touched), 0));
    return FORMAT(writer, "%s, %s", first,
                  address_of_row(writer, object,
                                 isl_pw_aff_add_constant_val(isl_set_dim_max(touched, 0),
                                                             isl_val_one(writer->nest->isl))));
}

Arguments guard_conditions(Writer *writer) {
    Nest *nest = writer->nest;
    Arguments conditions = {0};
    LIST_EACH (expansion, &nest->expansions)
        LIST_ADD(&conditions, (*expansion)->array->name);
    add_range_tests(writer, &conditions);
    Phrase holds =
        phrase_of_set(writer, isl_set_copy(writer->order->context), ranges_of_types(nest));
    if (strcmp(holds.text, "1") != 0)
        LIST_ADD(&conditions, bracketed(writer, holds, BINDS_AND));
    LIST_EACH (overlap, &nest->overlaps)
        LIST_ADD(&conditions,
                 FORMAT(writer, "%s(%s, %s)", macro_name(writer, MACRO_APART),
                        extent_of(writer, overlap->one), extent_of(writer, overlap->other)));
    return conditions;
}

// Each length is right where its statements run, and at least 1 elsewhere.
void write_allocations(Writer *writer) {
    LIST_EACH (each, &writer->nest->expansions) {
        const Expansion *expansion = *each;
        const char *name = expansion->array->name, *lengths = "", *first = "";
        for (int i = 0; i < expansion->depth; i++) {
            const char *count =
                FORMAT(writer, "%s(%s, 1)", macro_name(writer, MACRO_MAX),
                       phrase_of_value(writer, isl_pw_aff_copy(expansion->counts[i])).text);
            first = i ? first : count;
            lengths = i ? FORMAT(writer, "%s[%s]", lengths, count) : lengths;
        }
        write_line(
            writer, "%s %s = __builtin_calloc(%s, sizeof *%s);", expansion->array->type.spelling,
            *lengths ? FORMAT(writer, "(*%s)%s", name, lengths) : FORMAT(writer, "*%s", name),
            first, name);
    }
}

static int index_of(const Nest *nest, const Loop *loop) {
    int index = 0;
    while (nest->loops.items[index] != loop)
        index++;
    return index;
}

// When each run of the loop ends, and then its counter's value.
static isl_set *endings_of(const Nest *nest, const Loop *loop) {
    isl_set *endings =
        isl_set_insert_dims(isl_set_copy(loop->exits), isl_dim_set, (unsigned)loop->depth,
                            2 * (unsigned)(MOST_LOOPS - loop->depth));
    for (int i = 0; i < 2 * (MOST_LOOPS - loop->depth); i++)
        endings = isl_set_fix_si(endings, isl_dim_set, (unsigned)(loop->depth + i),
                                 i ? 0 : index_of(nest, loop));
    for (const Loop *outer = loop->outer; outer; outer = outer->outer) {
        isl_multi_aff *same =
            isl_multi_aff_identity(isl_space_map_from_set(isl_set_get_space(endings)));
        if (outer->step < 0)
            same = isl_multi_aff_set_at(same, outer->depth,
                                        isl_aff_neg(isl_multi_aff_get_at(same, outer->depth)));
        endings = isl_set_insert_dims(isl_set_preimage_multi_aff(endings, same), isl_dim_set,
                                      (unsigned)outer->depth, 1);
        endings =
            isl_set_fix_si(endings, isl_dim_set, (unsigned)outer->depth, index_of(nest, outer));
    }
    return endings;
}

static void write_last_value(Writer *writer, const CVariable *counter) {
    const Nest *nest = writer->nest;
    isl_set *endings = isl_set_empty(isl_space_set_alloc(nest->isl, 0, 2 * MOST_LOOPS + 1)),
            *context = writer->order->context;
    LIST_EACH (loop, &nest->loops)
        if ((*loop)->counter == counter)
            endings = isl_set_union(endings, endings_of(nest, *loop));
    isl_pw_multi_aff *last =
        isl_set_lexmax_pw_multi_aff(isl_set_intersect_params(endings, isl_set_copy(context)));
    isl_pw_aff *value = isl_pw_multi_aff_get_at(last, 2 * MOST_LOOPS);
    isl_pw_multi_aff_free(last);
    const char *is_set =
        phrase_of_set(writer, isl_set_params(isl_pw_aff_domain(isl_pw_aff_copy(value))),
                      isl_set_copy(context))
            .text;
    bool always = strcmp(is_set, "1") == 0;
    if (!always)
        write_line(writer, "if (%s)", is_set);
    write_line(writer, "%s%s = %s;", always ? "" : writer->unit, counter->name,
               phrase_of_value(writer, value).text);
}

static bool is_first_of_counter(const Nest *nest, Loop *const *loop) {
    for (Loop *const *other = nest->loops.items; other < loop; other++)
        if ((*other)->counter == (*loop)->counter)
            return false;
    return true;
}

static bool is_declared_outside(const Nest *nest, const CVariable *variable) {
    return !variable->declaration || !nest_contains(nest, variable->declaration);
}

// Without a fallback, a compiler would call the old variables unused.
void write_last_values(Writer *writer) {
    const Nest *nest = writer->nest;
    Text unused = {0};
    LIST_EACH (loop, &nest->loops) {
        const CVariable *counter = (*loop)->counter;
        if (!is_first_of_counter(nest, loop) || !is_declared_outside(nest, counter))
            continue;
        if (nest_leaves_live(nest, counter))
            write_last_value(writer, counter);
        else
            text_print(&unused, ", (void)sizeof %s", counter->name);
    }
    LIST_EACH (array, &nest->arrays)
        if ((*array)->is_temporary && !(*array)->is_declared_within)
            text_print(&unused, ", (void)sizeof %s", (*array)->name);
    if (unused.length && !writer->code->has_fallback)
        write_line(writer, "%s;", unused.bytes + 2);
    text_free(&unused);
}
