// Finds which parts of Cilk a text uses, without parsing it.

#include "front/front.h"
#include "front/token.h"

#include <string.h>

// Headers come first and are most of the text, so tokens are read from this line on.
static const char *first_line_with_cilk(const char *text, size_t length) {
    static const char *const signs[] = {"_Cilk_", "_Hyperobject", "grainsize"};
    const char *first = text + length;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        const char *found = memmem(text, (size_t)(first - text), signs[i], strlen(signs[i]));
        first = found ? found : first;
    }
    const char *newline = memrchr(text, '\n', (size_t)(first - text));
    // A raw string or a kept comment may be open at the start of a line.
    bool may_be_quoted = memmem(text, (size_t)(first - text), "R\"", 2) ||
                         memmem(text, (size_t)(first - text), "/*", 2);
    return first == text + length ? first : newline && !may_be_quoted ? newline + 1 : text;
}

CilkUse front_scan(const char *text, size_t length) {
    CilkUse use = {0};
    const char *start = first_line_with_cilk(text, length);
    Arena arena = {0};
    Tokens tokens;
    tokens_read(&tokens, &arena, start, length - (size_t)(start - text), DIALECT_CILK);
    LIST_EACH (token, &tokens.list) {
        use.keywords |= token->kind >= TOKEN_SPAWN || token->kind == TOKEN_HYPEROBJECT;
        use.reducers |= token->kind == TOKEN_HYPEROBJECT;
        use.grainsize |= token->kind == TOKEN_GRAINSIZE;
    }
    tokens_free(&tokens);
    arena_free(&arena);
    return use;
}
