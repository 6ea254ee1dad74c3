// The table of names, and questions about single tokens.

#include "front/token.h"

#include "base/hash.h"

#include <string.h>

static Name **names_bucket(const Names *names, const char *text, size_t length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        Name **bucket = &names->buckets[at & (names->capacity - 1)];
        if (!*bucket || ((*bucket)->hash == hash && (*bucket)->length == length &&
                         memcmp((*bucket)->text, text, length) == 0))
            return bucket;
    }
}

static void names_grow(Names *names) {
    Names old = *names;
    names->capacity = old.capacity ? 4 * old.capacity : 4096;
    names->buckets = memory_new(names->capacity * sizeof(Name *));
    for (size_t i = 0; i < old.capacity; i++) {
        Name *name = old.buckets[i];
        if (name)
            *names_bucket(names, name->text, name->length, name->hash) = name;
    }
    free(old.buckets);
}

Name *tokens_name(Tokens *tokens, const char *text, size_t length) {
    Names *names = &tokens->names;
    if (2 * names->count >= names->capacity)
        names_grow(names);
    uint32_t hash = (uint32_t)hash_bytes(HASH_START, text, length);
    Name **bucket = names_bucket(names, text, length, hash);
    if (!*bucket) {
        *bucket = ARENA_NEW(tokens->arena, Name);
        **bucket = (Name){.text = arena_copy(tokens->arena, text, length),
                          .length = (uint32_t)length,
                          .hash = hash,
                          .keyword = TOKEN_IDENTIFIER};
        names->count++;
    }
    return *bucket;
}

void tokens_free(Tokens *tokens) {
    LIST_FREE(&tokens->list);
    free(tokens->names.buckets);
    tokens->names = (Names){0};
}

Place token_place(const Tokens *tokens, const Token *token) {
    const char *newline = memrchr(tokens->text, '\n', (size_t)(token->text - tokens->text));
    const char *line = newline ? newline + 1 : tokens->text;
    return (Place){token->file->name, token->line, (unsigned)(token->text - line) + 1};
}

int tokens_indent_of(const Tokens *tokens, const char *position) {
    const char *start = position;
    while (start > tokens->text && start[-1] != '\n' && position - start < MOST_KEPT_INDENT)
        start--;
    return (int)(position - start);
}

void text_add_line_marker(Text *text, const SourceFile *file, unsigned line, bool is_system) {
    text_print(text, "\n# %u %s%s\n", line, file->quoted, is_system ? " 3" : "");
}

bool token_is(const Token *token, const char *spelling) {
    return strlen(spelling) == token->length && memcmp(token->text, spelling, token->length) == 0;
}

const Token *token_closing(const Token *opening) {
    const Token *token = opening;
    for (int open = 0; token->kind != TOKEN_END; token++) {
        int kind = token->kind;
        open += kind == '(' || kind == '[' || kind == '{';
        open -= kind == ')' || kind == ']' || kind == '}';
        if (open <= 0)
            break;
    }
    return token;
}

bool token_is_cilk(const Token *token) {
    int kind = token->kind;
    return kind >= TOKEN_SPAWN || kind == TOKEN_HYPEROBJECT || kind == TOKEN_ADDRESSOF ||
           kind == TOKEN_GRAINSIZE || (kind >= TOKEN_PROCEDURE && kind <= TOKEN_SHARING);
}
