// A statement as the user wrote it, with its counters and its moved scalars replaced.
#include "loops/code/writer.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Writer *writer;
    const Statement *statement;
    isl_ast_expr *call; // whose arguments are the counters' values
    bool binds;         // the counters are declared before it, and need no replacing
} Instance;

static void add_span(const Instance *instance, const Statement *owner, Span span, Text *text);

static Phrase counter_value(const Instance *instance, int depth) {
    return phrase_of(instance->writer, isl_ast_expr_op_get_arg(instance->call, depth + 1), 1, 0);
}

static void add_element(const Instance *instance, const Expansion *expansion, Text *text) {
    Writer *writer = instance->writer;
    text_add(text, expansion->array->name);
    for (int i = 0; i < expansion->depth; i++) {
        Phrase low = phrase_of_value(writer, isl_pw_aff_copy(expansion->lows[i])),
               value = counter_value(instance, i);
        if (strcmp(low.text, "0") == 0)
            text_print(text, "[%s]", value.text);
        else
            text_print(text, "[%s - %s]", bracketed(writer, value, BINDS_SUM),
                       bracketed(writer, low, BINDS_TIGHTLY));
    }
}

static const Lodging *lodging_of(const Statement *statement, const CVariable *variable) {
    LIST_EACH (lodging, &statement->lodgings)
        if (lodging->variable == variable)
            return lodging;
    return NULL;
}

// As in a[HERE - 1], where a sum needs no brackets.
static bool starts_subscript(const CFile *file, const Term *name) {
    const char *text = file->text.bytes;
    return text[name->at - 1] == '[' &&
           strchr("]+-", text[file_skip_blank(file, name->at + file_word_length(file, name->at))]);
}

// A counter that is used as a value keeps its type.
static void add_counter(const Instance *instance, const Statement *owner, const Mention *mention,
                        Text *text) {
    Writer *writer = instance->writer;
    const CVariable *counter = mention->term->variable;
    Phrase value = counter_value(instance, counter_depth(owner, counter));
    bool needs_cast = false;
    LIST_EACH (other, &owner->mentions)
        needs_cast |= other->term->at == mention->term->at && !other->is_in_subscript;
    if (needs_cast)
        text_print(text, "(%s)%s", counter->type.spelling, bracketed(writer, value, BINDS_TIGHTLY));
    else if (!value.is_long && !starts_subscript(writer->nest->file, mention->term))
        text_print(text, "(long)%s", bracketed(writer, value, BINDS_TIGHTLY));
    else
        text_add(text,
                 bracketed(writer, value,
                           starts_subscript(writer->nest->file, mention->term) ? BINDS_SUM
                                                                               : BINDS_TIGHTLY));
}

static void add_mention(const Instance *instance, const Statement *owner, const Mention *mention,
                        Text *text) {
    const CVariable *variable = mention->term->variable;
    const Lodging *lodging = lodging_of(owner, variable);
    if (lodging && lodging->expansion)
        add_element(instance, lodging->expansion, text);
    else if (lodging)
        add_span(instance, lodging->owner,
                 (Span){lodging->destination->start, lodging->destination->end}, text);
    else if (counter_depth(owner, variable) >= 0 && !instance->binds)
        add_counter(instance, owner, mention, text);
    else
        text_add(text, name_for_variable(instance->writer, variable));
}

// NULL unless it is a sum of counters and numbers, with no macro in it.
static isl_ast_expr *linear_value(const Instance *instance, const Statement *owner,
                                  const Term *term) {
    Nest *nest = instance->writer->nest;
    const char *source = nest->file->text.bytes + term->start;
    if (term->kind == TERM_CAST && term->start == child(term, 0)->start)
        return linear_value(instance, owner, child(term, 0));
    if (term->kind == TERM_NUMBER && isdigit((unsigned char)*source))
        return isl_ast_expr_from_val(isl_val_int_from_si(nest->isl, term->value));
    if (term->kind == TERM_NAME && counter_depth(owner, term->variable) >= 0 &&
        term->at == term->start &&
        strncmp(source, term->variable->name, file_word_length(nest->file, term->start)) == 0)
        return isl_ast_expr_op_get_arg(instance->call, counter_depth(owner, term->variable) + 1);
    bool adds = term_is(term, TERM_BINARY, "+");
    if (!adds && !term_is(term, TERM_BINARY, "-"))
        return NULL;
    return (adds ? isl_ast_expr_add
                 : isl_ast_expr_sub)(linear_value(instance, owner, child(term, 0)),
                                     linear_value(instance, owner, child(term, 1)));
}

// After a skew, z[i + j] reads better as z[j] than as z[i + (j - i)]. Returns where the subscript
// that starts with the mention ends, having added it; or else 0.
static unsigned tidy_subscript(const Instance *instance, const Statement *owner,
                               const Mention *mention, Text *text) {
    const CFile *file = instance->writer->nest->file;
    const Term *whole = mention->term;
    while (whole->parent && whole->parent->kind != TERM_SUBSCRIPT)
        whole = whole->parent;
    if (instance->binds || !mention->is_in_subscript || whole->start != mention->term->at ||
        term_without_casts(whole) == mention->term || file->text.bytes[whole->start - 1] != '[' ||
        file->text.bytes[whole->end] != ']')
        return 0;
    bool is_compound = false;
    LIST_EACH (other, &owner->mentions)
        is_compound |=
            term_contains(whole, other->term) && counter_depth(owner, other->term->variable) >= 0 &&
            counter_value(instance, counter_depth(owner, other->term->variable)).binding <
                BINDS_TIGHTLY;
    isl_ast_expr *value = is_compound ? linear_value(instance, owner, whole) : NULL;
    if (!value)
        return 0;
    text_add(text, phrase_of(instance->writer, value, 1, 0).text);
    return whole->end;
}

static void add_span(const Instance *instance, const Statement *owner, Span span, Text *text) {
    const Nest *nest = instance->writer->nest;
    for (unsigned at = span.start; at < span.end;) {
        const Mention *found = NULL;
        LIST_EACH (mention, &owner->mentions)
            if (mention->term->at == at && !mention_is_hidden(nest, mention))
                found = mention;
        unsigned past_subscript = found ? tidy_subscript(instance, owner, found, text) : 0;
        if (!found)
            text_add_char(text, nest->file->text.bytes[at]);
        else if (!past_subscript)
            add_mention(instance, owner, found, text);
        at = past_subscript ? past_subscript : at + (found ? file_word_length(nest->file, at) : 1);
    }
}

static bool hides_counter(const Nest *nest, const Statement *statement) {
    LIST_EACH (mention, &statement->mentions)
        if (counter_depth(statement, mention->term->variable) >= 0 &&
            mention_is_hidden(nest, mention))
            return true;
    return false;
}

static void write_bindings(const Instance *instance) {
    const Statement *statement = instance->statement;
    for (int i = 0; i < statement->depth; i++) {
        const CVariable *counter = statement->loops[i]->counter;
        write_line(instance->writer, "__attribute__((unused)) const %s %s = %s;",
                   counter->type.spelling, counter->name, counter_value(instance, i).text);
    }
}

void write_statement(Writer *writer, const Statement *statement, isl_ast_expr *call,
                     bool declares) {
    Instance instance = {writer, statement, call, hides_counter(writer->nest, statement)};
    Text text = {0};
    if (*statement->comments)
        write_lines(
            writer,
            FORMAT(writer, "%.*s", (int)strlen(statement->comments) - 1, statement->comments),
            statement->span.start);
    if (instance.binds) {
        write_line(writer, "{");
        writer->indent++;
        write_bindings(&instance);
    }
    if (declares)
        text_print(&text, "%s ", statement->term->variable->type.spelling);
    add_span(&instance, statement, statement->span, &text);
    text_add(&text, statement->term->kind == TERM_DECLARATION ? ";" : "");
    unsigned line = writer->line;
    write_lines(writer, text_string(&text), statement->span.start);
    for (; line < writer->line; line++)
        LIST_ADD(&writer->code->lines, (CodeLine){line, statement->number});
    writer->indent -= instance.binds;
    if (instance.binds)
        write_line(writer, "}");
    text_free(&text);
}

void write_declaration(Writer *writer, const CVariable *variable) {
    const char *type = variable->type.spelling;
    int length = (int)strcspn(type, "[");
    write_line(writer, "%.*s %s%s;", length, type, name_for_variable(writer, variable),
               type + length);
}

bool statement_is_idle(const Statement *statement) {
    const Term *term = statement->term;
    if (!statement->lodgings.count ||
        !(term_is(term, TERM_ASSIGNMENT, "=") || term->kind == TERM_DECLARATION))
        return false;
    const Term *value = child(term, term->children.count - 1);
    const Access *write = statement_write(statement);
    LIST_EACH (read, &statement->accesses)
        if (value->kind == TERM_CAST && read->term == child(value, 0) &&
            value->at == read->term->at && read->array == write->array)
            return isl_map_is_equal(read->map, write->map) == isl_bool_true;
    return false;
}
