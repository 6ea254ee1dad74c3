// Gives each iteration its own place for a scalar, so that loops can be split and interchanged
// around it.
#include "base/strings.h"
#include "loops/script.h"

#include <isl/local_space.h>
#include <string.h>

// The statements that one scalar's values join.
typedef struct {
    Array *array;
    bool has[MOST_STATEMENTS];
    Statement *first, *last;
    int depth; // of the loops that no value of it crosses
} Web;

static bool stays_at(const Flow *flow, int depth) {
    isl_map *same = isl_map_equate(isl_map_copy(flow->map), isl_dim_in, depth, isl_dim_out, depth);
    bool stays = isl_map_is_subset(flow->map, same) == isl_bool_true;
    isl_map_free(same);
    return stays;
}

static bool is_local_to(const Nest *nest, const Web *web, int depth) {
    LIST_EACH (statement, &nest->statements)
        if (web->has[(*statement)->number] &&
            ((*statement)->depth <= depth ||
             (*statement)->loops[depth] != web->first->loops[depth]))
            return false;
    LIST_EACH (flow, &nest->flows)
        if (flow->array == web->array && web->has[flow->from->number] && !stays_at(flow, depth))
            return false;
    return true;
}

static bool is_spelled_out(const Nest *nest, const Statement *statement,
                           const CVariable *variable) {
    LIST_EACH (mention, &statement->mentions)
        if (mention->term->variable == variable &&
            !string_starts(nest->file->text.bytes + mention->term->at, variable->name))
            return false;
    return true;
}

static const char *find_web(Nest *nest, const Statement *statement, Web *web) {
    LIST_EACH (access, &statement->accesses)
        if (access->writes && access->array->is_temporary && !access->subscript_count)
            web->array = access->array;
    if (!web->array)
        return "that statement writes no scalar whose last value is unused";
    web->has[statement->number] = true;
    for (size_t round = 0; round < nest->statements.count; round++)
        LIST_EACH (flow, &nest->flows)
            if (flow->array == web->array &&
                (web->has[flow->from->number] || web->has[flow->to->number]))
                web->has[flow->from->number] = web->has[flow->to->number] = true;
    LIST_EACH (each, &nest->statements) {
        if (!web->has[(*each)->number])
            continue;
        web->first = web->first ? web->first : *each;
        web->last = *each;
        if (!is_spelled_out(nest, *each, web->array->variable))
            return "a macro hides a use of that scalar";
    }
    while (web->first && web->depth < web->first->depth && is_local_to(nest, web, web->depth))
        web->depth++;
    return web->depth ? NULL : "that scalar's values pass from one iteration to the next";
}

// `home` is of the web's own counters.
static void lodge(Nest *nest, const Web *web, const Access *home, Lodging lodging) {
    LIST_EACH (each, &nest->statements) {
        Statement *statement = *each;
        unsigned inner = (unsigned)(statement->depth - web->depth);
        if (!web->has[statement->number])
            continue;
        LIST_ADD(&statement->lodgings, lodging);
        LIST_EACH (access, &statement->accesses) {
            if (access->array != web->array)
                continue;
            isl_map *map = isl_map_intersect_domain(
                isl_map_add_dims(isl_map_copy(home->map), isl_dim_in, inner),
                isl_map_domain(isl_map_copy(access->map)));
            *access = (Access){access->term, home->array, access->writes, home->subscript_count,
                               .map = KEEP(nest, map, map)};
            for (int i = 0; i < home->subscript_count; i++)
                access->subscripts[i] = KEEP(
                    nest, pw_aff,
                    isl_pw_aff_add_dims(isl_pw_aff_copy(home->subscripts[i]), isl_dim_in, inner));
        }
    }
    nest_find_dependences(nest, home->array);
    nest_find_dependences(nest, web->array);
}

static bool touches(const Access *access, const Access *home, int depth) {
    isl_map *own = isl_map_project_out(isl_map_copy(access->map), isl_dim_in, (unsigned)depth,
                                       (unsigned)(isl_map_dim(access->map, isl_dim_in) - depth));
    bool does = isl_map_is_disjoint(own, home->map) != isl_bool_true;
    isl_map_free(own);
    return does;
}

// Its old value may be read only by the first statement, and only before that writes.
static bool is_free_meanwhile(const Nest *nest, const Web *web, const Access *home) {
    for (int number = web->first->number; number <= web->last->number; number++) {
        const Statement *statement = nest->statements.items[number];
        LIST_EACH (access, &statement->accesses) {
            bool is_start =
                statement == web->first && statement->depth == web->depth && !access->writes &&
                (statement->term->kind == TERM_DECLARATION ||
                 statement->term->kind == TERM_ASSIGNMENT) &&
                statement->accesses.items[statement->accesses.count - 1].array == web->array;
            if (access != home && access->array == home->array && !is_start &&
                touches(access, home, web->depth))
                return false;
        }
    }
    return true;
}

static bool is_reached_by_all(const Nest *nest, const Web *web) {
    bool is = true;
    LIST_EACH (each, &nest->statements) {
        if (!web->has[(*each)->number])
            continue;
        isl_set *outer =
            isl_set_project_out(isl_set_copy((*each)->domain), isl_dim_set, (unsigned)web->depth,
                                (unsigned)((*each)->depth - web->depth));
        is &= isl_set_is_subset(outer, web->last->domain) == isl_bool_true;
        isl_set_free(outer);
    }
    return is;
}

// Its subscripts will be evaluated in other statements, so they may use no scalar of the nest's.
static bool is_portable(const Nest *nest, const Statement *statement, const Term *term) {
    LIST_EACH (access, &statement->accesses)
        if (access->term != term && term_contains(term, access->term) && access->array->is_written)
            return false;
    LIST_EACH (mention, &statement->mentions)
        if (term_contains(term, mention->term) &&
            !is_spelled_out(nest, statement, mention->term->variable))
            return false;
    return term->kind == TERM_SUBSCRIPT && term->at == term->start &&
           nest->file->text.bytes[term->end - 1] == ']';
}

const char *storage_fold(Nest *nest, const Statement *statement) {
    Web web = {0};
    const char *complaint = find_web(nest, statement, &web);
    if (complaint)
        return complaint;
    const Statement *last = web.last;
    const Access *home = &last->accesses.items[last->accesses.count - 1];
    if (last->depth != web.depth || !term_is(last->term, TERM_ASSIGNMENT, "=") ||
        !is_portable(nest, last, home->term) || home->array->type.sort != web.array->type.sort ||
        home->array->type.bytes != web.array->type.bytes ||
        home->array->type.is_unsigned != web.array->type.is_unsigned ||
        !is_reached_by_all(nest, &web))
        return "that scalar does not end up in an element of its own type";
    if (!is_free_meanwhile(nest, &web, home))
        return "the element that it ends up in is in use meanwhile";
    lodge(nest, &web, home, (Lodging){web.array->variable, last, .destination = home->term});
    return NULL;
}

static isl_set *iterations_of(const Nest *nest, const Web *web) {
    isl_set *all = NULL;
    LIST_EACH (each, &nest->statements) {
        if (!web->has[(*each)->number])
            continue;
        isl_set *own =
            isl_set_project_out(isl_set_copy((*each)->domain), isl_dim_set, (unsigned)web->depth,
                                (unsigned)((*each)->depth - web->depth));
        all = all ? isl_set_union(all, own) : own;
    }
    return isl_set_coalesce(isl_set_remove_divs(all));
}

const char *storage_expand(Nest *nest, const Statement *statement) {
    Web web = {0};
    const char *complaint = find_web(nest, statement, &web);
    if (complaint)
        return complaint;
    const char *name = arena_format(&nest->arena, "%s_all", web.array->name);
    for (int suffix = 2;
         file_has_word(nest->file, name) || (size_t)suffix < nest->expansions.count + 2; suffix++)
        name = arena_format(&nest->arena, "%s_all%d", web.array->name, suffix);
    Expansion *expansion = ARENA_NEW(&nest->arena, Expansion);
    *expansion = (Expansion){ARENA_NEW(&nest->arena, Array), .depth = web.depth};
    *expansion->array =
        (Array){name, name, web.array->term, web.array->object, .type = web.array->type, true};
    isl_set *iterations = KEEP(nest, set, iterations_of(nest, &web));
    Access home = {.array = expansion->array,
                   .subscript_count = web.depth,
                   .map = KEEP(nest, map, isl_set_identity(isl_set_copy(iterations)))};
    for (int i = 0; i < web.depth; i++) {
        home.subscripts[i] =
            KEEP(nest, pw_aff,
                 isl_pw_aff_var_on_domain(isl_local_space_from_space(isl_set_get_space(iterations)),
                                          isl_dim_set, (unsigned)i));
        expansion->lows[i] = KEEP(nest, pw_aff, isl_set_dim_min(isl_set_copy(iterations), i));
        isl_pw_aff *span = isl_pw_aff_sub(isl_set_dim_max(isl_set_copy(iterations), i),
                                          isl_pw_aff_copy(expansion->lows[i]));
        expansion->counts[i] =
            KEEP(nest, pw_aff, isl_pw_aff_add_constant_val(span, isl_val_one(nest->isl)));
    }
    LIST_ADD(&nest->expansions, expansion);
    LIST_ADD(&nest->arrays, expansion->array);
    lodge(nest, &web, &home, (Lodging){web.array->variable, .expansion = expansion});
    return NULL;
}
