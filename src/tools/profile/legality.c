// Compares mentions of variables by their spelling. That finds the usual reasons against a clause,
// but not what pointers and calls hide, so advice still says what must hold.
#include "tools/profile/legality.h"

#include "base/strings.h"

#include <string.h>

enum {
    FURTHEST_DIRECTIVE = 200, // in lines
};

static const char pure_calls[] = "sqrt sqrtf exp expf log logf sin sinf cos cosf tan pow powf fabs "
                                 "fabsf abs fmin fminf fmax fmaxf floor ceil min max MIN MAX";

static bool is_named(Mention mention, const char *name) {
    return strcmp(mention.name, name) == 0;
}

static bool has_path(Mention mention) {
    return mention.path.first < mention.path.end;
}

static bool writes(Excerpt code, const char *name) {
    for (Mention mention; excerpt_next_mention(&code, &mention);)
        if (mention.is_written && is_named(mention, name))
            return true;
    return false;
}

static bool writes_element(Excerpt code, const char *name) {
    for (Mention mention; excerpt_next_mention(&code, &mention);)
        if (mention.is_written && has_path(mention) && is_named(mention, name))
            return true;
    return false;
}

static bool first_sets(Excerpt code, const char *name) {
    for (Mention mention; excerpt_next_mention(&code, &mention);)
        if (is_named(mention, name))
            return has_path(mention) || (lexeme_is(mention.path.end, "=") &&
                                         !excerpt_count(excerpt_from(mention.path.end), name));
    return false;
}

// Of each thread or each iteration, with no value kept from one iteration to the next.
static bool is_scratch(const Lexeme *directive, Excerpt body, const char *name) {
    return excerpt_declares(body, name) ||
           (lexeme_lists(directive, "private", name) && first_sets(body, name));
}

// Directly, or through a variable that the body sets from it.
static bool varies_with(Excerpt path, WrittenLoop loop) {
    if (excerpt_count(path, loop.index))
        return true;
    Excerpt rest = loop.body;
    for (Mention set; excerpt_next_mention(&rest, &set);)
        if (lexeme_is(set.path.first, "=") && excerpt_count(path, set.name) &&
            excerpt_count(excerpt_from(set.path.first), loop.index))
            return true;
    return false;
}

static bool is_always_spelled(Excerpt code, Mention written) {
    for (Mention other; excerpt_next_mention(&code, &other);) {
        if (!is_named(other, written.name))
            continue;
        const Lexeme *one = written.path.first, *two = other.path.first;
        while (one < written.path.end && two < other.path.end && lexeme_is(one, two->text))
            one++, two++;
        bool is_other_member =
            one < written.path.end && two < other.path.end && lexeme_among(one - 1, ". ->");
        if (!is_other_member && !excerpts_equal(other.path, written.path))
            return false;
    }
    return true;
}

// A variable by which one iteration may affect another, or NULL.
static const char *carried_variable(const Lexeme *directive, WrittenLoop loop) {
    Excerpt rest = loop.body;
    for (Mention mention; excerpt_next_mention(&rest, &mention);)
        if (mention.is_written && !is_scratch(directive, loop.body, mention.name) &&
            !lexeme_lists(directive, "reduction", mention.name) &&
            !(varies_with(mention.path, loop) && is_always_spelled(loop.body, mention)))
            return mention.name;
    return NULL;
}

static const char *unknown_call(Excerpt code) {
    for (Mention mention; excerpt_next_mention(&code, &mention);)
        if (mention.is_called && !lexeme_among(mention.path.first - 1, pure_calls))
            return mention.name;
    return NULL;
}

static bool leaves_early(Excerpt body) {
    for (const Lexeme *next = body.first; next < body.end; next++) {
        if (lexeme_among(next, "for while switch") && excerpt_from(next).end > next)
            next = excerpt_from(next).end - 1;
        else if (lexeme_is(next, "break"))
            return true;
    }
    return excerpt_count(body, "goto");
}

// OpenMP must be able to work out the iterations beforehand.
static bool is_counted(WrittenLoop loop) {
    Excerpt step = {loop.header.end, loop.header.end};
    while (!lexeme_is(step.first - 1, ";"))
        step.first--;
    bool adds = excerpt_count(step, "++") || excerpt_count(step, "--") ||
                excerpt_count(step, "+=") || excerpt_count(step, "-=");
    return adds && !excerpt_count(step, ",") && excerpt_count(step, loop.index) == 1 &&
           excerpt_count(loop.header, loop.index) == 3 && !excerpt_count(loop.header, "&&") &&
           !excerpt_count(loop.header, "||") && !writes(loop.body, loop.index) &&
           !leaves_early(loop.body);
}

static WrittenLoop loop_within(WrittenLoop outer) {
    return excerpt_loop(excerpt_from(excerpt_bare(outer.body).first));
}

// For the loop that is directly in `outer`, which is `top` or is perfectly nested in that.
static const char *obstacle_in(Arena *arena, Excerpt top, WrittenLoop outer, WrittenLoop inner) {
    if (!inner.index || inner.body.end != excerpt_bare(outer.body).end)
        return "the loops are not perfectly nested";
    if (*excerpt_bare(outer.body).first->text == '#' || *outer.body.first->text == '#')
        return "the inner loop has a directive of its own";
    for (WrittenLoop each = excerpt_loop(top); each.body.first != inner.body.first;
         each = loop_within(each))
        if (excerpt_count(inner.header, each.index))
            return arena_format(arena, "the inner loop's bounds depend on '%s'", each.index);
    if (!is_counted(inner))
        return "the inner loop's iterations are not known before it starts";
    const char *carried = carried_variable(top.first, inner);
    return carried
               ? arena_format(arena, "the inner loop may carry a dependence through '%s'", carried)
               : NULL;
}

Collapse legality_of_collapse(Sources *sources, Place loop, unsigned inner_line) {
    Excerpt top = excerpt_statement(sources, loop);
    WrittenLoop outer = excerpt_loop(top);
    if (!outer.index || *top.first->text != '#')
        return (Collapse){.obstacle = "the loops' source could not be read"};
    if (lexeme_clause(sources->arena, top.first, "ordered"))
        return (Collapse){.obstacle = "the loop is ordered"};
    Collapse collapse = {.depth = 1};
    do {
        WrittenLoop inner = loop_within(outer);
        collapse.obstacle = obstacle_in(sources->arena, top, outer, inner);
        collapse.depth++;
        outer = inner;
    } while (!collapse.obstacle && outer.line < inner_line);
    collapse.call = unknown_call(outer.body);
    return collapse;
}

unsigned legality_last_collapsed_line(Sources *sources, Place loop) {
    Excerpt top = excerpt_statement(sources, loop);
    WrittenLoop last = excerpt_loop(top);
    for (long depth = strtol(lexeme_clause(sources->arena, top.first, "collapse") ?: "1", NULL, 10);
         depth > 1 && last.index; depth--)
        last = loop_within(last);
    return last.line;
}

static bool has_clause(Sources *sources, const Lexeme *directive, const char *clause) {
    return lexeme_clause(sources->arena, directive, clause) != NULL;
}

static bool follows_without_barrier(Sources *sources, Place place) {
    for (int gap = 0; gap < FURTHEST_DIRECTIVE && --place.line; gap++) {
        Lexeme line = {sources_line(sources, place).code, place.line};
        line.text += strspn(line.text, " \t");
        if (strstr(line.text, "nowait") || has_clause(sources, &line, "master") ||
            has_clause(sources, &line, "masked"))
            return true;
        if (has_clause(sources, &line, "for") || has_clause(sources, &line, "parallel") ||
            has_clause(sources, &line, "barrier") || has_clause(sources, &line, "single"))
            return false;
    }
    return false;
}

bool legality_lacks_a_barrier(Sources *sources, Place loop) {
    const Lexeme *directive = excerpt_statement(sources, loop).first;
    return !has_clause(sources, directive, "parallel") &&
           (has_clause(sources, directive, "nowait") || follows_without_barrier(sources, loop));
}

static bool is_plain_for(Sources *sources, Excerpt statement) {
    return excerpt_loop(statement).index && has_clause(sources, statement.first, "for") &&
           !has_clause(sources, statement.first, "parallel") &&
           !has_clause(sources, statement.first, "nowait");
}

// Two static loops of one length give an index to the same thread.
static bool are_dealt_alike(Sources *sources, Excerpt one, Excerpt other) {
    const char *first = lexeme_clause(sources->arena, one.first, "schedule") ?: "static";
    const char *second = lexeme_clause(sources->arena, other.first, "schedule") ?: "static";
    for (int i = 0; i < 2; i++)
        if (has_clause(sources, (i ? other : one).first, "collapse") ||
            has_clause(sources, (i ? other : one).first, "simd"))
            return false;
    return string_starts(first, "static") && strcmp(first, second) == 0 &&
           excerpts_equal(excerpt_loop(one).header, excerpt_loop(other).header);
}

static bool is_only_at_index(WrittenLoop loop, const char *name) {
    for (Mention mention; excerpt_next_mention(&loop.body, &mention);) {
        const Lexeme *path = mention.path.first;
        if (is_named(mention, name) &&
            !(lexeme_is(path, "[") && lexeme_is(path + 1, loop.index) && lexeme_is(path + 2, "]")))
            return false;
    }
    return true;
}

static bool subscripts(Excerpt code, const char *name) {
    for (Mention mention; excerpt_next_mention(&code, &mention);)
        if (is_named(mention, name) && lexeme_is(mention.path.first, "["))
            return true;
    return false;
}

// As in `double *row = grid[i]` with `row[j] = 0`, or an array in `update(grid, i)`.
static bool may_be_written_through(Mention mention, Excerpt body, Excerpt other) {
    const Lexeme *before = mention.path.first - 2;
    if (lexeme_is(before, "="))
        return before - 2 >= body.first && lexeme_among(before - 2, "* restrict") &&
               writes_element(body, before[-1].text);
    return unknown_call(body) && lexeme_among(before, "( ,") && !has_path(mention) &&
           (subscripts(body, mention.name) || subscripts(other, mention.name));
}

// Whether the other loop can do without a barrier between it and the writer's writes.
static bool can_overlap(Sources *sources, Excerpt writer, Excerpt other, Nowait *nowait) {
    WrittenLoop loop = excerpt_loop(writer);
    Excerpt rest = loop.body;
    for (Mention mention; excerpt_next_mention(&rest, &mention);) {
        if (!(mention.is_written || may_be_written_through(mention, loop.body, other)) ||
            is_scratch(writer.first, loop.body, mention.name) ||
            !excerpt_count(other, mention.name) || excerpt_declares(other, mention.name))
            continue;
        if (!are_dealt_alike(sources, writer, other) || !is_only_at_index(loop, mention.name) ||
            !is_only_at_index(excerpt_loop(other), mention.name) ||
            lexeme_lists(writer.first, "reduction", mention.name))
            return false;
        nowait->shared = mention.name;
    }
    return true;
}

Nowait legality_of_nowait(Sources *sources, Place loop) {
    Excerpt first = excerpt_statement(sources, loop), second = excerpt_from(first.end);
    Nowait nowait = {.next_line = second.first->line};
    bool is_open = is_plain_for(sources, first) && is_plain_for(sources, second) &&
                   !follows_without_barrier(sources, loop) &&
                   can_overlap(sources, first, second, &nowait) &&
                   can_overlap(sources, second, first, &nowait);
    return is_open ? nowait : (Nowait){0};
}

// One statement that folds a value into a variable.
typedef struct {
    const char *variable, *operation; // the operation is NULL if it is no such statement
} Fold;

static bool has_outside_brackets(Excerpt value, const char *operators) {
    for (const Lexeme *next = value.first; next < value.end; next = lexeme_past_brackets(next))
        if (lexeme_among(next, operators))
            return true;
    return false;
}

// The value of `x = x OP ...` or `x = fmax(x, ...)`.
static const char *operation_of(Excerpt value, const char *variable) {
    const Lexeme *first = value.first;
    if (lexeme_among(first, "fmax fmaxf max MAX fmin fminf min MIN") &&
        lexeme_past_brackets(first + 1) == value.end &&
        ((lexeme_is(first + 2, variable) && lexeme_is(first + 3, ",")) ||
         (lexeme_is(value.end - 2, variable) && lexeme_is(value.end - 3, ","))))
        return strstr(first->text, "ax") || strstr(first->text, "AX") ? "max" : "min";
    if (!lexeme_is(first, variable) || !lexeme_among(first + 1, "+ - *") ||
        has_outside_brackets(value, "? < > <= >= == != & | ^ && || << >> , ="))
        return NULL;
    if (!lexeme_is(first + 1, "*"))
        return "+";
    return has_outside_brackets(value, "+ - / %") ? NULL : "*";
}

static Fold read_update(Excerpt statement) {
    const Lexeme *name = statement.first + lexeme_among(statement.first, "++ --");
    if (!lexeme_is_name(name))
        return (Fold){0};
    Fold fold = {.variable = name->text};
    unsigned mentions = excerpt_count(statement, name->text);
    if (mentions == 2 && lexeme_is(name + 1, "="))
        fold.operation = operation_of((Excerpt){name + 2, statement.end - 1}, name->text);
    else if (mentions != 1 || has_outside_brackets(statement, ","))
        return fold;
    else if (lexeme_among(name + 1, "+= -= ++ --") ||
             (name > statement.first && lexeme_is(name + 1, ";")))
        fold.operation = "+";
    else if (lexeme_among(name + 1, "*= &= |= ^="))
        fold.operation = *name[1].text == '*'   ? "*"
                         : *name[1].text == '&' ? "&"
                         : *name[1].text == '|' ? "|"
                                                : "^";
    return fold;
}

// `if (VALUE > x) x = VALUE;`, either way round.
static Fold read_extreme(Excerpt statement) {
    const Lexeme *past_test = lexeme_past_brackets(statement.first + 1);
    Excerpt test = {statement.first + 2, past_test - 1};
    Excerpt set = excerpt_bare((Excerpt){past_test, statement.end});
    if (test.end - test.first < 3 || set.end - set.first < 4 || !lexeme_is(set.first + 1, "=") ||
        excerpt_count(statement, set.first->text) != 2)
        return (Fold){0};
    bool is_first = lexeme_is(test.first, set.first->text);
    const Lexeme *comparison = is_first ? test.first + 1 : test.end - 2;
    Excerpt value =
        is_first ? (Excerpt){test.first + 2, test.end} : (Excerpt){test.first, comparison};
    if (!lexeme_among(comparison, "< <= > >=") ||
        !excerpts_equal(value, (Excerpt){set.first + 2, set.end - 1}))
        return (Fold){0};
    return (Fold){set.first->text, (*comparison->text == '<') == is_first ? "max" : "min"};
}

// The lock may be there for something else that the statement writes, or that the loop does.
static bool guards_more(Excerpt whole, Excerpt statement, const char *variable) {
    WrittenLoop loop = excerpt_loop(whole);
    for (Mention mention; excerpt_next_mention(&statement, &mention);)
        if (!is_named(mention, variable) &&
            (mention.is_written || (!has_path(mention) && writes(loop.body, mention.name) &&
                                    !lexeme_lists(whole.first, "private", mention.name) &&
                                    !excerpt_declares(loop.body, mention.name))))
            return true;
    return false;
}

const char *legality_unknown_call(Sources *sources, Place statement) {
    return unknown_call(excerpt_statement(sources, statement));
}

// The loop must do nothing else with the variable, since each thread will have only its part.
const char *legality_of_reduction(Sources *sources, Place loop, Place critical) {
    Excerpt whole = excerpt_statement(sources, loop),
            section = excerpt_statement(sources, critical);
    if (!has_clause(sources, section.first, "critical") || !excerpt_loop(whole).index)
        return NULL;
    const char *clauses = NULL;
    for (Excerpt rest = excerpt_bare(section), one; rest.first < rest.end; rest.first = one.end) {
        one = excerpt_from(rest.first);
        Fold fold = one.end == one.first         ? (Fold){0}
                    : lexeme_is(one.first, "if") ? read_extreme(one)
                                                 : read_update(one);
        if (!fold.operation || guards_more(whole, one, fold.variable) ||
            excerpt_count(whole, fold.variable) != excerpt_count(one, fold.variable))
            return NULL;
        clauses = arena_format(sources->arena, "%s%sreduction(%s:%s)", clauses ?: "",
                               clauses ? " " : "", fold.operation, fold.variable);
    }
    return clauses;
}
