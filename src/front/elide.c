#include "front/elide.h"

#include "front/token.h"

typedef struct {
    Text *output;
    const char *copied; // the text before this has been written
    bool is_cxx;        // where __builtin_addressof is the host's own
} Elider;

static void copy_to(Elider *elider, const char *position) {
    text_add_bytes(elider->output, elider->copied, (size_t)(position - elider->copied));
    elider->copied = position;
}

static void replace(Elider *elider, const Token *token, const char *replacement) {
    copy_to(elider, token->text);
    text_print(elider->output, "%-*s", (int)token->length, replacement);
    elider->copied += token->length;
}

static void elide_range(Elider *elider, const Token *token, const Token *end) {
    LIST(const Token *) closings = {0}; // of each __builtin_addressof that is open
    for (const Token *erased = token - 1; token < end; token++) {
        if (token->kind == TOKEN_HYPEROBJECT && token > erased)
            erased = token_closing(token + 1);
        if (token <= erased || token->kind == TOKEN_SPAWN || token->kind == TOKEN_SCOPE) {
            replace(elider, token, "");
        } else if (token->kind == TOKEN_CILK_FOR || token->kind == TOKEN_SYNC) {
            replace(elider, token, token->kind == TOKEN_SYNC ? "((void)0)" : "for");
        } else if (token->kind == TOKEN_ADDRESSOF && token[1].kind == '(' && !elider->is_cxx) {
            replace(elider, token, "(&");
            LIST_ADD(&closings, token_closing(token + 1));
        } else if (closings.count && token == closings.items[closings.count - 1]) {
            replace(elider, token, "))");
            closings.count--;
        }
    }
    LIST_FREE(&closings);
}

void elide_keywords(const char *text, size_t length, bool is_cxx, Text *elided) {
    Arena arena = {0};
    Tokens tokens;
    tokens_read(&tokens, &arena, text, length, DIALECT_CILK);
    Elider elider = {elided, text, is_cxx};
    elide_range(&elider, tokens.list.items + 1, tokens.list.items + tokens.list.count - 1);
    copy_to(&elider, text + length);
    tokens_free(&tokens);
    arena_free(&arena);
}
