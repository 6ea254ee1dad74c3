// Questions about terms, and about the text that they come from.
#include "base/strings.h"
#include "loops/syntax.h"

#include <ctype.h>
#include <string.h>

Place file_place(const CFile *file, unsigned offset) {
    size_t line = LIST_BISECT(start, &file->line_starts, *start <= offset);
    return (Place){file->path, (unsigned)line, offset - file->line_starts.items[line - 1] + 1};
}

const Span *file_scop_at(const CFile *file, unsigned offset) {
    LIST_EACH (scop, &file->scops)
        if (offset >= scop->start && offset < scop->end)
            return scop;
    return NULL;
}

unsigned file_skip_blank(const CFile *file, unsigned offset) {
    const char *text = text_string(&file->text), *at = text + offset;
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        const char *close = string_starts(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (close)
            at = close + 2;
        else if (string_starts(at, "//"))
            at += strcspn(at, "\r\n");
        else
            return (unsigned)(at - text);
    }
}

unsigned file_word_length(const CFile *file, unsigned offset) {
    const char *at = text_string(&file->text) + offset;
    unsigned length = 0;
    while (!isdigit((unsigned char)*at) && is_identifier_byte(at[length]))
        length++;
    return length;
}

static unsigned skip_token(const CFile *file, unsigned at) {
    const char *text = file->text.bytes;
    char quote = text[at];
    if (quote != '"' && quote != '\'')
        return at + (file_word_length(file, at) ?: 1);
    for (at++; text[at] && text[at] != quote; at++)
        at += text[at] == '\\' && text[at + 1];
    return at + (text[at] != 0);
}

bool file_has_word(const CFile *file, const char *word) {
    const char *text = text_string(&file->text);
    if (!strstr(text, word))
        return false;
    for (unsigned at = 0; text[at = file_skip_blank(file, at)];
         at += file_word_length(file, at) ?: 1)
        if (file_word_length(file, at) == strlen(word) && string_starts(text + at, word))
            return true;
    return false;
}

static unsigned skip_brackets(const CFile *file, unsigned at) {
    const char *text = file->text.bytes;
    for (int depth = 0; text[at];) {
        depth += !!strchr("([{", text[at]) - !!strchr(")]}", text[at]);
        at = skip_token(file, at);
        if (depth <= 0)
            break;
        at = file_skip_blank(file, at);
    }
    return at;
}

// Past a name, and its arguments if it has any.
static unsigned skip_invocation(const CFile *file, unsigned at) {
    unsigned end = at + file_word_length(file, at), next = file_skip_blank(file, end);
    return file->text.bytes[next] == '(' ? skip_brackets(file, next) : end;
}

// A range that ends deep within a macro ends where that macro starts.
static bool is_short_of(const CFile *file, unsigned at, const Term *term) {
    return file->text.bytes[at] &&
           (at < term->end || (at == term->end && file_word_length(file, at) &&
                               !strchr(";}", file->text.bytes[at - 1])));
}

// A range that ends within a macro's argument falls short of the macro's end.
unsigned statement_end(const CFile *file, const Term *statement) {
    const char *text = file->text.bytes;
    const Term *last =
        statement->children.count ? child(statement, statement->children.count - 1) : NULL;
    if (last && last->start > statement->start &&
        (statement->kind == TERM_IF || statement->kind == TERM_FOR ||
         statement->kind == TERM_WHILE))
        return statement_end(file, last);
    unsigned end = statement->start;
    do {
        end = file_skip_blank(file, end);
        end = file_word_length(file, end) ? skip_invocation(file, end) : skip_brackets(file, end);
    } while (is_short_of(file, end, statement));
    unsigned next = file_skip_blank(file, end);
    return text[next] == ';' && text[end - 1] != ';' && text[statement->start] != '{' ? next + 1
                                                                                      : end;
}

bool term_is(const Term *term, TermKind kind, const char *word) {
    return term->kind == kind && strcmp(term->word, word) == 0;
}

const Term *term_without_casts(const Term *term) {
    while (term->kind == TERM_CAST)
        term = child(term, 0);
    return term;
}

bool term_is_assigned(const Term *term) {
    return term->parent->kind == TERM_ASSIGNMENT && child(term->parent, 0) == term;
}

bool term_contains(const Term *outer, const Term *inner) {
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

bool terms_are_alike(const Term *one, const Term *other) {
    one = term_without_casts(one);
    other = term_without_casts(other);
    if (!term_is(one, other->kind, other->word) || one->value != other->value ||
        one->variable != other->variable || one->children.count != other->children.count ||
        one->kind == TERM_LITERAL || one->kind == TERM_OTHER)
        return false;
    for (size_t i = 0; i < one->children.count; i++)
        if (!terms_are_alike(child(one, i), child(other, i)))
            return false;
    return true;
}

// It is so if its leaves, and no others, were written at one name.
const char *term_macro_name(CFile *file, const Term *term) {
    const unsigned *leaves = file->leaves.items;
    size_t first = term->first_leaf, end = first + term->leaves;
    unsigned at = leaves[first], length = file_word_length(file, at);
    if (!length || leaves[end - 1] != at || (first && leaves[first - 1] == at) ||
        (end < file->leaves.count && leaves[end] == at) || skip_invocation(file, at) != at + length)
        return NULL;
    const char *name = arena_copy(&file->arena, file->text.bytes + at, length);
    const Term *inner = term_without_casts(term);
    return strcmp(name, "sizeof") == 0 ||
                   (inner->variable && strcmp(inner->variable->name, name) == 0) ||
                   inner->kind == TERM_MEMBER
               ? NULL
               : name;
}

const char *term_text(CFile *file, const Term *term) {
    Text line = {0};
    unsigned at = term->kind == TERM_DECLARATION ? term->start : term->at;
    do {
        unsigned end =
            file_word_length(file, at) ? skip_invocation(file, at) : skip_brackets(file, at);
        bool goes_on = end < term->end && term->kind < TERM_IF;
        for (unsigned next = goes_on ? file_skip_blank(file, end) : end; at < next; at++) {
            bool is_space = isspace((unsigned char)file->text.bytes[at]);
            if (!is_space || (line.length && line.bytes[line.length - 1] != ' '))
                text_add_char(&line, is_space ? ' ' : file->text.bytes[at]);
        }
    } while (is_short_of(file, at, term) && term->kind < TERM_IF);
    return arena_adopt_text(&file->arena, &line);
}
