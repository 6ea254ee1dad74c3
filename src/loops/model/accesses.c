// What a statement reads and writes.
#include "base/strings.h"
#include "loops/model/builder.h"

#include <string.h>

enum {
    IRREGULAR_WORK = 8 // a guess at an irregular loop's cost, in slow operations
};

typedef struct {
    Builder *builder;
    Statement *statement;
    isl_set *domain;
    bool is_uncertain; // whether it runs depends on data
    bool is_in_subscript;
    const Term *loop;         // the irregular one that it is in; or NULL
    const CVariable *counter; // which that loop has set, so that no earlier value is read
} Reading;

// An lvalue, from its variable on.
typedef struct {
    CVariable *variable;
    Text key;
    Object object;
    int subscript_count;
    const Term *subscripts[MOST_SUBSCRIPTS]; // NULL for the 0 of a dereference
} Path;

static bool read_term(Reading reading, const Term *term);

bool is_vouched(const Arguments *names, const char *name) {
    LIST_EACH (each, names)
        if (strcmp(*each, name) == 0 || strcmp(*each, "all") == 0)
            return true;
    return false;
}

static const char *text_of(Reading reading, const Term *term) {
    return term_text(reading.builder->nest->file, term);
}

static const Term *without_decay(const Term *term) {
    while (term_is(term, TERM_CAST, "") && term->at == child(term, 0)->at)
        term = child(term, 0);
    return term;
}

static bool is_pointer(const Term *term) {
    return term->type.sort == SORT_POINTER ||
           (term->variable && term->variable->is_parameter && term->type.sort == SORT_ARRAY);
}

const char *path_text(Builder *builder, const Term *term) {
    term = without_decay(term);
    if (term->kind == TERM_NAME)
        return builder_writes(builder, term->variable) ? NULL : term->variable->name;
    const char *base =
        term->kind == TERM_MEMBER && *term->word ? path_text(builder, child(term, 0)) : NULL;
    return base ? arena_format(&builder->nest->arena, "%s%s%s", base,
                               child(term, 0)->type.sort == SORT_POINTER ||
                                       child(term, 0)->type.sort == SORT_ARRAY
                                   ? "->"
                                   : ".",
                               term->word)
                : NULL;
}

static bool read_place(Reading reading, const Term *term, bool reads, bool writes);

// A pointer leads to another object, and is itself read.
static bool go_through_pointer(Reading reading, const Term *pointer, Path *path) {
    Nest *nest = reading.builder->nest;
    const char *text = path_text(reading.builder, pointer);
    if (!text && !builder_writes(reading.builder, path->variable)) {
        path->object.has_rows = true;
        text_add(&path->key, "^");
        return true;
    }
    if (!text)
        return nest_refuse(nest, pointer, "index the array itself, as in a[i * n + j]",
                           "the pointer '%s' changes within the nest", text_of(reading, pointer));
    path->object =
        (Object){text, path->variable, true, pointer->type.is_restrict, .is_indexed = true};
    path->subscript_count = 0;
    text_add(&path->key, "^");
    return read_place(reading, pointer, true, false);
}

static bool follow(Reading reading, const Term *term, Path *path) {
    Nest *nest = reading.builder->nest;
    if (term->kind == TERM_NAME) {
        path->variable = term->variable;
        path->object = (Object){term->variable->name, term->variable,
                                .is_indexed = term->type.sort == SORT_ARRAY && !is_pointer(term)};
        text_print(&path->key, "%p", (void *)term->variable);
        return true;
    }
    const Term *base = term->children.count ? without_decay(child(term, 0)) : NULL,
               *index = term->kind == TERM_SUBSCRIPT ? child(term, 1) : NULL;
    if (base && term_is(term, TERM_UNARY, "*") && term_is(base, TERM_BINARY, "+")) {
        index = child(base, 1);
        base = without_decay(child(base, 0));
    }
    // Not so for a lane of a vector, or for `i[a]`.
    bool is_element = (term->kind == TERM_SUBSCRIPT || term_is(term, TERM_UNARY, "*")) && base &&
                      (is_pointer(base) || base->type.sort == SORT_ARRAY);
    if (!base || (!is_element && term->kind != TERM_MEMBER))
        return nest_refuse(nest, term, "name the array itself, and give it subscripts",
                           "the memory that '%s' reaches is unknown", text_of(reading, term));
    if (!follow(reading, base, path) ||
        (is_pointer(base) && !go_through_pointer(reading, base, path)))
        return false;
    if (is_pointer(base) || base->type.sort == SORT_ARRAY) {
        if (path->subscript_count == MOST_SUBSCRIPTS - MOST_FACTORS)
            return nest_refuse(nest, term, NULL, "'%s' has over %d subscripts",
                               text_of(reading, term), MOST_SUBSCRIPTS - MOST_FACTORS);
        path->subscripts[path->subscript_count++] = index;
        text_add(&path->key, "[]");
    }
    // A last field of no length, or of one, runs on past its struct.
    if (base->kind == TERM_MEMBER && base->type.sort == SORT_ARRAY && base->type.length <= 1)
        path->object.unbounded = term;
    if (term->kind == TERM_MEMBER)
        text_print(&path->key, ".%s;", term->word);
    bool shares_bytes =
        term->kind == TERM_MEMBER && (term->is_bit_field || base->type.sort == SORT_UNION ||
                                      strstr(base->type.spelling, "union "));
    return !shares_bytes ||
           nest_refuse(nest, term, "use a plain field", "'%s' shares its bytes with other fields",
                       text_of(reading, term));
}

static Object *find_object(Nest *nest, const Object *like) {
    LIST_EACH (object, &nest->objects)
        if ((*object)->variable == like->variable && (*object)->is_pointer == like->is_pointer &&
            strcmp((*object)->text, like->text) == 0)
            return *object;
    Object *object = memcpy(ARENA_NEW(&nest->arena, Object), like, sizeof *like);
    LIST_ADD(&nest->objects, object);
    return object;
}

static Array *find_array(Reading reading, const Term *term, const Path *path) {
    Nest *nest = reading.builder->nest;
    const char *key = text_string(&path->key);
    LIST_EACH (array, &nest->arrays)
        if (strcmp((*array)->key, key) == 0)
            return *array;
    Array *array = ARENA_NEW(&nest->arena, Array);
    const Term *declaration = path->variable->declaration;
    *array = (Array){arena_string(&nest->arena, key),
                     path->object.text,
                     term,
                     find_object(nest, &path->object),
                     path->object.is_pointer || strpbrk(key, ".^") ? NULL : path->variable,
                     term->type,
                     .is_declared_within = declaration && nest_contains(nest, declaration)};
    array->object->term = array->object->term ? array->object->term : term;
    array->object->unbounded =
        array->object->unbounded ? array->object->unbounded : path->object.unbounded;
    array->object->has_rows |= path->object.has_rows;
    LIST_ADD(&nest->arrays, array);
    return array;
}

static void add_access(Reading reading, const Term *term, Array *array, const Draft *like,
                       int count, bool writes) {
    Draft draft = *like;
    draft.index = reading.statement->accesses.count;
    LIST_ADD(&reading.builder->drafts, draft);
    LIST_ADD(&reading.statement->accesses, (Access){term, array, writes, .subscript_count = count});
    array->is_written |= writes;
    array->object->is_written |= writes;
}

static bool read_subscripts(Reading reading, const Path *path, Draft *draft, const Term *term,
                            bool writes) {
    Builder *builder = reading.builder;
    static const Term zero = {TERM_NUMBER, "", .type = {SORT_INTEGER, 4, .spelling = "int"}};
    for (int i = 0; i < path->subscript_count; i++) {
        const Term *index = path->subscripts[i];
        builder->may_wrap_back = false;
        draft->subscripts[i] = affine_polynomial(builder, index ? index : &zero);
        affine_assume_no_wrap(builder, draft->subscripts[i] ? reading.domain : NULL);
        if (!draft->subscripts[i] && writes && reading.loop)
            return nest_refuse(builder->nest, term,
                               "give that loop affine bounds, and 'if' in place of its jumps",
                               "which elements '%s' writes is not known, since the course of '%s' "
                               "depends on data",
                               text_of(reading, term), text_of(reading, reading.loop));
        if (!draft->subscripts[i] && writes)
            return nest_refuse(builder->nest, builder->obstacle,
                               "a subscript that is written must be a sum of counters and sizes, "
                               "times constants or one size",
                               "which element '%s' writes depends on '%s', which is not affine",
                               text_of(reading, term), text_of(reading, builder->obstacle));
        Reading within = reading;
        within.is_in_subscript = draft->subscripts[i] && !builder->may_wrap_back;
        if (index && !read_term(within, index))
            return false;
    }
    return true;
}

static bool is_own_local(Reading reading, const CVariable *variable) {
    const Term *declaration = variable->declaration;
    return declaration && !variable->is_lasting && declaration != reading.statement->term &&
           term_contains(reading.statement->term, declaration);
}

// A write that may not happen leaves the old value, and so counts as a read too.
static bool add_accesses(Reading reading, const Term *term, const Path *path, bool reads,
                         bool writes) {
    Draft draft = {reading.statement, .domain = reading.domain};
    if (!read_subscripts(reading, path, &draft, term, writes))
        return false;
    if (is_own_local(reading, path->variable))
        return true;
    Array *array = find_array(reading, term, path);
    if ((reads || reading.is_uncertain) && !(reading.counter && path->variable == reading.counter))
        add_access(reading, term, array, &draft, path->subscript_count, false);
    if (writes)
        add_access(reading, term, array, &draft, path->subscript_count, true);
    return true;
}

static bool read_place(Reading reading, const Term *term, bool reads, bool writes) {
    Nest *nest = reading.builder->nest;
    const Term *root = term;
    while (root->children.count)
        root = child(root, 0);
    if (root->kind == TERM_NAME && !is_own_local(reading, root->variable))
        LIST_ADD(&reading.statement->mentions, (Mention){root, reading.is_in_subscript});
    if (term->type.is_volatile)
        return nest_refuse(nest, term, "copy it to a plain variable first",
                           "'%s' is volatile or atomic", text_of(reading, term));
    if (root->variable && root->variable->is_per_thread)
        return nest_refuse(nest, term, "reach it through a local copy, or a local pointer",
                           "'%s' is thread-local, so another thread would see another",
                           root->variable->name);
    if (term->kind == TERM_NAME && builder_loop_of(reading.builder, term->variable))
        return !writes ||
               nest_refuse(nest, term, "let only the loop's own step change it",
                           "the counter '%s' is changed within its loop", term->variable->name);
    if (term->type.sort == SORT_ARRAY && !is_pointer(term))
        return nest_refuse(nest, term, "give it all its subscripts", "the address of '%s' is used",
                           text_of(reading, term));
    Path path = {0};
    bool fine = follow(reading, term, &path) && path.variable &&
                add_accesses(reading, term, &path, reads, writes);
    text_free(&path.key);
    return fine;
}

static bool check_call(Reading reading, const Term *call) {
    Nest *nest = reading.builder->nest;
    reading.statement->slow_operations +=
        !string_starts(call->word, "fabs") && !string_starts(call->word, "fm");
    if (!call_is_known_pure(call) && !function_is_helper(nest->file, call->word) &&
        !is_vouched(&nest->vouchers->pure, call->word))
        return nest_refuse(nest, call,
                           arena_format(&nest->arena,
                                        "if it writes nothing, and reads nothing that the nest "
                                        "writes, say so with --pure %s",
                                        call->word),
                           "the call '%s' may have effects", text_of(reading, call));
    return true;
}

// Reads `term`, which runs only if the condition has this outcome.
static bool read_guarded(Reading reading, const Term *condition, bool outcome, const Term *term) {
    Builder *builder = reading.builder;
    isl_set *known = affine_condition(builder, condition);
    affine_assume_no_wrap(builder, known ? reading.domain : NULL);
    if (known)
        reading.domain = KEEP(builder->nest, set,
                              isl_set_coalesce((outcome ? isl_set_intersect : isl_set_subtract)(
                                  isl_set_copy(reading.domain), isl_set_copy(known))));
    reading.is_uncertain |= !known;
    return read_term(reading, term);
}

static bool read_children(Reading reading, const Term *term) {
    LIST_EACH (each, &term->children)
        if (!read_term(reading, *each))
            return false;
    return true;
}

static bool read_declaration(Reading reading, const Term *term) {
    if (term->variable->is_lasting || term->type.sort == SORT_POINTER)
        return nest_refuse(reading.builder->nest, term,
                           term->variable->is_lasting
                               ? "declare it before the nest"
                               : "index the array itself, as in a[i * n + j]",
                           "'%s' is a %s that is declared within the nest", term->variable->name,
                           term->variable->is_lasting ? "static variable" : "pointer");
    if (!read_children(reading, term) || term != reading.statement->term)
        return !reading.builder->nest->refusal.reason;
    Term *name = ARENA_NEW(&reading.builder->nest->arena, Term);
    *name = (Term){TERM_NAME,    "",      .type = term->type, term->variable, .start = term->at,
                   term->at + 1, term->at};
    return read_place(reading, name, false, true);
}

static bool read_irregular_loop(Reading reading, const Term *loop) {
    bool has_start = loop->kind == TERM_FOR && loop->children.count == 4;
    reading.statement->has_loop = true;
    reading.statement->slow_operations += IRREGULAR_WORK;
    if (has_start && !read_term(reading, child(loop, 0)))
        return false;
    reading.is_uncertain = true;
    reading.loop = loop;
    if (has_start && term_is(child(loop, 0), TERM_ASSIGNMENT, "="))
        reading.counter = child(child(loop, 0), 0)->variable;
    for (size_t i = has_start; i < loop->children.count; i++)
        if (!read_term(reading, child(loop, i)))
            return false;
    return true;
}

// The variables in a sizeof must keep their types, and stay in scope.
static bool read_measured(Reading reading, const Term *size) {
    for (const Term *name = size->measured; name; name = name->measured) {
        const Term *declaration = name->variable->declaration;
        if (name->type.sort == SORT_ARRAY || !declaration ||
            !nest_contains(reading.builder->nest, declaration))
            LIST_ADD(&reading.statement->mentions, (Mention){name, false});
        else if (!read_place(reading, name, true, false))
            return false;
    }
    return true;
}

static bool read_term(Reading reading, const Term *term) {
    Nest *nest = reading.builder->nest;
    reading.statement->operations +=
        !reading.is_in_subscript &&
        (term->kind == TERM_BINARY || (term->kind == TERM_ASSIGNMENT && term->word[1]));
    reading.statement->slow_operations +=
        !reading.is_in_subscript && (*term->word == '/' || *term->word == '%');
    if (term->kind == TERM_NAME || term->kind == TERM_SUBSCRIPT || term->kind == TERM_MEMBER ||
        term_is(term, TERM_UNARY, "*"))
        return read_place(reading, term, true, false);
    if (term_is(term, TERM_BINARY, "&&") || term_is(term, TERM_BINARY, "||"))
        return read_term(reading, child(term, 0)) &&
               read_guarded(reading, child(term, 0), *term->word == '&', child(term, 1));
    switch (term->kind) {
    case TERM_NUMBER:
        return read_measured(reading, term);
    case TERM_ASSIGNMENT:
        return (term->children.count < 2 || read_term(reading, child(term, 1))) &&
               read_place(reading, child(term, 0), strcmp(term->word, "=") != 0, true);
    case TERM_IF:
    case TERM_CONDITIONAL:
        return read_term(reading, child(term, 0)) &&
               read_guarded(reading, child(term, 0), true, child(term, 1)) &&
               (term->children.count < 3 ||
                read_guarded(reading, child(term, 0), false, child(term, 2)));
    case TERM_CALL:
        return check_call(reading, term) && read_children(reading, term);
    case TERM_DECLARATION:
        return read_declaration(reading, term);
    case TERM_FOR:
        if (loop_is_irregular(reading.builder, term))
            return read_irregular_loop(reading, term);
        return nest_refuse(nest, term, "move the condition into the loop, or write the loop out",
                           "this loop is under a condition on data, or within a macro");
    case TERM_DO:
    case TERM_WHILE:
        if (term->kind == TERM_DO && term_without_casts(child(term, 1))->kind == TERM_NUMBER &&
            !term_without_casts(child(term, 1))->value)
            return read_term(reading, child(term, 0));
        if (loop_is_irregular(reading.builder, term))
            return read_irregular_loop(reading, term);
        return nest_refuse(nest, term, "write it as a 'for' with a counter",
                           "how often '%s' runs is not known beforehand", text_of(reading, term));
    case TERM_JUMP:
    case TERM_LABEL:
        if (reading.loop && *term->word)
            return true;
        return nest_refuse(nest, term, "put the rest of the body under an 'if' instead",
                           "'%s' is a jump, or the target of one", text_of(reading, term));
    case TERM_OTHER:
        return nest_refuse(nest, term, "use plain assignments, 'if' and 'for'",
                           "'%s' is of a kind that has no model", text_of(reading, term));
    default:
        return !term_is(term, TERM_UNARY, "&")
                   ? read_children(reading, term)
                   : nest_refuse(nest, term, "pass or use its value", "'%s' takes an address",
                                 text_of(reading, term));
    }
}

bool accesses_read(Builder *builder, Statement *statement, const Term *term) {
    if (!read_term((Reading){builder, statement, .domain = builder->domain}, term))
        return false;
    if (statement != builder->header)
        reduction_notice(statement);
    return true;
}
