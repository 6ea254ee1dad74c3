#include "front/vectors/header.h"

// Tokens from `first` up to, but not with, `end`.
typedef struct {
    const Token *first, *end;
} Part;

// The first token of that kind outside brackets, or NULL.
static const Token *find(Part part, int kind) {
    for (const Token *token = part.first; token < part.end; token = token_closing(token) + 1)
        if (token->kind == kind)
            return token;
    return NULL;
}

static bool is_relation(const Token *token, bool steps_by_one) {
    int kind = token->kind;
    return kind == '<' || kind == '>' || kind == TOKEN_LESS_EQUAL || kind == TOKEN_GREATER_EQUAL ||
           (kind == TOKEN_NOT_EQUAL && steps_by_one);
}

static bool is_increment(const Token *token) {
    return token->kind == TOKEN_INCREMENT || token->kind == TOKEN_DECREMENT;
}

static bool compares(Part test, const Name *counter, bool steps_by_one) {
    static const int weaker[] = {',', '?', '&', '|', '^', TOKEN_AND, TOKEN_OR, TOKEN_EQUAL};
    for (size_t i = 0; i < COUNT_OF(weaker); i++)
        if (find(test, weaker[i]))
            return false;
    return test.end - test.first >= 3 &&
           ((test.first->name == counter && is_relation(test.first + 1, steps_by_one)) ||
            (test.end[-1].name == counter && is_relation(test.end - 2, steps_by_one)));
}

static bool increments(Part step, const Name *counter) {
    const Token *at = step.first;
    return step.end - at == 2 && ((at[0].name == counter && is_increment(at + 1)) ||
                                  (at[1].name == counter && is_increment(at)));
}

static bool strides(Part step, const Name *counter) {
    const Token *at = step.first;
    if (step.end - at < 3 || at[0].name != counter || find(step, ','))
        return false;
    return at[1].kind == TOKEN_ADD_ASSIGN || at[1].kind == TOKEN_SUBTRACT_ASSIGN ||
           (step.end - at == 5 && at[1].kind == '=' && at[2].name == counter &&
            (at[3].kind == '+' || at[3].kind == '-'));
}

bool header_is_canonical(const Token *keyword) {
    if (keyword[1].kind != '(')
        return false;
    const Token *end = token_closing(keyword + 1);
    Part start = {keyword + 2, find((Part){keyword + 2, end}, ';')};
    const Token *second = start.end ? find((Part){start.end + 1, end}, ';') : NULL;
    const Token *equals = second ? find(start, '=') : NULL;
    if (!equals || !equals[-1].name || find(start, ','))
        return false;
    const Name *counter = equals[-1].name;
    Part step = {second + 1, end};
    bool by_one = increments(step, counter);
    return (by_one || strides(step, counter)) &&
           compares((Part){start.end + 1, second}, counter, by_one);
}
