// isl's expressions as a person would write them, with all arithmetic in `long`.
#include "loops/code/writer.h"

#include <isl/id.h>
#include <string.h>

typedef struct {
    long factor;
    Phrase phrase;
} Addend;

typedef struct {
    LIST(Addend) addends;
    long constant;
} Sum;

static void gather(Writer *writer, isl_ast_expr *expression, long factor, Sum *sum);

const char *bracketed(Writer *writer, Phrase phrase, Binding least) {
    return phrase.binding < least ? FORMAT(writer, "(%s)", phrase.text) : phrase.text;
}

static long number_in(isl_ast_expr *expression) {
    isl_val *value = isl_ast_expr_get_val(expression);
    long number = isl_val_get_num_si(value);
    isl_val_free(value);
    isl_ast_expr_free(expression);
    return number;
}

static enum isl_ast_expr_op_type operator_of(isl_ast_expr *expression) {
    return isl_ast_expr_get_type(expression) == isl_ast_expr_op
               ? isl_ast_expr_op_get_type(expression)
               : isl_ast_expr_op_error;
}

static Phrase operand(Writer *writer, isl_ast_expr *expression, int index) {
    return phrase_of(writer, isl_ast_expr_op_get_arg(expression, index), 1, 0);
}

static void add(Sum *sum, long factor, Phrase phrase) {
    LIST_EACH (addend, &sum->addends) {
        if (strcmp(addend->phrase.text, phrase.text) == 0) {
            addend->factor += factor;
            return;
        }
    }
    LIST_ADD(&sum->addends, (Addend){factor, phrase});
}

static void add_name(Writer *writer, isl_id *id, long factor, Sum *sum) {
    const OpenLoop *level = isl_id_get_user(id);
    const Parameter *parameter = level ? NULL : nest_parameter(writer->nest, isl_id_get_name(id));
    isl_id_free(id);
    if (level)
        add(sum, level->counts_down ? -factor : factor, (Phrase){level->name, BINDS_TIGHTLY, true});
    if (!parameter)
        return;
    Phrase phrase = {parameter->is_compound ? FORMAT(writer, "(%s)", parameter->text)
                                            : parameter->text,
                     BINDS_TIGHTLY, parameter->type.bytes == sizeof(long)};
    add(sum, factor,
        parameter->type.is_unsigned
            ? (Phrase){FORMAT(writer, "(long)%s", phrase.text), BINDS_PREFIX, true}
            : phrase);
}

static int rank_of(const Addend *addend) {
    return 2 * (addend->factor < 0) + !addend->phrase.is_long;
}

// C adds from the left, so one of the first two operands must be long.
static Phrase spell_sum(Writer *writer, Sum *sum) {
    Text text = {0};
    size_t count = 0, written = 0;
    LIST_EACH (addend, &sum->addends)
        count += addend->factor != 0;
    Phrase whole = {FORMAT(writer, "%ld", sum->constant),
                    sum->constant < 0 ? BINDS_PREFIX : BINDS_TIGHTLY, false};
    for (int rank = 0; rank < 4; rank++) {
        LIST_EACH (addend, &sum->addends) {
            if (!addend->factor || rank_of(addend) != rank)
                continue;
            long size = labs(addend->factor);
            bool needs_cast = !written && !addend->phrase.is_long && size == 1 &&
                              (addend->factor < 0 || count > 1);
            text_add(&text, !written++           ? (addend->factor < 0 ? "-" : "")
                            : addend->factor < 0 ? " - "
                                                 : " + ");
            if (size > 1)
                text_print(&text, "%ld%s * ", size, addend->phrase.is_long ? "" : "L");
            bool is_bare = count == 1 && addend->factor == 1 && !sum->constant;
            text_print(&text, "%s%s", needs_cast ? "(long)" : "",
                       bracketed(writer, addend->phrase,
                                 is_bare ? BINDS_CHOICE
                                 : size > 1 || needs_cast || (addend->factor < 0 && written == 1)
                                     ? BINDS_PREFIX
                                     : BINDS_PRODUCT));
            whole.binding = is_bare                      ? addend->phrase.binding
                            : count > 1 || sum->constant ? BINDS_SUM
                                                         : BINDS_PRODUCT;
            whole.is_long |= addend->phrase.is_long || size > 1 || needs_cast;
        }
    }
    if (count && sum->constant)
        text_print(&text, " %c %ld%s", sum->constant < 0 ? '-' : '+', labs(sum->constant),
                   whole.is_long ? "" : "L");
    whole.is_long |= count && sum->constant;
    whole.text = count ? arena_adopt_text(&writer->nest->arena, &text) : whole.text;
    LIST_FREE(&sum->addends);
    return whole;
}

static Phrase spell_extremum(Writer *writer, isl_ast_expr *expression, long sign, long offset) {
    const char *name = macro_name(
        writer,
        (operator_of(expression) == isl_ast_expr_op_min) == (sign > 0) ? MACRO_MIN : MACRO_MAX);
    Phrase whole = phrase_of(writer, isl_ast_expr_op_get_arg(expression, 0), sign, offset);
    for (int i = 1; i < isl_ast_expr_op_get_n_arg(expression); i++) {
        Phrase next = phrase_of(writer, isl_ast_expr_op_get_arg(expression, i), sign, offset);
        whole = (Phrase){FORMAT(writer, "%s(%s, %s)", name, whole.text, next.text), BINDS_TIGHTLY,
                         whole.is_long || next.is_long};
    }
    return whole;
}

// Each term goes to the side on which it is added.
static Phrase spell_comparison(Writer *writer, isl_ast_expr *expression, const char *word,
                               const char *mirrored) {
    Sum difference = {0}, sides[2] = {0};
    gather(writer, isl_ast_expr_op_get_arg(expression, 0), 1, &difference);
    gather(writer, isl_ast_expr_op_get_arg(expression, 1), -1, &difference);
    LIST_EACH (addend, &difference.addends)
        if (addend->factor)
            add(&sides[addend->factor < 0], labs(addend->factor), addend->phrase);
    bool is_mirrored = !sides[0].addends.count;
    sides[!is_mirrored].constant = is_mirrored ? difference.constant : -difference.constant;
    word = is_mirrored ? mirrored : word;
    long strictness = strcmp(word, "<=") == 0 ? -1 : strcmp(word, ">=") == 0 ? 1 : 0;
    bool is_strict = strictness && sides[!is_mirrored].constant == strictness;
    sides[!is_mirrored].constant -= is_strict ? strictness : 0;
    LIST_FREE(&difference.addends);
    const char *left = bracketed(writer, spell_sum(writer, &sides[is_mirrored]), BINDS_SUM);
    return (Phrase){FORMAT(writer, "%s %.*s %s", left, is_strict ? 1 : 2, word,
                           bracketed(writer, spell_sum(writer, &sides[!is_mirrored]), BINDS_SUM)),
                    BINDS_COMPARISON, false};
}

static Phrase spell_infix(Writer *writer, isl_ast_expr *expression, const char *word,
                          Binding binding) {
    Phrase left = operand(writer, expression, 0), right = operand(writer, expression, 1);
    // Compilers ask for brackets around && within ||.
    Binding least = binding == BINDS_OR && left.binding != BINDS_OR ? BINDS_COMPARISON : binding;
    return (Phrase){FORMAT(writer, "%s %s %s", bracketed(writer, left, least), word,
                           bracketed(writer, right,
                                     binding == BINDS_PRODUCT ? BINDS_PREFIX : BINDS_COMPARISON)),
                    binding, left.is_long && binding == BINDS_PRODUCT};
}

static Phrase spell_operation(Writer *writer, isl_ast_expr *expression) {
    switch (operator_of(expression)) {
    case isl_ast_expr_op_and:
    case isl_ast_expr_op_and_then:
        return spell_infix(writer, expression, "&&", BINDS_AND);
    case isl_ast_expr_op_or:
    case isl_ast_expr_op_or_else:
        return spell_infix(writer, expression, "||", BINDS_OR);
    case isl_ast_expr_op_div:
    case isl_ast_expr_op_pdiv_q:
        return spell_infix(writer, expression, "/", BINDS_PRODUCT);
    case isl_ast_expr_op_pdiv_r:
    case isl_ast_expr_op_zdiv_r:
        return spell_infix(writer, expression, "%", BINDS_PRODUCT);
    case isl_ast_expr_op_fdiv_q:
        return (Phrase){FORMAT(writer, "%s(%s, %s)", macro_name(writer, MACRO_FLOOR),
                               operand(writer, expression, 0).text,
                               operand(writer, expression, 1).text),
                        BINDS_TIGHTLY, true};
    case isl_ast_expr_op_eq:
        return spell_comparison(writer, expression, "==", "==");
    case isl_ast_expr_op_le:
        return spell_comparison(writer, expression, "<=", ">=");
    case isl_ast_expr_op_ge:
        return spell_comparison(writer, expression, ">=", "<=");
    case isl_ast_expr_op_lt:
        return spell_comparison(writer, expression, "<", ">");
    case isl_ast_expr_op_gt:
        return spell_comparison(writer, expression, ">", "<");
    case isl_ast_expr_op_min:
    case isl_ast_expr_op_max:
        return spell_extremum(writer, expression, 1, 0);
    default:
        return (Phrase){FORMAT(writer, "%s ? %s : %s",
                               bracketed(writer, operand(writer, expression, 0), BINDS_OR),
                               operand(writer, expression, 1).text,
                               operand(writer, expression, 2).text),
                        BINDS_CHOICE, false};
    }
}

static void gather(Writer *writer, isl_ast_expr *expression, long factor, Sum *sum) {
    enum isl_ast_expr_op_type kind = operator_of(expression);
    if (isl_ast_expr_get_type(expression) == isl_ast_expr_int) {
        sum->constant += factor * number_in(isl_ast_expr_copy(expression));
    } else if (isl_ast_expr_get_type(expression) == isl_ast_expr_id) {
        add_name(writer, isl_ast_expr_get_id(expression), factor, sum);
    } else if (kind == isl_ast_expr_op_add || kind == isl_ast_expr_op_sub) {
        gather(writer, isl_ast_expr_op_get_arg(expression, 0), factor, sum);
        gather(writer, isl_ast_expr_op_get_arg(expression, 1),
               kind == isl_ast_expr_op_add ? factor : -factor, sum);
    } else if (kind == isl_ast_expr_op_minus) {
        gather(writer, isl_ast_expr_op_get_arg(expression, 0), -factor, sum);
    } else if (kind == isl_ast_expr_op_mul) {
        gather(writer, isl_ast_expr_op_get_arg(expression, 1),
               factor * number_in(isl_ast_expr_op_get_arg(expression, 0)), sum);
    } else if (expression) {
        add(sum, factor, spell_operation(writer, expression));
    }
    isl_ast_expr_free(expression);
}

static bool is_extremum(isl_ast_expr *expression) {
    return operator_of(expression) == isl_ast_expr_op_min ||
           operator_of(expression) == isl_ast_expr_op_max;
}

Phrase phrase_of(Writer *writer, isl_ast_expr *expression, long sign, long offset) {
    Sum sum = {.constant = offset};
    if (!is_extremum(expression)) {
        gather(writer, expression, sign, &sum);
        return spell_sum(writer, &sum);
    }
    Phrase phrase = spell_extremum(writer, expression, sign, offset);
    isl_ast_expr_free(expression);
    return phrase;
}

Phrase phrase_of_value(Writer *writer, isl_pw_aff *value) {
    value = isl_pw_aff_coalesce(
        isl_pw_aff_intersect_params(value, isl_set_copy(writer->order->context)));
    isl_ast_build *build = isl_ast_build_from_context(
        isl_set_coalesce(isl_set_params(isl_pw_aff_domain(isl_pw_aff_copy(value)))));
    bool is_void = isl_pw_aff_is_empty(value) != isl_bool_false;
    Phrase phrase =
        is_void ? (Phrase){"0", BINDS_TIGHTLY, false}
                : phrase_of(writer, isl_ast_build_expr_from_pw_aff(build, isl_pw_aff_copy(value)),
                            1, 0);
    isl_pw_aff_free(value);
    isl_ast_build_free(build);
    return phrase;
}

Phrase phrase_of_set(Writer *writer, isl_set *set, isl_set *known) {
    isl_ast_build *build =
        isl_ast_build_from_context(isl_set_universe(isl_set_get_space(writer->order->context)));
    Phrase phrase = phrase_of(
        writer, isl_ast_build_expr_from_set(build, isl_set_coalesce(isl_set_gist(set, known))), 1,
        0);
    isl_ast_build_free(build);
    return phrase;
}

const char *loop_condition(Writer *writer, const OpenLoop *level, isl_ast_expr *condition) {
    long sign = level->counts_down ? -1 : 1, last = -(operator_of(condition) == isl_ast_expr_op_lt);
    isl_ast_expr *bound = isl_ast_expr_op_get_arg(condition, 1);
    isl_ast_expr_free(condition);
    Phrase reached = phrase_of(writer, isl_ast_expr_copy(bound), sign, sign * last),
           passed = phrase_of(writer, bound, sign, sign * (last + 1));
    bool is_strict = strlen(passed.text) + (sign < 0) <= strlen(reached.text);
    return FORMAT(writer, "%s %c%s %s", level->name, sign < 0 ? '>' : '<', is_strict ? "" : "=",
                  bracketed(writer, is_strict ? passed : reached, BINDS_SUM));
}
