#include "front/keywords.h"

#include <string.h>

typedef enum {
    ALWAYS,
    BEFORE_PARENTHESIS,
    BEFORE_WORD,
    BEFORE_EITHER,
    AS_STATEMENT,
    BEFORE_CALL,
} Condition;

typedef struct {
    const char *words; // separated by spaces
    TokenKind kind;
    Condition condition;
} Keywords;

static const Keywords c_keywords[] = {
    {"typedef", TOKEN_TYPEDEF, ALWAYS},
    {"extern", TOKEN_EXTERN, ALWAYS},
    {"static", TOKEN_STATIC, ALWAYS},
    {"auto", TOKEN_AUTO, ALWAYS},
    {"register", TOKEN_REGISTER, ALWAYS},
    {"_Thread_local __thread", TOKEN_THREAD_LOCAL, ALWAYS},
    {"thread_local", TOKEN_THREAD_LOCAL, BEFORE_WORD},
    {"constexpr", TOKEN_CONSTEXPR, BEFORE_WORD},
    {"inline __inline __inline__ _Noreturn", TOKEN_FUNCTION_SPECIFIER, ALWAYS},
    {"void", TOKEN_VOID, ALWAYS},
    {"char short int long float double signed __signed __signed__ unsigned _Bool __int128",
     TOKEN_ARITHMETIC, ALWAYS},
    {"_Complex __complex __complex__ _Imaginary", TOKEN_COMPLEX, ALWAYS},
    {"_BitInt _ExtInt", TOKEN_BIT_INT, ALWAYS},
    {"struct", TOKEN_STRUCT, ALWAYS},
    {"union", TOKEN_UNION, ALWAYS},
    {"enum", TOKEN_ENUM, ALWAYS},
    {"__typeof __typeof__ __typeof_unqual __typeof_unqual__", TOKEN_TYPEOF, ALWAYS},
    {"typeof typeof_unqual", TOKEN_TYPEOF, BEFORE_PARENTHESIS},
    {"__auto_type", TOKEN_AUTO_TYPE, ALWAYS},
    {"const __const __const__", TOKEN_CONST, ALWAYS},
    {"volatile __volatile __volatile__", TOKEN_VOLATILE, ALWAYS},
    {"restrict __restrict __restrict__", TOKEN_RESTRICT, ALWAYS},
    {"_Atomic", TOKEN_ATOMIC, ALWAYS},
    {"_Nonnull _Nullable _Null_unspecified __seg_fs __seg_gs", TOKEN_OTHER_QUALIFIER, ALWAYS},
    {"_Alignas", TOKEN_ALIGNAS, ALWAYS},
    {"alignas", TOKEN_ALIGNAS, BEFORE_PARENTHESIS},
    {"__attribute __attribute__", TOKEN_ATTRIBUTE, ALWAYS},
    {"__declspec", TOKEN_ATTRIBUTE, BEFORE_PARENTHESIS},
    {"if", TOKEN_IF, ALWAYS},
    {"else", TOKEN_ELSE, ALWAYS},
    {"switch", TOKEN_SWITCH, ALWAYS},
    {"case", TOKEN_CASE, ALWAYS},
    {"default", TOKEN_DEFAULT, ALWAYS},
    {"while", TOKEN_WHILE, ALWAYS},
    {"do", TOKEN_DO, ALWAYS},
    {"for", TOKEN_FOR, ALWAYS},
    {"goto", TOKEN_GOTO, ALWAYS},
    {"continue", TOKEN_CONTINUE, ALWAYS},
    {"break", TOKEN_BREAK, ALWAYS},
    {"return", TOKEN_RETURN, ALWAYS},
    {"__asm __asm__", TOKEN_ASM, ALWAYS},
    {"asm", TOKEN_ASM, BEFORE_EITHER},
    {"__label__", TOKEN_LABEL, ALWAYS},
    {"_Static_assert", TOKEN_STATIC_ASSERT, ALWAYS},
    {"static_assert", TOKEN_STATIC_ASSERT, BEFORE_PARENTHESIS},
    {"__extension__", TOKEN_EXTENSION, ALWAYS},
    {"sizeof _Alignof __alignof __alignof__", TOKEN_SIZEOF, ALWAYS},
    {"alignof", TOKEN_SIZEOF, BEFORE_PARENTHESIS},
    {"_Generic", TOKEN_GENERIC, ALWAYS},
    {"__real __real__ __imag __imag__", TOKEN_PART, ALWAYS},
    {"__builtin_offsetof", TOKEN_OFFSETOF, ALWAYS},
    {"__builtin_addressof", TOKEN_ADDRESSOF, ALWAYS},
    {"__func__ __FUNCTION__ __PRETTY_FUNCTION__", TOKEN_FUNCTION_NAME, ALWAYS},
    {"_Cilk_spawn", TOKEN_SPAWN, ALWAYS},
    {"_Cilk_sync", TOKEN_SYNC, ALWAYS},
    {"_Cilk_scope", TOKEN_SCOPE, ALWAYS},
    {"_Cilk_for", TOKEN_CILK_FOR, ALWAYS},
    {"_Hyperobject", TOKEN_HYPEROBJECT, ALWAYS},
};

// libc has functions called sync and abort, and its headers have parameters called shared.
static const Keywords cilk5_keywords[] = {
    {"cilk", TOKEN_PROCEDURE, BEFORE_WORD},
    {"inlet", TOKEN_INLET, BEFORE_WORD},
    {"shared private", TOKEN_SHARING, BEFORE_WORD},
    {"spawn", TOKEN_SPAWN, BEFORE_CALL},
    {"sync", TOKEN_SYNC, AS_STATEMENT},
    {"abort", TOKEN_ABORT, AS_STATEMENT},
    {"SYNCHED", TOKEN_SYNCHED, ALWAYS},
};

static void declare_rows(Tokens *tokens, const Keywords *rows, size_t count) {
    for (const Keywords *row = rows; row < rows + count; row++) {
        for (const char *word = row->words; *word; word += strspn(word, " ")) {
            Name *name = tokens_name(tokens, word, strcspn(word, " "));
            name->keyword = row->kind;
            name->condition = (uint8_t)row->condition;
            word += name->length;
        }
    }
}

void keywords_declare(Tokens *tokens, Dialect dialect) {
    declare_rows(tokens, c_keywords, COUNT_OF(c_keywords));
    if (dialect == DIALECT_CILK5)
        declare_rows(tokens, cilk5_keywords, COUNT_OF(cilk5_keywords));
}

static bool precedes_statement(int kind) {
    return kind == ';' || kind == '{' || kind == '}' || kind == ')' || kind == ':' ||
           kind == TOKEN_ELSE || kind == TOKEN_DO;
}

static bool precedes_spawn(int kind) {
    return precedes_statement(kind) || kind == '=' || kind == '(' ||
           (kind >= TOKEN_ADD_ASSIGN && kind <= TOKEN_OTHER_ASSIGN);
}

static bool is_keyword_here(const Token *token) {
    int before = token[-1].kind, after = token[1].kind;
    bool before_word = token[1].name && after != TOKEN_ATTRIBUTE;
    switch ((Condition)token->name->condition) {
    case BEFORE_PARENTHESIS:
        return after == '(';
    case BEFORE_WORD:
        return before_word;
    case BEFORE_EITHER:
        return after == '(' || before_word;
    case AS_STATEMENT:
        return after == ';' && precedes_statement(before);
    case BEFORE_CALL:
        return before_word || (after == '(' && precedes_spawn(before));
    default:
        return true;
    }
}

void keywords_settle(Tokens *tokens) {
    LIST_EACH (token, &tokens->list)
        if (token->kind >= TOKEN_FIRST_KEYWORD && !is_keyword_here(token))
            token->kind = TOKEN_IDENTIFIER;
}
