#include "front/vectors/glue.h"

#include "front/vectors/scan.h"

enum {
    LONGEST_ARGUMENTS = 200 // in tokens
};

static bool is_one_of(const Token *token, const int *kinds) {
    while (*kinds && *kinds != token->kind)
        kinds++;
    return *kinds != TOKEN_END;
}

#define IS_ONE_OF(token, ...) is_one_of(token, (const int[]){__VA_ARGS__, TOKEN_END})

// The '>' of the template arguments that `opening` starts, or NULL if that is a less-than sign.
static const Token *arguments_end(const Token *opening) {
    int open = 0;
    for (const Token *token = opening; token - opening < LONGEST_ARGUMENTS; token++) {
        if (IS_ONE_OF(token, '(', '['))
            token = token_closing(token);
        else if (IS_ONE_OF(token, ';', '{', '}', ')', ']', '?', TOKEN_AND, TOKEN_OR))
            return NULL;
        if (token->kind == TOKEN_END)
            return NULL;
        open += (token->kind == '<') - (token->kind == '>') - 2 * token_is(token, ">>");
        if (open > 0)
            continue;
        bool is_operand = IS_ONE_OF(token + 1, '(', ':', ';', ')', ',', ']', '/', '*', '?');
        return is_operand && !scan_for_section(opening, token) ? token : NULL;
    }
    return NULL;
}

// The last token of the name that starts at `first`; or `first`, if none does.
static const Token *name_end(const Token *first) {
    const Token *last = first, *next = scan_is_scope_operator(first) ? first + 2 : first;
    while (next->kind == TOKEN_IDENTIFIER) {
        const Token *closing = next[1].kind == '<' ? arguments_end(next + 1) : NULL;
        const Token *end = closing ? closing : next;
        if (end->line != first->line || end->file != first->file) // a token has one line
            break;
        last = end;
        if (!scan_is_scope_operator(last + 1))
            break;
        next = last + 3;
    }
    return last;
}

static bool is_cast_type(const Token *name) {
    const Token *after = name + 1;
    while (after->kind == '*')
        after++;
    if (name[-1].kind != '(' || after->kind != ')')
        return false;
    bool follows_word = name[-2].name && name[-2].kind != TOKEN_RETURN;
    return after > name + 1 ||
           (!follows_word && IS_ONE_OF(after + 1, TOKEN_IDENTIFIER, TOKEN_NUMBER, '!', '~'));
}

static void settle_types(Tokens *tokens) {
    LIST_EACH (token, &tokens->list) {
        if (token->kind == TOKEN_ARITHMETIC && token[1].kind == '(' && token[2].kind != '*')
            token->kind = TOKEN_IDENTIFIER;
        else if (token->kind == TOKEN_IDENTIFIER && is_cast_type(token))
            token->kind = TOKEN_ARITHMETIC;
    }
}

static void settle_operators(Tokens *tokens) {
    static const struct {
        const char *word;
        int kind;
    } operators[] = {{"and", TOKEN_AND},
                     {"or", TOKEN_OR},
                     {"not", '!'},
                     {"xor", '^'},
                     {"bitand", '&'},
                     {"bitor", '|'},
                     {"compl", '~'},
                     {"not_eq", TOKEN_NOT_EQUAL},
                     {"and_eq", TOKEN_OTHER_ASSIGN},
                     {"or_eq", TOKEN_OTHER_ASSIGN},
                     {"xor_eq", TOKEN_OTHER_ASSIGN}};
    LIST_EACH (token, &tokens->list)
        for (size_t i = 0; token->kind == TOKEN_IDENTIFIER && i < COUNT_OF(operators); i++)
            if (token_is(token, operators[i].word))
                token->kind = operators[i].kind;
}

void glue_tokens(Tokens *tokens) {
    settle_operators(tokens);
    Token *kept = tokens->list.items, *end = kept + tokens->list.count;
    for (const Token *token = kept; token < end; token++) {
        const Token *last = name_end(token);
        Token glued = *token;
        if (last != token) {
            glued.length = (uint32_t)(last->text + last->length - token->text);
            glued.kind = TOKEN_IDENTIFIER;
            glued.name = tokens_name(tokens, glued.text, glued.length);
        }
        *kept++ = glued;
        token = last;
    }
    tokens->list.count = (size_t)(kept - tokens->list.items);
    settle_types(tokens);
}
