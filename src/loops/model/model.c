// Reads a nest's loops and conditions into domains, and its other statements as they stand.
#include "base/strings.h"
#include "loops/model/builder.h"

#include <isl/id.h>
#include <isl/local_space.h>
#include <string.h>

enum {
    MODEL_BUDGET = 5, // seconds
};

static bool read_statement(Builder *builder, const Term *term);

static const char *text_of(const Builder *builder, const Term *term) {
    return term_text(builder->nest->file, term);
}

static void add_comment(Nest *nest, Statement *statement, const char *text, size_t length) {
    if (!string_starts(text + 2 + strspn(text + 2, " \t"), "Clay"))
        statement->comments =
            arena_format(&nest->arena, "%s%.*s\n", statement->comments, (int)length, text);
}

// One on the line of the last statement is that one's, and any other is the next's.
static void gather_comments(Builder *builder, unsigned end, Statement *next) {
    Nest *nest = builder->nest;
    const char *text = nest->file->text.bytes;
    Statement *last =
        nest->statements.count ? nest->statements.items[nest->statements.count - 1] : NULL;
    for (unsigned at = builder->comments_from; at < end; at++) {
        const char *close = string_starts(text + at, "/*") ? strstr(text + at + 2, "*/") : NULL;
        size_t length = close                            ? (size_t)(close + 2 - text) - at
                        : string_starts(text + at, "//") ? strcspn(text + at, "\r\n")
                                                         : 0;
        bool trails = last && (!next || file_place(nest->file, at).line ==
                                            file_place(nest->file, last->span.end).line);
        if (length && (trails || next))
            add_comment(nest, trails ? last : next, text + at, length);
        at += length ? (unsigned)length - 1 : 0;
    }
}

static Statement *new_statement(Builder *builder, const Term *term, Span span) {
    Nest *nest = builder->nest;
    Statement *statement = ARENA_NEW(&nest->arena, Statement);
    *statement =
        (Statement){(int)nest->statements.count, term, span, .comments = "", builder->depth,
                    .domain = builder->domain};
    memcpy(statement->beta, builder->beta, sizeof builder->beta);
    memcpy(statement->loops, builder->loops, sizeof builder->loops);
    builder->beta[builder->depth]++;
    gather_comments(builder, span.start, statement);
    builder->comments_from = span.end;
    LIST_ADD(&nest->statements, statement);
    return statement;
}

static bool read_as_it_stands(Builder *builder, const Term *term) {
    Nest *nest = builder->nest;
    const Statement *last =
        nest->statements.count ? nest->statements.items[nest->statements.count - 1] : NULL;
    const Term *parent = term->parent;
    if (nest->statements.count == MOST_STATEMENTS)
        return nest_refuse(nest, term, "put '#pragma scop' around a smaller part",
                           "the nest has over %d statements", MOST_STATEMENTS);
    if (parent->start == term->start || (last && last->span.end > term->start))
        return nest_refuse(nest, term,
                           "wrap its statements in do { } while (0), and write loops out",
                           "the macro '%s' is not one whole statement", text_of(builder, term));
    return accesses_read(
        builder, new_statement(builder, term, (Span){term->start, statement_end(nest->file, term)}),
        term);
}

// A declaration becomes an assignment, from its name to the end of its initializer.
// Not by a macro, and not in brackets.
static bool is_plainly_named(const CFile *file, const Term *declaration) {
    const char *name = declaration->variable->name;
    return string_starts(file->text.bytes + declaration->at, name) &&
           file->text.bytes[file_skip_blank(file, declaration->at + (unsigned)strlen(name))] != ')';
}

static bool read_declarations(Builder *builder, const Term *list) {
    Nest *nest = builder->nest;
    for (size_t i = 0; i < list->children.count; i++) {
        const Term *term = child(list, i);
        const CFile *file = nest->file;
        if (term->kind == TERM_DECLARATION && !term->variable->is_lasting &&
            term->type.sort == SORT_ARRAY && term->value)
            return nest_refuse(nest, term,
                               "assign its elements one by one, or declare it before the nest",
                               "the array '%s' has an initializer", term->variable->name);
        if (term->kind != TERM_DECLARATION || term->variable->is_lasting ||
            term->type.sort == SORT_POINTER ||
            (term->type.sort == SORT_ARRAY && !term->type.bytes) || !is_plainly_named(file, term))
            return nest_refuse(
                nest, term,
                term->type.sort == SORT_POINTER ? "index the array itself, as in a[i * n + j]"
                                                : "declare it before the nest",
                "the declaration '%s' is not of a number or a small array", text_of(builder, term));
        LIST_EACH (use, &term->variable->uses)
            if (!nest_contains(nest, *use))
                return nest_refuse(nest, term, "declare it before the nest",
                                   "'%s' is declared within the nest, and used after it",
                                   term->variable->name);
        unsigned end =
            i + 1 < list->children.count ? child(list, i + 1)->at : statement_end(file, list);
        while (end > term->at && !strchr(",;", file->text.bytes[--end]))
            continue;
        if (term->value &&
            !accesses_read(builder, new_statement(builder, term, (Span){term->at, end}), term))
            return false;
    }
    return true;
}

static bool read_branch(Builder *builder, const Term *term, isl_set *domain) {
    isl_set *outer = builder->domain;
    builder->domain = KEEP(builder->nest, set, isl_set_coalesce(domain));
    bool fine = read_statement(builder, term);
    builder->domain = outer;
    return fine;
}

// What a bound or a condition reads matters only for whether a pointer could reach it.
static bool note_reads(Builder *builder, const Term *term) {
    return accesses_read(builder, builder->header, term);
}

static bool read_if(Builder *builder, const Term *term) {
    isl_set *condition = child(term, 1)->start > term->start
                             ? affine_condition(builder, child(term, 0))
                             : NULL,
            *domain = builder->domain;
    affine_assume_no_wrap(builder, condition ? domain : NULL);
    if (!condition)
        return read_as_it_stands(builder, term);
    return note_reads(builder, child(term, 0)) &&
           read_branch(builder, child(term, 1),
                       isl_set_intersect(isl_set_copy(domain), isl_set_copy(condition))) &&
           (term->children.count < 3 ||
            read_branch(builder, child(term, 2),
                        isl_set_subtract(isl_set_copy(domain), isl_set_copy(condition))));
}

// Returns the first value, and sets the counter; or returns NULL.
static const Term *read_start(const Term *clause, Loop *loop) {
    if (clause->kind == TERM_DECLARATIONS && clause->children.count == 1)
        clause = child(clause, 0);
    if (clause->kind == TERM_DECLARATION && clause->value)
        loop->counter = clause->variable;
    else if (term_is(clause, TERM_ASSIGNMENT, "="))
        loop->counter = child(clause, 0)->variable;
    return loop->counter && loop->counter->type.sort == SORT_INTEGER
               ? child(clause, clause->children.count - 1)
               : NULL;
}

static bool read_step(Builder *builder, const Term *clause, Loop *loop) {
    if (clause->kind != TERM_ASSIGNMENT || child(clause, 0)->variable != loop->counter)
        return false;
    const Term *amount = clause->children.count > 1 ? child(clause, 1) : NULL;
    char sign = *clause->word;
    if (sign == '=') {
        const Term *sum = term_without_casts(amount);
        if (sum->kind != TERM_BINARY ||
            term_without_casts(child(sum, 0))->variable != loop->counter)
            return false;
        sign = *sum->word;
        amount = child(sum, 1);
    }
    loop->step = 1;
    if (!strchr("+-", sign) || (amount && !affine_constant(builder, amount, &loop->step)))
        return false;
    loop->step *= sign == '-' ? -1 : 1;
    return loop->step != 0;
}

// As in `for (size_t i = n; i-- > 0;)`, where the test has the counter nowhere else.
static bool steps_in_test(const CFile *file, const Loop *loop) {
    const Term *test = child(loop->term, 1);
    bool compares = test->kind == TERM_BINARY && strchr(">!", *test->word) && test->word[1] != '>';
    const Term *step = term_without_casts(compares ? child(test, 0) : test);
    if (!term_is(step, TERM_ASSIGNMENT, "--") || child(step, 0)->variable != loop->counter ||
        file_word_length(file, step->start) != strlen(loop->counter->name) ||
        !string_starts(file->text.bytes + step->start, loop->counter->name) ||
        file->text.bytes[file_skip_blank(file, test->end)] != ';')
        return false;
    LIST_EACH (use, &loop->counter->uses)
        if (*use != child(step, 0) && term_contains(test, *use))
            return false;
    return true;
}

static bool refuse_bound(Builder *builder, const Term *term) {
    const Term *obstacle = builder->obstacle;
    return nest_refuse(builder->nest, obstacle,
                       "a bound must be a sum of outer counters and of sizes that do not change, "
                       "times constants; copy it to a local first",
                       "in '%s', '%s' is not affine", text_of(builder, term),
                       text_of(builder, obstacle));
}

// The values that the counter would take if nothing stopped it.
static isl_set *ray_from(Builder *builder, isl_set *outer, isl_pw_aff *first, const Loop *loop) {
    isl_ctx *isl = builder->nest->isl;
    isl_set *ray = isl_set_add_dims(isl_set_copy(outer), isl_dim_set, 1);
    isl_pw_aff *counter = isl_pw_aff_var_on_domain(
        isl_local_space_from_space(isl_set_get_space(ray)), isl_dim_set, (unsigned)loop->depth);
    isl_pw_aff *gone =
        isl_pw_aff_sub(counter, isl_pw_aff_add_dims(isl_pw_aff_copy(first), isl_dim_in, 1));
    gone = loop->step < 0 ? isl_pw_aff_neg(gone) : gone;
    ray = isl_set_intersect(
        ray, isl_pw_aff_zero_set(isl_pw_aff_mod_val(isl_pw_aff_copy(gone),
                                                    isl_val_int_from_si(isl, labs(loop->step)))));
    return KEEP(builder->nest, set, isl_set_intersect(ray, isl_pw_aff_nonneg_set(gone)));
}

// From each value of the innermost counter to those that it takes from then on.
static isl_map *onwards(isl_set *ray, const Loop *loop) {
    isl_map *map = isl_map_universe(isl_space_map_from_set(isl_set_get_space(ray)));
    for (int i = 0; i < loop->depth; i++)
        map = isl_map_equate(map, isl_dim_in, i, isl_dim_out, i);
    return (loop->step > 0 ? isl_map_order_le : isl_map_order_ge)(map, isl_dim_in, loop->depth,
                                                                  isl_dim_out, loop->depth);
}

// It runs up to the first value that fails its condition, and is assumed to reach one.
static bool enter_loop(Builder *builder, Loop *loop, isl_pw_aff *first) {
    Nest *nest = builder->nest;
    isl_set *outer = builder->domain, *ray = ray_from(builder, outer, first, loop);
    builder->loops[builder->depth++] = loop;
    builder->beta[builder->depth] = 0;
    isl_set *condition = affine_condition(builder, child(loop->term, 1));
    if (!condition)
        return refuse_bound(builder, child(loop->term, 1));
    isl_set *failing = isl_set_subtract(isl_set_copy(ray), isl_set_copy(condition));
    isl_set *running =
        isl_set_subtract(isl_set_intersect(isl_set_copy(ray), isl_set_copy(condition)),
                         isl_set_apply(isl_set_copy(failing), onwards(ray, loop)));
    isl_map *ends = isl_map_move_dims(isl_map_from_range(failing), isl_dim_in, 0, isl_dim_out, 0,
                                      (unsigned)loop->depth);
    ends = (loop->step > 0 ? isl_map_lexmin : isl_map_lexmax)(ends);
    isl_set *ending = isl_map_domain(isl_map_copy(ends));
    builder_assume_never(builder, isl_set_subtract(isl_set_copy(outer), isl_set_copy(ending)));
    loop->exits = KEEP(nest, set, isl_set_flatten(isl_map_wrap(ends)));
    running = isl_set_intersect(running, isl_set_add_dims(ending, isl_dim_set, 1));
    builder->domain =
        KEEP(nest, set,
             isl_set_coalesce(isl_set_remove_redundancies(isl_set_detect_equalities(running))));
    isl_pw_aff *tested =
        KEEP(nest, pw_aff,
             isl_pw_aff_add_constant_val(
                 isl_pw_aff_var_on_domain(isl_local_space_from_space(isl_set_get_space(ray)),
                                          isl_dim_set, (unsigned)loop->depth),
                 isl_val_int_from_si(nest->isl, loop->steps_in_test)));
    if (loop->counter->type.is_unsigned || loop->counter->type.bytes < 4)
        affine_note_range(builder, tested, loop->counter->type);
    affine_assume_no_wrap(
        builder,
        KEEP(nest, set, isl_set_union(isl_set_copy(builder->domain), isl_set_copy(loop->exits))));
    const Term *test = child(loop->term, 1);
    if (loop->steps_in_test)
        return test->kind != TERM_BINARY || note_reads(builder, child(test, 1));
    return note_reads(builder, test);
}

static bool read_loop(Builder *builder, const Term *term) {
    Nest *nest = builder->nest;
    Loop *loop = ARENA_NEW(&nest->arena, Loop);
    *loop = (Loop){term, .depth = builder->depth,
                   builder->depth ? builder->loops[builder->depth - 1] : NULL};
    size_t parts = term->children.count;
    const Term *start = parts >= 3 ? read_start(child(term, 0), loop) : NULL;
    loop->steps_in_test = start && parts == 3 && steps_in_test(nest->file, loop);
    if (builder->depth == MOST_LOOPS)
        return nest_refuse(nest, term, NULL, "loops are nested more than %d deep", MOST_LOOPS);
    if (!start || (parts == 3 && !loop->steps_in_test) || builder_loop_of(builder, loop->counter) ||
        loop->counter->type.is_volatile || loop->counter->is_per_thread)
        return nest_refuse(nest, term, "write it as in 'for (int i = 0; i < n; i++)'",
                           "'%s' does not start, test and step one integer counter of its own",
                           text_of(builder, term));
    isl_pw_aff *first = affine_value(builder, start);
    if (!first)
        return refuse_bound(builder, start);
    if (loop->steps_in_test) {
        loop->step = -1;
        first =
            KEEP(nest, pw_aff,
                 isl_pw_aff_add_constant_val(isl_pw_aff_copy(first), isl_val_negone(nest->isl)));
    } else if (!read_step(builder, child(term, 2), loop)) {
        return nest_refuse(nest, child(term, 2), "step by a constant",
                           "'%s' does not add a constant to the counter",
                           text_of(builder, child(term, 2)));
    }
    affine_assume_no_wrap(builder, builder->domain);
    LIST_ADD(&nest->loops, loop);
    isl_set *outer = builder->domain;
    size_t before = nest->statements.count;
    bool fine = note_reads(builder, start) && enter_loop(builder, loop, first) &&
                read_statement(builder, child(term, parts - 1));
    builder->domain = outer;
    builder->depth = loop->depth;
    builder->beta[loop->depth] += nest->statements.count > before;
    return fine;
}

// After `if (i == j) continue;`, the rest of a loop's body runs where that is false.
static bool read_block(Builder *builder, const Term *block) {
    bool fine = true;
    for (size_t i = 0; fine && i < block->children.count; i++) {
        const Term *test =
            builder->depth && is_skip(child(block, i)) ? child(child(block, i), 0) : NULL;
        isl_set *skipped = test ? affine_condition(builder, test) : NULL;
        affine_assume_no_wrap(builder, skipped ? builder->domain : NULL);
        fine = skipped ? note_reads(builder, test) : read_statement(builder, child(block, i));
        if (!skipped)
            continue;
        builder->domain = KEEP(builder->nest, set,
                               isl_set_coalesce(isl_set_subtract(isl_set_copy(builder->domain),
                                                                 isl_set_copy(skipped))));
    }
    return fine;
}

static bool read_statement(Builder *builder, const Term *term) {
    if (nest_is_over_budget(builder->nest))
        return false;
    if (term->kind == TERM_BLOCK && builder->nest->file->text.bytes[term->start] == '{')
        return read_block(builder, term);
    if (term->kind == TERM_FOR && loop_is_irregular(builder, term))
        return read_as_it_stands(builder, term);
    if (term->kind == TERM_DECLARATIONS)
        return read_declarations(builder, term);
    return term->kind == TERM_EMPTY || (term->kind == TERM_FOR  ? read_loop
                                        : term->kind == TERM_IF ? read_if
                                                                : read_as_it_stands)(builder, term);
}

static bool check_counters(Nest *nest) {
    LIST_EACH (loop, &nest->loops) {
        const CVariable *counter = (*loop)->counter;
        if (counter->is_exposed)
            return nest_refuse(nest, (*loop)->term, "declare a counter in the loop itself",
                               "the address of the counter '%s' is taken", counter->name);
        LIST_EACH (statement, &nest->statements)
            LIST_EACH (access, &(*statement)->accesses)
                if (access->array->variable == counter)
                    return nest_refuse(nest, access->term, "use another variable for that",
                                       "the counter '%s' is used outside its loop", counter->name);
    }
    return true;
}

static isl_set *in_space(Nest *nest, isl_set *set, isl_space *space) {
    return KEEP(nest, set, isl_set_align_params(isl_set_copy(set), isl_space_copy(space)));
}

// The parameters come in the order of the source, which scripts rely on.
static void align_parameters(Nest *nest) {
    isl_space *space = isl_space_params_alloc(nest->isl, 0);
    LIST_EACH (parameter, &nest->parameters)
        space = isl_space_add_param_id(space, isl_id_alloc(nest->isl, parameter->text, NULL));
    nest->assumed = in_space(nest, nest->assumed, space);
    LIST_EACH (statement, &nest->statements)
        (*statement)->domain = in_space(nest, (*statement)->domain, space);
    isl_space_free(space);
}

static bool build(Builder *builder) {
    Nest *nest = builder->nest;
    LIST_EACH (root, &nest->roots)
        if (!read_statement(builder, *root))
            return false;
    gather_comments(builder, nest->span.end, NULL);
    if (!nest->statements.count)
        return nest_refuse(nest, NULL, NULL, "it has no statement");
    return check_counters(nest) && shapes_settle(builder) && overlaps_find(builder);
}

// With the other sizes free, the model must be able to hold where the nest does something.
static bool can_hold(const Nest *nest) {
    isl_set *busy = isl_set_empty(isl_set_get_space(nest->assumed));
    LIST_EACH (statement, &nest->statements)
        busy = isl_set_union(busy, isl_set_params(isl_set_copy((*statement)->domain)));
    bool can = isl_set_is_disjoint(busy, nest->assumed) == isl_bool_false;
    isl_set_free(busy);
    return can;
}

bool nest_model(Nest *nest) {
    nest_set_budget(nest, MODEL_BUDGET);
    nest->assumed = KEEP(nest, set, isl_set_universe(isl_space_params_alloc(nest->isl, 0)));
    Statement header = {.term = &(Term){0}};
    Builder builder = {
        nest, .domain = KEEP(nest, set, isl_set_universe(isl_space_set_alloc(nest->isl, 0, 0))),
        .header = &header, .comments_from = nest->span.start};
    if (build(&builder)) {
        align_parameters(nest);
        sizes_guess(nest);
        protection_find(nest);
        if (can_hold(nest))
            LIST_EACH (array, &nest->arrays)
                nest_find_dependences(nest, *array);
        else
            nest_refuse(
                nest, NULL,
                "check its bounds, and keep each part of a flat subscript within its row",
                "it never runs or never ends, or its counters or subscripts always wrap around");
    }
    if (nest_trouble(nest)) {
        nest->refusal.reason = NULL;
        nest_refuse(nest, NULL, "put '#pragma scop' around a smaller part", "its analysis %s",
                    nest_trouble(nest));
    }
    isl_set_free(builder.wraps);
    LIST_FREE(&builder.drafts);
    LIST_FREE(&builder.invariants);
    LIST_FREE(&header.accesses);
    LIST_FREE(&header.mentions);
    return !nest->refusal.reason;
}
