// Guesses the usual value of each parameter. Only estimates of speed, and examples, rest on it.
#include "loops/model/builder.h"

#include <string.h>

static Parameter *parameter_at(Nest *nest, const Term *term) {
    while (term->kind == TERM_CAST || term->kind == TERM_BINARY)
        term = child(term, 0);
    LIST_EACH (parameter, &nest->parameters)
        if (!parameter->is_constant &&
            strcmp(parameter->key,
                   term->variable ? term->variable->name : term_text(nest->file, term)) == 0)
            return parameter;
    return NULL;
}

static Parameter *bound_of(Nest *nest, const Loop *loop, bool is_upper) {
    const Term *clause = child(loop->term, is_upper == (loop->step > 0));
    clause = clause->kind == TERM_DECLARATIONS ? child(clause, 0) : clause;
    return clause->children.count ? parameter_at(nest, child(clause, clause->children.count - 1))
                                  : NULL;
}

// A size that bounds a subscript of a declared array is likely to be near that array's length.
static void guess_from_lengths(Nest *nest, const Statement *statement, const Term *term) {
    for (; term->kind == TERM_SUBSCRIPT; term = term_without_casts(child(term, 0))) {
        long length = term_without_casts(child(term, 0))->type.length;
        for (int depth = 0; length && depth < statement->depth; depth++) {
            Parameter *bound = bound_of(nest, statement->loops[depth], true);
            if (bound &&
                term_without_casts(child(term, 1))->variable == statement->loops[depth]->counter)
                bound->likely = length;
        }
    }
}

void sizes_guess(Nest *nest) {
    bool is_flat = true;
    LIST_EACH (loop, &nest->loops)
        is_flat &= !(*loop)->depth;
    for (int is_upper = 0; is_upper < 2; is_upper++) {
        LIST_EACH (loop, &nest->loops) {
            Parameter *bound = bound_of(nest, *loop, is_upper);
            if (bound)
                bound->likely = !is_upper ? 0 : is_flat ? LIKELY_LENGTH : LIKELY_SIZE;
        }
    }
    LIST_EACH (statement, &nest->statements)
        LIST_EACH (access, &(*statement)->accesses)
            guess_from_lengths(nest, *statement, access->term);
    LIST_EACH (size, &nest->vouchers->sizes) {
        size_t length = strcspn(*size, "=");
        LIST_EACH (parameter, &nest->parameters)
            if ((strncmp(parameter->text, *size, length) == 0 && !parameter->text[length]) ||
                (strncmp(parameter->key, *size, length) == 0 && !parameter->key[length]))
                parameter->likely = strtol(*size + length + 1, NULL, 10);
    }
}
