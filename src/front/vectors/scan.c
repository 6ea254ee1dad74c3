// Every file is scanned, and few have the notation. So a look at the bytes, which may raise a false
// alarm, decides whether tokens are read at all.
#include "front/vectors/scan.h"

#include "base/strings.h"
#include "front/vectors/builtin.h"
#include "front/vectors/vectors.h"

#include <ctype.h>
#include <string.h>

// Returns the closing quote; or the opening one if it is a digit separator, or its line has no
// other.
static const char *literal_end(const char *text, const char *quote) {
    if (*quote == '\'' && quote > text && isxdigit((unsigned char)quote[-1]))
        return quote;
    const char *at = quote + 1;
    while (*at && *at != *quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at == *quote ? at : quote;
}

// A bracket forgets each '?' before it, and a raw string is left to the tokens.
static bool may_have_section(const char *text) {
    unsigned open = 0, questions = 0;
    for (const char *at = text; (at = strpbrk(at, open ? "[]?:\"'" : "[\"'")); at++) {
        if (*at == '"' && at > text && at[-1] == 'R')
            return true;
        if (*at == '"' || *at == '\'') {
            at = literal_end(text, at);
        } else if (*at == '[' || *at == ']') {
            open += *at == '[' ? 1 : -1;
            questions = 0;
        } else if (*at == '?') {
            questions++;
        } else if (at[1] == ':') {
            at++;
        } else if (questions-- == 0) {
            return true;
        }
    }
    return strstr(text, "__sec_") != NULL;
}

static bool follows_attribute_keyword(const char *text, const char *at) {
    const char *start = at;
    while (start > text && !strchr(";{}", start[-1]))
        start--;
    return memmem(start, (size_t)(at - start), "__attribute", strlen("__attribute")) ||
           memmem(start, (size_t)(at - start), "__declspec", strlen("__declspec"));
}

// A line marker may stand on either side of the word.
static bool may_have_attribute(const char *text) {
    for (const char *at = text; (at = strstr(at, "vector")); at++) {
        const char *before = at, *after = at + strlen("vector");
        while (before > text && (before[-1] == '_' || isspace((unsigned char)before[-1])))
            before--;
        after += strspn(after, "_ \t\n");
        if (before > text && strchr("(,\"", before[-1]) && strchr("(),#", *after) &&
            follows_attribute_keyword(text, at))
            return true;
    }
    return false;
}

static bool may_have_hint(const char *text) {
    return strstr(text, "pragma simd") || strstr(text, "__assume_aligned") ||
           may_have_attribute(text);
}

bool scan_is_scope_operator(const Token *token) {
    return token->kind == ':' && token[1].kind == ':' && token[1].text == token->text + 1;
}

typedef struct {
    const Token *opening;
    unsigned questions; // each '?' that still waits for its ':'
} Bracket;

static const Token *scan(const Token *first, const Token *last, bool skips_reductions) {
    LIST(Bracket) open = {0};
    const Token *found = NULL;
    for (const Token *token = first; token <= last && !found; token++) {
        Bracket *inner = open.count ? &open.items[open.count - 1] : NULL;
        int kind = token->kind;
        if (kind == '[' && token[1].kind == '[') // an attribute
            token = token_closing(token);
        else if (scan_is_scope_operator(token))
            token++;
        else if (kind == '[' || kind == '(' || kind == '{')
            LIST_ADD(&open, (Bracket){token, 0});
        else if (inner && (kind == ']' || kind == ')' || kind == '}'))
            open.count--;
        else if (inner && kind == '?')
            inner->questions++;
        else if (inner && kind == ':' && inner->questions)
            inner->questions--;
        else if (inner && kind == ':' && inner->opening->kind == '[')
            found = inner->opening;
        else if (skips_reductions && builtin_is_reduction(builtin_named(token)))
            token = token_closing(token + 1);
        else if (builtin_is_sectional(builtin_named(token)) && token[1].kind == '(')
            found = token;
    }
    LIST_FREE(&open);
    return found;
}

const Token *scan_for_section(const Token *first, const Token *last) {
    return scan(first, last, false);
}

bool scan_has_unreduced_section(const Token *first, const Token *last) {
    return scan(first, last, true) != NULL;
}

const char *pragma_after(const Pragma *pragma, const char *word) {
    const char *at = strstr(pragma->text, "pragma");
    if (!at)
        return NULL;
    at += strlen("pragma");
    at += strspn(at, " \t");
    if (!string_starts(at, word))
        return NULL;
    at += strlen(word);
    return isalnum((unsigned char)*at) || *at == '_' ? NULL : at;
}

const Token *attribute_next_vector(const Token *keyword, const Token *after) {
    bool is_declspec = token_is(keyword, "__declspec");
    if (keyword->kind != TOKEN_ATTRIBUTE || keyword[1].kind != '(' ||
        (!is_declspec && keyword[2].kind != '('))
        return NULL;
    const Token *token = after != keyword ? after + 1 : keyword + (is_declspec ? 2 : 3);
    for (; token->kind != ')' && token->kind != TOKEN_END; token++) {
        if (token_is(token, "vector") || token_is(token, "__vector__"))
            return token;
        token = token_closing(token);
        if (token->kind == TOKEN_END)
            break;
    }
    return NULL;
}

bool scan_is_hint(const Token *token) {
    if (token->kind == TOKEN_ATTRIBUTE)
        return attribute_next_vector(token, token) != NULL;
    const Builtin *builtin = builtin_named(token);
    return builtin && !builtin_is_sectional(builtin) && token[1].kind == '(';
}

static bool has_simd_pragma(const Token *token) {
    for (const Pragma *pragma = token->pragmas; pragma; pragma = pragma->next)
        if (pragma_after(pragma, "simd"))
            return true;
    return false;
}

bool vectors_scan(const char *text, size_t length) {
    if (!may_have_section(text) && !may_have_hint(text))
        return false;
    Arena arena = {0};
    Tokens tokens;
    tokens_read(&tokens, &arena, text, length, DIALECT_CILK);
    const Token *first = tokens.list.items;
    bool found = scan_for_section(first + 1, first + tokens.list.count - 2) != NULL;
    LIST_EACH (token, &tokens.list)
        found = found || has_simd_pragma(token) || scan_is_hint(token);
    tokens_free(&tokens);
    arena_free(&arena);
    return found;
}
