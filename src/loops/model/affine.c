// Integer expressions as functions of counters and parameters.
#include "base/strings.h"
#include "loops/model/builder.h"

#include <isl/id.h>
#include <isl/local_space.h>
#include <string.h>

enum {
    SHORTEST_ROW = 8
};

#define COPY isl_pw_aff_copy

static isl_pw_aff *keep(Builder *builder, isl_pw_aff *value) {
    return KEEP(builder->nest, pw_aff, value);
}

static isl_set *universe(const Builder *builder) {
    return isl_set_universe(isl_space_set_alloc(builder->nest->isl, 0, (unsigned)builder->depth));
}

static isl_pw_aff *number(Builder *builder, long value) {
    return keep(builder, isl_pw_aff_val_on_domain(universe(builder),
                                                  isl_val_int_from_si(builder->nest->isl, value)));
}

static void *fail(Builder *builder, const Term *term) {
    builder->obstacle = term;
    return NULL;
}

void builder_assume_never(Builder *builder, isl_set *cases) {
    Nest *nest = builder->nest;
    nest->assumed =
        KEEP(nest, set,
             isl_set_coalesce(isl_set_subtract(isl_set_copy(nest->assumed),
                                               isl_set_remove_divs(isl_set_params(cases)))));
}

// Values of 64 bits are held far from their limits by the guard.
void affine_note_range(Builder *builder, isl_pw_aff *value, CType type) {
    int bits = type.is_bool ? 1 : 8 * type.bytes - !type.is_unsigned;
    if (!type.is_unsigned && bits >= 63)
        return;
    isl_set *outside =
        isl_pw_aff_lt_set(COPY(value), COPY(number(builder, type.is_unsigned ? 0 : -(1L << bits))));
    if (bits < 63)
        outside = isl_set_union(outside,
                                isl_pw_aff_ge_set(COPY(value), COPY(number(builder, 1L << bits))));
    builder->wraps = builder->wraps ? isl_set_union(builder->wraps, outside) : outside;
}

void affine_assume_no_wrap(Builder *builder, isl_set *where) {
    if (builder->wraps && where)
        builder_assume_never(builder,
                             isl_set_intersect(isl_set_copy(builder->wraps), isl_set_copy(where)));
    builder->wraps = isl_set_free(builder->wraps);
}

const Loop *builder_loop_of(const Builder *builder, const CVariable *variable) {
    for (int depth = builder->depth; depth-- > 0;)
        if (builder->loops[depth]->counter == variable)
            return builder->loops[depth];
    return NULL;
}

bool builder_writes(const Builder *builder, const CVariable *variable) {
    LIST_EACH (use, &variable->uses)
        if (term_is_assigned(*use) && nest_contains(builder->nest, *use))
            return true;
    return variable->declaration && nest_contains(builder->nest, variable->declaration);
}

// With no name of a variable in it.
static bool fold(const Term *term, long *value) {
    long left = 0, right = 0;
    if (term->kind == TERM_NUMBER)
        *value = term->value;
    if (term->kind == TERM_NUMBER || term->type.sort != SORT_INTEGER || !term->children.count ||
        !fold(child(term, 0), &left))
        return term->kind == TERM_NUMBER;
    bool is_unary = term->kind == TERM_CAST || term_is(term, TERM_UNARY, "-");
    if (!is_unary && (term->kind != TERM_BINARY || !fold(child(term, 1), &right) ||
                      labs(left) > INT32_MAX || labs(right) > INT32_MAX))
        return false;
    if (is_unary)
        *value = term->kind == TERM_CAST ? left : -left;
    else if (strchr("+-*", *term->word))
        *value = *term->word == '+'   ? left + right
                 : *term->word == '-' ? left - right
                                      : left * right;
    else if (*term->word == '/' && right)
        *value = left / right;
    else if (strcmp(term->word, "<<") == 0 && left >= 0 && right >= 0 && right < 31)
        *value = left << right;
    else
        return false;
    return !(term->type.is_unsigned && *value < 0) && (term->type.bytes >= 4 || labs(*value) < 128);
}

static isl_pw_aff *parameter(Builder *builder, const Term *term, const char *key, const char *text,
                             const long *value) {
    Nest *nest = builder->nest;
    const Parameter *known = NULL;
    LIST_EACH (each, &nest->parameters)
        if (strcmp(each->key, key) == 0 || strcmp(each->text, text) == 0)
            known = each;
    if (!known) {
        LIST_ADD(&nest->parameters,
                 (Parameter){key, text, term->type, value != NULL,
                             *text != '(' && term->children.count && term->kind != TERM_MEMBER,
                             value ? *value : LIKELY_SIZE});
        LIST_ADD(&builder->invariants, term);
    }
    return keep(builder,
                isl_pw_aff_param_on_domain_id(
                    universe(builder), isl_id_alloc(nest->isl, known ? known->text : text, NULL)));
}

// A local that is set once, such as `int at = i * n + j`, stands for its initializer.
static const Term *definition_of(const Builder *builder, const CVariable *variable) {
    const Term *declaration = variable->declaration;
    if (!declaration || !declaration->value || variable->is_exposed || variable->is_lasting ||
        !nest_contains(builder->nest, declaration))
        return NULL;
    const Term *value = child(declaration, declaration->children.count - 1);
    LIST_EACH (use, &variable->uses)
        if (term_is_assigned(*use) || term_contains(value, *use))
            return NULL;
    return value;
}

static Polynomial *of_value(Builder *builder, isl_pw_aff *value) {
    if (!value)
        return NULL;
    Polynomial *polynomial = ARENA_NEW(&builder->nest->arena, Polynomial);
    *polynomial = (Polynomial){1, {{.value = value}}};
    return polynomial;
}

static isl_pw_aff *as_value(const Polynomial *polynomial) {
    return polynomial && polynomial->count == 1 && !polynomial->products[0].factor_count
               ? polynomial->products[0].value
               : NULL;
}

static Polynomial *of_name(Builder *builder, const Term *term) {
    const Loop *loop = builder_loop_of(builder, term->variable);
    if (term->kind == TERM_NAME && loop)
        return of_value(builder,
                        keep(builder, isl_pw_aff_var_on_domain(
                                          isl_local_space_from_space(isl_space_set_alloc(
                                              builder->nest->isl, 0, (unsigned)builder->depth)),
                                          isl_dim_set, (unsigned)loop->depth)));
    if (term->kind == TERM_NAME && definition_of(builder, term->variable))
        return affine_polynomial(builder, definition_of(builder, term->variable));
    const char *path = term->type.is_volatile ? NULL : path_text(builder, term),
               *macro = term_macro_name(builder->nest->file, term);
    return path ? of_value(builder, parameter(builder, term, path, macro ? macro : path, NULL))
                : fail(builder, term);
}

// The `i--` of `for (i = n; i-- > 0;)`.
static Polynomial *of_decrement(Builder *builder, const Term *term) {
    const Loop *loop = builder_loop_of(builder, child(term, 0)->variable);
    if (!loop || !loop->steps_in_test || !term_contains(child(loop->term, 1), term))
        return fail(builder, term);
    isl_pw_aff *counter = as_value(of_name(builder, child(term, 0)));
    return of_value(builder,
                    keep(builder, isl_pw_aff_add(COPY(counter), COPY(number(builder, 1)))));
}

static bool has_counters(const Builder *builder, isl_pw_aff *value) {
    return isl_pw_aff_involves_dims(value, isl_dim_in, 0, (unsigned)builder->depth) !=
           isl_bool_false;
}

static bool is_number(const Builder *builder, isl_pw_aff *value) {
    return isl_pw_aff_n_piece(value) == 1 && isl_pw_aff_is_cst(value) == isl_bool_true &&
           !has_counters(builder, value);
}

bool product_divides(const struct Product *one, const struct Product *other, unsigned *shared) {
    unsigned matched = 0;
    for (int i = 0; i < one->factor_count; i++)
        for (int j = 0; j < other->factor_count; j++)
            if (!(matched >> j & 1) &&
                isl_pw_aff_is_equal(one->factors[i], other->factors[j]) == isl_bool_true) {
                matched |= 1U << j;
                break;
            }
    *shared = matched;
    return __builtin_popcount(matched) == one->factor_count;
}

static bool has_same_factors(const struct Product *one, const struct Product *other) {
    return one->factor_count == other->factor_count && product_divides(one, other, &(unsigned){0});
}

static Polynomial *add(Builder *builder, Polynomial *sum, const Polynomial *more, bool subtracts) {
    for (int i = 0; i < more->count; i++) {
        struct Product product = more->products[i];
        product.value =
            subtracts ? keep(builder, isl_pw_aff_neg(COPY(product.value))) : product.value;
        int at = 0;
        while (at < sum->count && !has_same_factors(&sum->products[at], &product))
            at++;
        if (at == COUNT_OF(sum->products))
            return NULL;
        if (at == sum->count)
            sum->products[sum->count++] = product;
        else
            sum->products[at].value =
                keep(builder, isl_pw_aff_add(COPY(sum->products[at].value), COPY(product.value)));
    }
    return sum;
}

static Polynomial *scale(Builder *builder, Polynomial *polynomial, isl_pw_aff *factor) {
    for (int i = 0; i < polynomial->count; i++) {
        struct Product *product = &polynomial->products[i];
        if (is_number(builder, factor) || is_number(builder, product->value))
            product->value = keep(builder, isl_pw_aff_mul(COPY(product->value), COPY(factor)));
        else if (product->factor_count == MOST_FACTORS)
            return NULL;
        else
            product->factors[product->factor_count++] = factor;
    }
    return polynomial;
}

// One side is to have no counters, and be one product.
static Polynomial *multiply(Builder *builder, Polynomial *left, Polynomial *right) {
    bool is_right_fixed = right->count == 1 && !has_counters(builder, right->products[0].value);
    if (!is_right_fixed)
        return left->count == 1 && !has_counters(builder, left->products[0].value)
                   ? multiply(builder, right, left)
                   : NULL;
    for (int i = 0; left && i < right->products[0].factor_count; i++)
        left = scale(builder, left, right->products[0].factors[i]);
    return left ? scale(builder, left, right->products[0].value) : NULL;
}

static Polynomial *of_division(Builder *builder, const Term *term) {
    long by;
    isl_pw_aff *value = affine_value(builder, child(term, 0));
    if (!value)
        return NULL;
    bool is_shift = *term->word == '<' || *term->word == '>';
    if (!affine_constant(builder, child(term, 1), &by) || by < !is_shift || (is_shift && by > 30) ||
        (*term->word == '&' && by & (by + 1)))
        return fail(builder, term);
    isl_pw_aff *other = COPY(number(builder, is_shift ? 1L << by : by));
    switch (*term->word) {
    case '/':
        return of_value(builder, keep(builder, isl_pw_aff_tdiv_q(COPY(value), other)));
    case '%':
        return of_value(builder, keep(builder, isl_pw_aff_tdiv_r(COPY(value), other)));
    case '<':
        return of_value(builder, keep(builder, isl_pw_aff_mul(COPY(value), other)));
    case '>':
        return of_value(builder,
                        keep(builder, isl_pw_aff_floor(isl_pw_aff_div(COPY(value), other))));
    default:
        isl_pw_aff_free(other);
        return of_value(
            builder,
            keep(builder,
                 isl_pw_aff_mod_val(COPY(value), isl_val_int_from_si(builder->nest->isl, by + 1))));
    }
}

// In `#define AT(i, j) a[(i) * N + (j)]` N has no name that can be seen, and is still a row's
// length.
static bool is_hidden_stride(const Builder *builder, const Term *term, const Polynomial *value,
                             const Polynomial *other) {
    long number;
    return fold(term, &number) && number >= SHORTEST_ROW &&
           file_word_length(builder->nest->file, term->at) && as_value(value) &&
           is_number(builder, as_value(value)) && has_counters(builder, other->products[0].value);
}

static Polynomial *add_factor(Polynomial *polynomial, isl_pw_aff *factor) {
    for (struct Product *product = polynomial->products;
         product < polynomial->products + polynomial->count; product++) {
        if (product->factor_count == MOST_FACTORS)
            return NULL;
        product->factors[product->factor_count++] = factor;
    }
    return polynomial;
}

static Polynomial *of_product(Builder *builder, const Term *term, Polynomial *left,
                              Polynomial *right) {
    if (is_hidden_stride(builder, child(term, 1), right, left))
        return add_factor(left, as_value(right));
    return is_hidden_stride(builder, child(term, 0), left, right)
               ? add_factor(right, as_value(left))
               : multiply(builder, left, right);
}

static Polynomial *of_operation(Builder *builder, const Term *term) {
    if (string_is_among(term->word, strlen(term->word), "/ % << >> &"))
        return of_division(builder, term);
    if (!string_is_among(term->word, strlen(term->word), "+ - *"))
        return fail(builder, term);
    Polynomial *left = affine_polynomial(builder, child(term, 0)),
               *right = left ? affine_polynomial(builder, child(term, 1)) : NULL;
    if (!right)
        return NULL;
    return (*term->word == '*' ? of_product(builder, term, left, right)
                               : add(builder, left, right, *term->word == '-'))
               ?: fail(builder, term);
}

static Polynomial *of_choice(Builder *builder, const Term *term) {
    isl_set *condition = affine_condition(builder, child(term, 0));
    isl_pw_aff *yes = condition ? affine_value(builder, child(term, 1)) : NULL,
               *no = yes ? affine_value(builder, child(term, 2)) : NULL;
    return no ? of_value(builder,
                         keep(builder,
                              isl_pw_aff_cond(isl_set_indicator_function(isl_set_copy(condition)),
                                              COPY(yes), COPY(no))))
              : NULL;
}

static Polynomial *convert(Builder *builder, const Term *term) {
    long value;
    const char *macro = term_macro_name(builder->nest->file, term);
    if (macro && term->kind != TERM_CAST && fold(term, &value))
        return of_value(builder, parameter(builder, term, macro, macro, &value));
    if (term_is(term, TERM_UNARY, "-")) {
        Polynomial *operand = affine_polynomial(builder, child(term, 0));
        return operand ? scale(builder, operand, number(builder, -1)) : NULL;
    }
    switch (term->kind) {
    case TERM_ASSIGNMENT:
        return of_decrement(builder, term);
    case TERM_NUMBER:
        return of_value(builder, number(builder, term->value));
    case TERM_NAME:
    case TERM_MEMBER:
        return of_name(builder, term);
    case TERM_CAST:
        return affine_polynomial(builder, child(term, 0));
    case TERM_BINARY:
        return of_operation(builder, term);
    case TERM_CONDITIONAL:
        return of_choice(builder, term);
    default:
        return fail(builder, term);
    }
}

// In `i + a`, with an unsigned i, a negative `a` wraps and the sum wraps back. Only the sum counts.
static bool is_in_modular_sum(const Term *term) {
    const Term *sum = term->parent;
    return sum && (term_is(sum, TERM_BINARY, "+") || term_is(sum, TERM_BINARY, "-")) &&
           sum->type.is_unsigned && term->type.is_unsigned && sum->type.bytes == term->type.bytes;
}

// Signed arithmetic may not overflow at all.
static bool may_wrap(const Term *term) {
    if (term->kind != TERM_CAST)
        return term->type.is_unsigned && (term->kind == TERM_BINARY || term->kind == TERM_UNARY);
    CType from = child(term, 0)->type, to = term->type;
    return (to.is_unsigned && !from.is_unsigned) || to.is_bool > from.is_bool ||
           8 * to.bytes - !to.is_unsigned < 8 * from.bytes - !from.is_unsigned;
}

Polynomial *affine_polynomial(Builder *builder, const Term *term) {
    Polynomial *polynomial =
        term->type.sort == SORT_INTEGER ? convert(builder, term) : fail(builder, term);
    if (!polynomial || !may_wrap(term))
        return polynomial;
    bool is_cast = term->kind == TERM_CAST;
    // A flat subscript has no range that could be tested. It is taken to fit in an int.
    if (!as_value(polynomial) && term->type.bytes < 4)
        return fail(builder, term);
    if (as_value(polynomial) && !(is_cast && is_in_modular_sum(term)))
        affine_note_range(builder, as_value(polynomial), term->type);
    else if (term->type.is_unsigned && term->type.bytes < 8)
        builder->may_wrap_back |=
            *term->word == '-' ||
            (is_cast && !child(term, 0)->type.is_unsigned && !fold(term, &(long){0}));
    return polynomial;
}

static isl_pw_aff *pinned(Builder *builder, isl_pw_aff *value, long likely) {
    builder_assume_never(builder, isl_pw_aff_ne_set(COPY(value), COPY(number(builder, likely))));
    return number(builder, likely);
}

bool affine_constant(Builder *builder, const Term *term, long *value) {
    isl_pw_aff *symbolic = fold(term, value) ? as_value(affine_polynomial(builder, term)) : NULL;
    return symbolic && pinned(builder, symbolic, *value);
}

// The value of a factor whose parameters are all macros; or NULL.
static isl_pw_aff *pin_macros(Builder *builder, isl_pw_aff *factor) {
    isl_set *values = isl_map_range(isl_map_from_pw_aff(COPY(factor)));
    for (int i = 0; i < isl_set_dim(values, isl_dim_param); i++) {
        const Parameter *known =
            nest_parameter(builder->nest, isl_set_get_dim_name(values, isl_dim_param, (unsigned)i));
        if (known && known->is_constant)
            values = isl_set_fix_si(values, isl_dim_param, (unsigned)i, (int)known->likely);
    }
    values = isl_set_detect_equalities(isl_set_project_out_all_params(values));
    isl_val *value = isl_set_plain_get_val_if_fixed(values, isl_dim_set, 0);
    isl_pw_aff *fixed = isl_val_is_int(value) == isl_bool_true
                            ? pinned(builder, factor, isl_val_get_num_si(value))
                            : NULL;
    isl_val_free(value);
    isl_set_free(values);
    return fixed;
}

// Spells sums and products of variables that the nest leaves alone, in brackets; or returns NULL.
static const char *spell_invariant(Builder *builder, const Term *term) {
    Arena *arena = &builder->nest->arena;
    const char *macro = term_macro_name(builder->nest->file, term);
    if (term->type.sort != SORT_INTEGER || term->type.is_volatile)
        return NULL;
    if (term->kind == TERM_NUMBER)
        return macro ? macro : arena_format(arena, "%ld", term->value);
    if (term->kind == TERM_NAME || term->kind == TERM_MEMBER)
        return path_text(builder, term);
    const char *left = term->kind == TERM_CAST || term->kind == TERM_BINARY
                           ? spell_invariant(builder, child(term, 0))
                           : NULL;
    if (left && term->kind == TERM_CAST)
        return strcmp(term->type.spelling, child(term, 0)->type.spelling) == 0
                   ? left
                   : arena_format(arena, "(%s)%s", term->type.spelling, left);
    const char *right =
        left && strchr("+-*", *term->word) ? spell_invariant(builder, child(term, 1)) : NULL;
    return right ? arena_format(arena, "(%s %s %s)", left, term->word, right) : NULL;
}

// A product of parameters, such as the `n * m` of a bound, is a parameter of its own.
isl_pw_aff *affine_value(Builder *builder, const Term *term) {
    Polynomial *polynomial = affine_polynomial(builder, term);
    if (!polynomial || as_value(polynomial))
        return as_value(polynomial);
    const char *text = spell_invariant(builder, term);
    if (text) {
        isl_pw_aff *product = parameter(builder, term, text, text, NULL);
        LIST_EACH (each, &builder->nest->parameters)
            each->likely = strcmp(each->text, text) == 0 ? LIKELY_LENGTH : each->likely;
        return product;
    }
    isl_pw_aff *sum = number(builder, 0);
    for (int i = 0; i < polynomial->count; i++) {
        isl_pw_aff *value = polynomial->products[i].value;
        for (int j = 0; j < polynomial->products[i].factor_count; j++) {
            isl_pw_aff *factor = pin_macros(builder, polynomial->products[i].factors[j]);
            if (!factor)
                return fail(builder, term);
            value = keep(builder, isl_pw_aff_mul(COPY(value), COPY(factor)));
        }
        sum = keep(builder, isl_pw_aff_add(COPY(sum), COPY(value)));
    }
    return sum;
}
