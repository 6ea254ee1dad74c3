// Finds a file's nests, and keeps what their models need.
#include "loops/nest.h"

#include <isl/options.h>
#include <string.h>

void *nest_keep(Nest *nest, void *object, void *(*free_object)(void *)) {
    LIST_ADD(&nest->kept, (Kept){object, free_object});
    return object;
}

static Nest *nest_new(const Nest *like) {
    Nest *nest = memory_new(sizeof *nest);
    *nest = (Nest){like->file, like->function, like->vouchers, .isl = isl_ctx_alloc()};
    isl_options_set_on_error(nest->isl, ISL_ON_ERROR_CONTINUE);
    return nest;
}

static void add_root(Nest *nest, const Term *root) {
    nest->span =
        (Span){nest->roots.count ? nest->span.start : root->start, statement_end(nest->file, root)};
    LIST_ADD(&nest->roots, root);
}

Nest *nest_again(const Nest *nest) {
    Nest *again = nest_new(nest);
    again->is_scop = nest->is_scop;
    LIST_EACH (root, &nest->roots)
        add_root(again, *root);
    return again;
}

static bool is_loop(const Term *term) {
    return term->kind == TERM_FOR || term->kind == TERM_WHILE ||
           (term->kind == TERM_DO && !(term_without_casts(child(term, 1))->kind == TERM_NUMBER &&
                                       !term_without_casts(child(term, 1))->value));
}

static void find_among_children(const Nest *like, const Term *parent, bool heeds_scops,
                                Nests *nests) {
    const Span *last = NULL;
    LIST_EACH (each, &parent->children) {
        const Term *term = *each;
        const Span *scop = heeds_scops && parent->kind == TERM_BLOCK
                               ? file_scop_at(like->file, term->start)
                               : NULL;
        if (!scop && !is_loop(term)) {
            find_among_children(like, term, heeds_scops, nests);
            continue;
        }
        if (scop != last && term->kind == TERM_DECLARATIONS)
            continue;
        if (!scop || scop != last)
            LIST_ADD(nests, nest_new(like));
        nests->items[nests->count - 1]->is_scop = scop != NULL;
        add_root(nests->items[nests->count - 1], term);
        last = scop;
    }
}

static bool holds_scop(const Nest *nest) {
    LIST_EACH (scop, &nest->file->scops)
        if (scop->start > nest->span.start && scop->start < nest->span.end)
            return true;
    return false;
}

// A loop around a scop is passed over, since the user has said where the nest is.
static void find_in(const Nest *like, const Term *term, Nests *nests) {
    Nests found = {0};
    find_among_children(like, term, true, &found);
    LIST_EACH (nest, &found) {
        if ((*nest)->is_scop || !holds_scop(*nest)) {
            LIST_ADD(nests, *nest);
            continue;
        }
        find_in(like, (*nest)->roots.items[0], nests);
        nest_free(*nest);
    }
    LIST_FREE(&found);
}

Nests nests_find(CFile *file, const Vouchers *vouchers) {
    Nests nests = {0};
    LIST_EACH (function, &file->functions)
        find_in(&(Nest){file, function, .vouchers = vouchers}, function->body, &nests);
    return nests;
}

void nest_find_within(const Nest *nest, Nests *nests) {
    LIST_EACH (root, &nest->roots) {
        if (nest->roots.count == 1 || !is_loop(*root)) {
            find_among_children(nest, *root, false, nests);
            continue;
        }
        LIST_ADD(nests, nest_new(nest));
        add_root(nests->items[nests->count - 1], *root);
    }
}

void nest_free(Nest *nest) {
    nest_end_budget(nest);
    LIST_EACH (kept, &nest->kept)
        kept->free(kept->object);
    LIST_EACH (statement, &nest->statements) {
        LIST_FREE(&(*statement)->accesses);
        LIST_FREE(&(*statement)->mentions);
        LIST_FREE(&(*statement)->lodgings);
    }
    LIST_FREE(&nest->roots);
    LIST_FREE(&nest->kept);
    LIST_FREE(&nest->parameters);
    LIST_FREE(&nest->objects);
    LIST_FREE(&nest->arrays);
    LIST_FREE(&nest->loops);
    LIST_FREE(&nest->statements);
    LIST_FREE(&nest->expansions);
    LIST_FREE(&nest->overlaps);
    LIST_FREE(&nest->dependences);
    LIST_FREE(&nest->flows);
    isl_ctx_free(nest->isl);
    arena_free(&nest->arena);
    free(nest);
}

bool nest_refuse(Nest *nest, const Term *term, const char *help, const char *format, ...) {
    if (nest->refusal.reason)
        return false;
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_vformat(&nest->arena, format, arguments);
    va_end(arguments);
    nest->refusal =
        (Refusal){file_place(nest->file, term ? term->at : nest->span.start), reason, help};
    return false;
}

unsigned nest_line(const Nest *nest) {
    return file_place(nest->file, nest->span.start).line;
}

bool nest_contains(const Nest *nest, const Term *term) {
    LIST_EACH (root, &nest->roots)
        if (term_contains(*root, term))
            return true;
    return false;
}

static bool mentions(const Term *term, const CVariable *variable) {
    LIST_EACH (use, &variable->uses)
        if (term_contains(term, *use))
            return true;
    return false;
}

static bool sets_afresh(const Term *term, const CVariable *variable) {
    if (term->kind == TERM_FOR && term->children.count == 4)
        term = child(term, 0);
    return term_is(term, TERM_ASSIGNMENT, "=") && child(term, 0)->variable == variable &&
           !mentions(child(term, 1), variable);
}

// Whether an assignment comes between the nest and this use, whichever way it is reached.
static bool is_set_before(const Nest *nest, const Term *use) {
    for (const Term *inner = use, *outer; (outer = inner->parent); inner = outer) {
        if (sets_afresh(outer, use->variable) && !term_contains(outer, nest->roots.items[0]))
            return true;
        size_t at = 0;
        while (child(outer, at) != inner)
            at++;
        for (; outer->kind == TERM_BLOCK && at-- > 0 && child(outer, at + 1)->kind != TERM_LABEL;) {
            const Term *earlier = child(outer, at);
            if (nest_contains(nest, earlier) || term_contains(earlier, nest->roots.items[0]) ||
                term_contains(inner, nest->roots.items[0]))
                break;
            if (sets_afresh(earlier, use->variable))
                return true;
        }
    }
    return false;
}

static bool is_repeated(const Nest *nest) {
    for (const Term *term = nest->roots.items[0]->parent; term; term = term->parent)
        if (is_loop(term))
            return true;
    return nest->function->has_labels;
}

bool nest_leaves_live(const Nest *nest, const CVariable *variable) {
    if (variable->is_lasting || variable->is_exposed ||
        (variable->type.sort == SORT_ARRAY &&
         !(variable->declaration && nest_contains(nest, variable->declaration))))
        return true;
    LIST_EACH (use, &variable->uses) {
        bool may_follow = (*use)->start >= nest->span.start || is_repeated(nest);
        if (may_follow && !nest_contains(nest, *use) &&
            (nest->function->has_labels || !is_set_before(nest, *use)))
            return true;
    }
    return false;
}

isl_set *nest_likely(const Nest *nest) {
    isl_set *likely = isl_set_universe(isl_set_get_space(nest->assumed));
    for (size_t i = 0; i < nest->parameters.count; i++)
        likely = isl_set_fix_val(likely, isl_dim_param, (unsigned)i,
                                 isl_val_int_from_si(nest->isl, nest->parameters.items[i].likely));
    return likely;
}

const Parameter *nest_parameter(const Nest *nest, const char *name) {
    LIST_EACH (parameter, &nest->parameters)
        if (name && strcmp(parameter->text, name) == 0)
            return parameter;
    return NULL;
}
