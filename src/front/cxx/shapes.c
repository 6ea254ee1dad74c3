// Brackets, and where statements end.
#include "base/strings.h"
#include "front/cxx/cxx.h"

#include <string.h>

enum {
    LONGEST_ARGUMENTS = 2000, // of a template, in tokens
};

Mark *cxx_mark(const Cxx *cxx, const Token *token) {
    return &cxx->marks[token - cxx->first];
}

static bool is_opening(const Token *token) {
    return token->kind == '(' || token->kind == '[' || token->kind == '{';
}

static bool is_closing(const Token *token) {
    return token->kind == ')' || token->kind == ']' || token->kind == '}';
}

bool cxx_match_brackets(Cxx *cxx) {
    LIST(uint32_t) open = {0};
    const Token *stray = NULL;
    uint32_t keywords = 0;
    LIST_EACH (token, &cxx->tokens.list) {
        uint32_t index = (uint32_t)(token - cxx->first);
        cxx->marks[index].keywords = keywords;
        keywords += (token->kind >= TOKEN_SPAWN && token->kind <= TOKEN_CILK_FOR) ||
                    token->kind == TOKEN_GRAINSIZE;
        if (is_opening(token))
            LIST_ADD(&open, index);
        int wanted = token->kind == ')' ? '(' : token->kind == ']' ? '[' : '{';
        if (open.count > CXX_MOST_DEPTH ||
            (is_closing(token) &&
             (!open.count || cxx->first[open.items[open.count - 1]].kind != wanted))) {
            stray = token;
            break;
        }
        if (is_closing(token)) {
            cxx->marks[index].partner = open.items[--open.count];
            cxx->marks[cxx->marks[index].partner].partner = index;
        }
    }
    if (open.count > CXX_MOST_DEPTH)
        cxx_error(cxx, stray, "brackets are nested more than 1,000 deep");
    else if (stray || open.count)
        cxx_error(cxx, stray ?: &cxx->first[open.items[open.count - 1]],
                  "this bracket has no partner");
    bool fine = !stray && !open.count;
    LIST_FREE(&open);
    return fine;
}

const Token *cxx_partner(const Cxx *cxx, const Token *bracket) {
    return &cxx->first[cxx_mark(cxx, bracket)->partner];
}

const Token *cxx_enclosing(const Cxx *cxx, const Token *token) {
    for (token--; token->kind && !is_opening(token); token--)
        token = is_closing(token) ? cxx_partner(cxx, token) : token;
    return token->kind ? token : NULL;
}

const Token *cxx_skip(const Cxx *cxx, const Token *token) {
    return token == cxx->last ? token : is_opening(token) ? cxx_partner(cxx, token) + 1 : token + 1;
}

static int angles_closed(const Token *token) {
    return token->kind == '>' ? 1 : token->kind == TOKEN_SHIFT && *token->text == '>' ? 2 : 0;
}

bool is_closing_angle(const Token *token) {
    return angles_closed(token);
}

const Token *cxx_close_angle(const Cxx *cxx, const Token *open) {
    int depth = 0;
    for (const Token *token = open; token < open + LONGEST_ARGUMENTS && token->kind;
         token = cxx_skip(cxx, token)) {
        if (token->kind == ';' || is_closing(token))
            break;
        depth += (token->kind == '<' && token[-1].name) - angles_closed(token);
        if (depth <= 0)
            return token == open ? NULL : token;
    }
    return NULL;
}

const Token *cxx_open_angle(const Cxx *cxx, const Token *close) {
    int depth = 0;
    for (const Token *token = close; token > close - LONGEST_ARGUMENTS && token->kind; token--) {
        if (token->kind == ';' || is_opening(token))
            break;
        depth += angles_closed(token) - (token->kind == '<');
        if (depth <= 0)
            return token == close ? NULL : token;
        token = is_closing(token) ? cxx_partner(cxx, token) : token;
    }
    return NULL;
}

static bool may_follow_template(const Token *token) {
    if (token->kind < TOKEN_IDENTIFIER)
        return strchr("({:,);}]?./%|^<", token->kind);
    return token->kind == TOKEN_ARROW || token->kind == TOKEN_ELLIPSIS ||
           (token->kind >= TOKEN_LESS_EQUAL && token->kind <= TOKEN_OR);
}

// What follows tells `f<a, b>(c)` from `f < a, b > c`.
const Token *cxx_skip_term(const Cxx *cxx, const Token *token) {
    const Token *close = token->kind == '<' ? cxx_close_angle(cxx, token) : NULL;
    return close && may_follow_template(close + 1) ? close + 1 : cxx_skip(cxx, token);
}

const Token *cxx_find(const Cxx *cxx, Span span, int kind) {
    while (span.first < span.end && span.first->kind != kind)
        span.first = cxx_skip(cxx, span.first);
    return span.first < span.end ? span.first : span.end;
}

const Token *cxx_find_comma(const Cxx *cxx, Span span) {
    while (span.first < span.end && span.first->kind != ',')
        span.first = cxx_skip_term(cxx, span.first);
    return span.first < span.end ? span.first : span.end;
}

Span cxx_inside(const Cxx *cxx, const Token *bracket) {
    return (Span){bracket + 1, cxx_partner(cxx, bracket)};
}

bool cxx_has_keywords(const Cxx *cxx, Span span) {
    return cxx_mark(cxx, span.end)->keywords > cxx_mark(cxx, span.first)->keywords;
}

bool is_scope_operator(const Token *token) {
    return token->kind == ':' && token[1].kind == ':' && token[1].text == token->text + 1;
}

bool is_lone_colon(const Token *token) {
    return token->kind == ':' && !is_scope_operator(token) && !is_scope_operator(token - 1);
}

bool is_assignment(const Token *token) {
    return token->kind == '=' ||
           (token->kind >= TOKEN_ADD_ASSIGN && token->kind <= TOKEN_OTHER_ASSIGN);
}

bool is_among(const Token *token, const char *words) {
    return token->name && string_is_among(token->text, token->length, words);
}

bool is_plain_name(const Token *token) {
    return token->kind == TOKEN_IDENTIFIER &&
           !is_among(token, "throw new delete try catch operator co_return co_await co_yield and "
                            "or not xor using namespace");
}

bool cxx_opens_block(const Cxx *cxx, const Token *brace) {
    const Token *before = brace - 1;
    if (before->kind == ')') {
        const Token *word = cxx_partner(cxx, before) - 1;
        word -= token_is(word, "constexpr");
        return word->kind == TOKEN_IF || word->kind == TOKEN_WHILE || word->kind == TOKEN_FOR ||
               word->kind == TOKEN_SWITCH;
    }
    if (before->kind == ']')
        return before[-1].kind == ']' && cxx_partner(cxx, before)[1].kind == '[';
    if (before->kind == '(')
        return cxx_partner(cxx, brace)[-1].kind == ';' || cxx_partner(cxx, brace)[-1].kind == '}';
    return before->kind == ';' || before->kind == '{' || before->kind == '}' ||
           before->kind == ':' || before->kind == TOKEN_ELSE || before->kind == TOKEN_DO;
}

static const Token *after_head(const Cxx *cxx, const Token *keyword) {
    const Token *open = keyword + 1 + token_is(keyword + 1, "constexpr");
    return open->kind == '(' ? cxx_skip(cxx, open) : open;
}

static const Token *simple_end(const Cxx *cxx, const Token *token) {
    while (token->kind && token->kind != ';' && !is_closing(token))
        token = cxx_skip(cxx, token);
    return token + (token->kind == ';');
}

static const Token *label_end(const Cxx *cxx, const Token *first) {
    if (first->kind == TOKEN_CASE) {
        while (first->kind && !is_lone_colon(first) && first->kind != ';' && !is_closing(first))
            first = cxx_skip(cxx, first);
        return first->kind == ':' ? first + 1 : NULL;
    }
    return (first->kind == TOKEN_DEFAULT || first->kind == TOKEN_IDENTIFIER) &&
                   is_lone_colon(first + 1)
               ? first + 2
               : NULL;
}

// A label counts as a statement of its own.
static const Token *find_end(Cxx *cxx, const Token *first) {
    const Token *end;
    switch (first->kind) {
    case '{':
        return cxx_skip(cxx, first);
    case TOKEN_IF:
        for (end = cxx_statement_end(cxx, after_head(cxx, first));
             end->kind == TOKEN_ELSE && end[1].kind == TOKEN_IF;)
            end = cxx_statement_end(cxx, after_head(cxx, end + 1));
        return end->kind == TOKEN_ELSE ? cxx_statement_end(cxx, end + 1) : end;
    case TOKEN_WHILE:
    case TOKEN_FOR:
    case TOKEN_SWITCH:
    case TOKEN_CILK_FOR:
        return cxx_statement_end(cxx, after_head(cxx, first));
    case TOKEN_DO:
        return simple_end(cxx, cxx_statement_end(cxx, first + 1));
    case TOKEN_SCOPE:
    case TOKEN_SPAWN:
        return cxx_statement_end(cxx, first + 1);
    case TOKEN_GRAINSIZE:
        end = cxx_find(cxx, (Span){first, cxx->last}, TOKEN_GRAINSIZE_END);
        return end->kind ? cxx_statement_end(cxx, end + 1) : end;
    default:
        break;
    }
    if (first->kind == '[' && first[1].kind == '[')
        return cxx_statement_end(cxx, cxx_skip(cxx, first));
    if (!token_is(first, "try") || first[1].kind != '{')
        return label_end(cxx, first) ?: simple_end(cxx, first);
    for (end = cxx_skip(cxx, first + 1); token_is(end, "catch");)
        end = cxx_skip(cxx, after_head(cxx, end));
    return end;
}

const Token *cxx_statement_end(Cxx *cxx, const Token *first) {
    if (cxx->depth >= CXX_MOST_DEPTH) {
        if (!diagnostics_have_error(cxx->diagnostics))
            cxx_error(cxx, first, "statements are nested more than 1,000 deep");
        return simple_end(cxx, first);
    }
    cxx->depth++;
    const Token *end = find_end(cxx, first);
    cxx->depth--;
    return end;
}
