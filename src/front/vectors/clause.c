#include "front/vectors/clause.h"

#include "base/strings.h"

#include <string.h>

bool clause_read(const Token **at, const Token *end, Clause *clause) {
    while (*at < end && (*at)->kind == ',')
        ++*at;
    const Token *name = *at;
    if (name >= end || !name->name)
        return false;
    if (name[1].kind != '(') {
        *clause = (Clause){name, name + 1, name + 1};
        *at = name + 1;
        return true;
    }
    *clause = (Clause){name, name + 2, token_closing(name + 1)};
    if (clause->end >= end)
        return false;
    *at = clause->end + 1;
    return true;
}

bool clause_is(const Clause *clause, const char *names) {
    return string_is_among(clause->name->text, clause->name->length, names);
}

static void print_between(const char *opening, const Token *first, const Token *end, Text *text) {
    text_print(text, " %s", opening);
    for (const Token *token = first; token < end; token++)
        text_print(text, "%s%.*s", token == first ? "" : " ", (int)token->length, token->text);
    text_add_char(text, ')');
}

static const Token *item_end(const Token *token, const Token *end) {
    while (token < end && token->kind != ',')
        token = token_closing(token) + 1;
    return token < end ? token : end;
}

void clause_print(const Clause *clause, Text *text) {
    text_print(text, " %s", clause->name->name->text);
    print_between("(", clause->first, clause->end, text);
}

void clause_print_first(const Clause *clause, const char *opening, Text *text) {
    print_between(opening, clause->first, item_end(clause->first, clause->end), text);
}

void clause_print_linear(const Clause *clause, Text *text) {
    for (const Token *item = clause->first; item < clause->end;) {
        const Token *end = item_end(item, clause->end);
        print_between("linear(", item, end, text);
        item = end + 1;
    }
}
