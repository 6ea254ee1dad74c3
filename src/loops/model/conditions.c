// Conditions as sets of the counters and parameters for which they hold.
#include "loops/model/builder.h"

static isl_set *of_connective(Builder *builder, const Term *term) {
    isl_set *left = affine_condition(builder, child(term, 0)), *before = builder->wraps;
    builder->wraps = NULL;
    isl_set *right = left ? affine_condition(builder, child(term, 1)) : NULL;
    bool is_and = *term->word == '&';
    // The right side is not always evaluated.
    if (builder->wraps)
        builder->wraps =
            (is_and ? isl_set_intersect : isl_set_subtract)(builder->wraps, isl_set_copy(left));
    builder->wraps = builder->wraps && before ? isl_set_union(builder->wraps, before)
                     : builder->wraps         ? builder->wraps
                                              : before;
    return right ? KEEP(builder->nest, set,
                        isl_set_coalesce((is_and ? isl_set_intersect : isl_set_union)(
                            isl_set_copy(left), isl_set_copy(right))))
                 : NULL;
}

isl_set *affine_condition(Builder *builder, const Term *term) {
    static const struct {
        const char *word;
        isl_set *(*compare)(isl_pw_aff *, isl_pw_aff *);
    } comparisons[] = {{"<", isl_pw_aff_lt_set},  {"<=", isl_pw_aff_le_set},
                       {">", isl_pw_aff_gt_set},  {">=", isl_pw_aff_ge_set},
                       {"==", isl_pw_aff_eq_set}, {"!=", isl_pw_aff_ne_set}};
    if (term_is(term, TERM_BINARY, "&&") || term_is(term, TERM_BINARY, "||"))
        return of_connective(builder, term);
    if (term_is(term, TERM_UNARY, "!")) {
        isl_set *operand = affine_condition(builder, child(term, 0));
        return operand ? KEEP(builder->nest, set, isl_set_complement(isl_set_copy(operand))) : NULL;
    }
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (!term_is(term, TERM_BINARY, comparisons[i].word))
            continue;
        isl_pw_aff *left = affine_value(builder, child(term, 0)),
                   *right = left ? affine_value(builder, child(term, 1)) : NULL;
        return right ? KEEP(builder->nest, set,
                            isl_set_coalesce(comparisons[i].compare(isl_pw_aff_copy(left),
                                                                    isl_pw_aff_copy(right))))
                     : NULL;
    }
    isl_pw_aff *value = affine_value(builder, term);
    return value ? KEEP(builder->nest, set, isl_pw_aff_non_zero_set(isl_pw_aff_copy(value))) : NULL;
}
