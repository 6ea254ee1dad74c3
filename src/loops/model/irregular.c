// Tells which inner loops run as often as their data says. Such a loop is one statement, so that
// the loops around it still have a model.
#include "loops/model/builder.h"

static bool has_for(const Term *term) {
    LIST_EACH (each, &term->children)
        if ((*each)->kind == TERM_FOR || has_for(*each))
            return true;
    return false;
}

static bool is_set_within(const Term *loop, const CVariable *variable) {
    LIST_EACH (use, &variable->uses)
        if (term_is_assigned(*use) && term_contains(child(loop, loop->children.count - 1), *use))
            return true;
    return false;
}

static bool has_data(const Term *term) {
    if (term->kind == TERM_SUBSCRIPT || term->kind == TERM_CALL || term->type.sort == SORT_REAL)
        return true;
    LIST_EACH (each, &term->children)
        if (has_data(*each))
            return true;
    return false;
}

static bool is_on_data(const Nest *nest, const Term *loop, const Term *term) {
    const Term *declaration = term->kind == TERM_NAME ? term->variable->declaration : NULL;
    if (has_data(term) ||
        (declaration && nest_contains(nest, declaration) && has_data(declaration)) ||
        (term->kind == TERM_NAME && is_set_within(loop, term->variable)))
        return true;
    LIST_EACH (each, &term->children)
        if (is_on_data(nest, loop, *each))
            return true;
    return false;
}

bool is_skip(const Term *term) {
    if (term->kind != TERM_IF || term->children.count != 2 || term->parent->kind != TERM_BLOCK ||
        !term->parent->parent || term->parent->parent->kind != TERM_FOR)
        return false;
    const Term *jump = child(term, 1);
    if (jump->kind == TERM_BLOCK && jump->children.count == 1)
        jump = child(jump, 0);
    return term_is(jump, TERM_JUMP, "continue");
}

static bool jumps_on_data(const Nest *nest, const Term *loop, const Term *term) {
    if (is_skip(term))
        return is_on_data(nest, loop, child(term, 0));
    LIST_EACH (each, &term->children)
        if ((*each)->kind != TERM_WHILE && (*each)->kind != TERM_DO &&
            jumps_on_data(nest, loop, *each))
            return true;
    return term->kind == TERM_JUMP && *term->word;
}

bool loop_is_irregular(const Builder *builder, const Term *loop) {
    if (!builder->depth || has_for(loop))
        return false;
    for (size_t i = 0; loop->kind == TERM_FOR && i + 1 < loop->children.count; i++)
        if (is_on_data(builder->nest, loop, child(loop, i)))
            return true;
    return loop->kind != TERM_FOR || jumps_on_data(builder->nest, loop, loop);
}
