// Recognises the statements that only add to, multiply or bound the element that they write.
#include "loops/model/builder.h"

#include <string.h>

// Whether the casts around a term lose no bits of that type, as the one in (char)(s + x) would.
static bool keeps_bits(const Term *term, CType type) {
    for (; term->kind == TERM_CAST; term = child(term, 0))
        if (term->type.sort != type.sort || term->type.bytes < type.bytes ||
            term->type.is_bool > type.is_bool)
            return false;
    return true;
}

// Whether they also leave its values in their order, as a cast to unsigned does not.
static bool keeps_order(const Term *term, CType type) {
    for (const Term *cast = term; cast->kind == TERM_CAST; cast = child(cast, 0))
        if (cast->type.is_unsigned != type.is_unsigned &&
            (cast->type.is_unsigned || cast->type.bytes == type.bytes))
            return false;
    return keeps_bits(term, type);
}

static bool is_whole_of(const Term *operand, const Term *target) {
    return terms_are_alike(operand, target) && keeps_bits(operand, target->type);
}

static const char *reduction_of(const Term *term) {
    static const char *const operators[][2] = {{"+", "+"},      {"-", "+"},     {"*", "*"},
                                               {"&", "&"},      {"|", "|"},     {"^", "^"},
                                               {"fmax", "max"}, {"fmin", "min"}};
    if (term->kind != TERM_ASSIGNMENT)
        return NULL;
    const Term *target = child(term, 0),
               *value = term->children.count > 1 ? term_without_casts(child(term, 1)) : target;
    bool is_plain = strcmp(term->word, "=") == 0;
    // An integer that is updated in floating point is rounded at each step, so order matters.
    const Term *operand = is_plain || value == target ? value : child(term, 1);
    if (target->type.is_bool ||
        (operand->type.sort != SORT_INTEGER && target->type.sort != SORT_REAL) ||
        (is_plain && (value->children.count != 2 || value->kind == TERM_SUBSCRIPT ||
                      value->kind == TERM_ASSIGNMENT || !keeps_bits(child(term, 1), target->type) ||
                      !(is_whole_of(child(value, 0), target) ||
                        (*value->word != '-' && is_whole_of(child(value, 1), target))))))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (is_plain ? strcmp(value->word, operators[i][0]) == 0
                     : !operators[i][0][1] && *term->word == *operators[i][0])
            return operators[i][1];
    return NULL;
}

// `if (x > best) best = x`
static const char *extremum_of(const Term *term) {
    const Term *test = term->kind == TERM_IF && term->children.count == 2 ? child(term, 0) : NULL,
               *body = test ? child(term, 1) : NULL;
    if (body && body->kind == TERM_BLOCK && body->children.count == 1)
        body = child(body, 0);
    if (!body || test->kind != TERM_BINARY || !strchr("<>", *test->word) ||
        test->word[1] == *test->word || !term_is(body, TERM_ASSIGNMENT, "=") ||
        strcmp(term_without_casts(child(body, 1))->type.spelling, child(body, 0)->type.spelling) !=
            0)
        return NULL;
    CType type = child(body, 0)->type;
    if (!keeps_order(child(test, 0), type) || !keeps_order(child(test, 1), type) ||
        !keeps_order(child(body, 1), type))
        return NULL;
    for (size_t side = 0; side < 2; side++)
        if (terms_are_alike(child(test, side), child(body, 1)) &&
            terms_are_alike(child(test, !side), child(body, 0)))
            return (*test->word == '>') == !side ? "max" : "min";
    return NULL;
}

// It has one write, and reads that element only as the operator needs.
void reduction_notice(Statement *statement) {
    const char *extremum = extremum_of(statement->term),
               *reduction = extremum ? extremum : reduction_of(statement->term);
    int writes = 0, reads = 0;
    LIST_EACH (access, &statement->accesses)
        writes += access->writes;
    if (!reduction || writes != 1)
        return;
    const Access *write = statement_write(statement);
    LIST_EACH (access, &statement->accesses)
        reads += !access->writes && terms_are_alike(access->term, write->term);
    statement->reduction = reads == (extremum ? 2 : 1) ? reduction : NULL;
}
