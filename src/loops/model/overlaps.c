// The model takes arrays with different names to be apart. This finds where that is not certain.
#include "loops/model/builder.h"

#include <string.h>

// A struct and its field are the same memory under two names. A pointer and what it leads to are
// not.
static bool check_wholes(Nest *nest) {
    LIST_EACH (whole, &nest->arrays) {
        size_t length = strlen((*whole)->key);
        LIST_EACH (part, &nest->arrays) {
            const char *rest = (*part)->key + length;
            if (whole == part || strncmp((*whole)->key, (*part)->key, length) != 0 ||
                !strchr(".^", *rest) ||
                !((*whole)->is_written || ((*part)->is_written && !strchr(rest, '^'))))
                continue;
            return nest_refuse(nest, (*whole)->term,
                               "use its fields one by one, and keep pointers fixed",
                               "'%s' is used both whole and through its parts",
                               term_text(nest->file, (*whole)->term));
        }
    }
    return true;
}

// A parameter's path may be written under its own name.
static bool check_parameters(Builder *builder) {
    Nest *nest = builder->nest;
    LIST_EACH (statement, &nest->statements)
        LIST_EACH (access, &(*statement)->accesses)
            LIST_EACH (term, &builder->invariants)
                if (access->writes && terms_are_alike(access->term, *term))
                    return nest_refuse(
                        nest, access->term, "copy it to a local before the nest",
                        "'%s' is a bound or a subscript, and changes within the nest",
                        term_text(nest->file, *term));
    return true;
}

static bool is_apart_from_all(const Nest *nest, const Object *object) {
    const CVariable *variable = object->variable;
    if (object->is_pointer || object->has_rows)
        return is_vouched(&nest->vouchers->disjoint, object->text) ||
               is_vouched(&nest->vouchers->disjoint, variable->name);
    bool has_address = variable->is_lasting || variable->is_exposed ||
                       variable->type.sort == SORT_STRUCT || object->is_indexed;
    return !has_address || (variable->declaration && nest_contains(nest, variable->declaration));
}

static bool keeps_its_argument(const CVariable *variable) {
    LIST_EACH (use, &variable->uses)
        if (term_is_assigned(*use))
            return false;
    return variable->is_parameter && !variable->is_exposed;
}

// `restrict` promises nothing about a pointer that is computed from this one, as `next = x + 1` is.
// An argument cannot be, unless the caller sees this one too.
static bool is_restricted_from(const Object *object, const Object *other) {
    if (!object->is_restrict || object->has_rows)
        return false;
    return !other->is_pointer || other->is_restrict ||
           (!object->variable->is_lasting && keeps_its_argument(other->variable) &&
            strcmp(other->text, other->variable->name) == 0);
}

// C lets a store reach only what is of its own type, unless it is of bytes. That is trusted only
// for plain variables, which no program aliases on purpose.
static bool types_differ(const Nest *nest, const Object *pointer, const Object *plain) {
    if (plain->is_pointer || plain->is_indexed || plain->variable->type.sort == SORT_STRUCT)
        return false;
    CType own = plain->variable->type;
    LIST_EACH (array, &nest->arrays) {
        CType other = (*array)->type;
        if ((*array)->object == pointer && (other.bytes == 1 || other.sort >= SORT_STRUCT ||
                                            (other.sort == own.sort && other.bytes == own.bytes)))
            return false;
    }
    return true;
}

static bool may_overlap(const Nest *nest, const Object *one, const Object *other) {
    return (one->is_written || other->is_written) && (one->is_pointer || other->is_pointer) &&
           !is_apart_from_all(nest, one) && !is_apart_from_all(nest, other) &&
           !is_restricted_from(one, other) && !is_restricted_from(other, one) &&
           !types_differ(nest, one, other) && !types_differ(nest, other, one);
}

static bool refuse_untestable(Nest *nest, const Object *object, const Term *term,
                              const char *trouble) {
    return nest_refuse(nest, term,
                       arena_format(&nest->arena,
                                    "if it overlaps nothing else, say so with --disjoint '%s'",
                                    object->text),
                       "'%s' %s, so no test can show that it overlaps nothing",
                       term_text(nest->file, term), trouble);
}

bool overlaps_find(Builder *builder) {
    Nest *nest = builder->nest;
    if (!check_wholes(nest) || !check_parameters(builder))
        return false;
    LIST_EACH (one, &nest->objects) {
        if ((*one)->has_rows && !is_apart_from_all(nest, *one))
            return refuse_untestable(nest, *one, (*one)->term,
                                     "goes through a pointer for each row");
        for (Object **other = nest->objects.items; other < one; other++) {
            if (!may_overlap(nest, *one, *other))
                continue;
            const Object *unbounded = (*one)->is_pointer && (*one)->unbounded       ? *one
                                      : (*other)->is_pointer && (*other)->unbounded ? *other
                                                                                    : NULL;
            if (unbounded)
                return refuse_untestable(nest, unbounded, unbounded->unbounded,
                                         "may be any element");
            LIST_ADD(&nest->overlaps, (Overlap){*other, *one});
        }
    }
    return true;
}
