// A statement as the user wrote it, with its counters and its moved scalars replaced.
#include "loops/code/writer.h"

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

static void add_span(const Instance *instance, const Statement *owner, Span span, Text *text) {
    const Nest *nest = instance->writer->nest;
    for (unsigned at = span.start; at < span.end;) {
        const Mention *found = NULL;
        LIST_EACH (mention, &owner->mentions)
            if (mention->term->at == at && !mention_is_hidden(nest, mention))
                found = mention;
        if (found)
            add_mention(instance, owner, found, text);
        else
            text_add_char(text, nest->file->text.bytes[at]);
        at += found ? file_word_length(nest->file, at) : 1;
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
