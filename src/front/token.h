// Tokens of preprocessed C, each tied to the file and line that the user wrote it on.
#pragma once

#include "base/arena.h"
#include "base/diagnostic.h"
#include "base/text.h"
#include "front/front.h"

#include <stdint.h>

// A punctuator of one character is its own kind.
typedef enum {
    TOKEN_END = 0,
    TOKEN_IDENTIFIER = 256,
    TOKEN_NUMBER, // character constants too
    TOKEN_STRING,
    TOKEN_ARROW,
    TOKEN_INCREMENT,
    TOKEN_DECREMENT,
    TOKEN_SHIFT,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_ADD_ASSIGN,
    TOKEN_SUBTRACT_ASSIGN,
    TOKEN_OTHER_ASSIGN,
    TOKEN_ELLIPSIS,
    TOKEN_GRAINSIZE, // the pragma up to its expression, whose tokens follow
    TOKEN_GRAINSIZE_END,

    TOKEN_FIRST_KEYWORD,
    // Those that can begin a declaration.
    TOKEN_TYPEDEF = TOKEN_FIRST_KEYWORD,
    TOKEN_EXTERN,
    TOKEN_STATIC,
    TOKEN_AUTO,
    TOKEN_REGISTER,
    TOKEN_THREAD_LOCAL,
    TOKEN_CONSTEXPR,
    TOKEN_FUNCTION_SPECIFIER, // inline, _Noreturn
    TOKEN_PROCEDURE,          // Cilk-5's `cilk`
    TOKEN_INLET,
    TOKEN_SHARING, // Cilk-5's `shared` and `private`, which mean nothing on one machine
    // Those that can begin a type name too.
    TOKEN_VOID,
    TOKEN_ARITHMETIC, // int, long, double and so on
    TOKEN_COMPLEX,
    TOKEN_BIT_INT,
    TOKEN_STRUCT,
    TOKEN_UNION,
    TOKEN_ENUM,
    TOKEN_TYPEOF,
    TOKEN_AUTO_TYPE,
    TOKEN_CONST,
    TOKEN_VOLATILE,
    TOKEN_RESTRICT,
    TOKEN_ATOMIC,
    TOKEN_OTHER_QUALIFIER, // nullability and address spaces
    TOKEN_ALIGNAS,
    TOKEN_ATTRIBUTE,
    TOKEN_HYPEROBJECT,
    TOKEN_LAST_SPECIFIER = TOKEN_HYPEROBJECT,

    TOKEN_IF,
    TOKEN_ELSE,
    TOKEN_SWITCH,
    TOKEN_CASE,
    TOKEN_DEFAULT,
    TOKEN_WHILE,
    TOKEN_DO,
    TOKEN_FOR,
    TOKEN_GOTO,
    TOKEN_CONTINUE,
    TOKEN_BREAK,
    TOKEN_RETURN,
    TOKEN_ASM,
    TOKEN_LABEL,
    TOKEN_STATIC_ASSERT,
    TOKEN_EXTENSION,
    TOKEN_SIZEOF, // and _Alignof
    TOKEN_GENERIC,
    TOKEN_PART, // __real__ and __imag__
    TOKEN_OFFSETOF,
    TOKEN_ADDRESSOF,
    TOKEN_FUNCTION_NAME, // __func__ and its kin
    TOKEN_SPAWN,
    TOKEN_SYNC,
    TOKEN_SCOPE,
    TOKEN_CILK_FOR,
    TOKEN_ABORT,
    TOKEN_SYNCHED,
} TokenKind;

// One for each distinct identifier or keyword, so that names compare by address.
typedef struct Name {
    const char *text;
    uint32_t length, hash;
    uint32_t mentions;     // among the tokens
    TokenKind keyword;     // TOKEN_IDENTIFIER if it is none
    uint8_t condition;     // when it is that keyword; see keywords.c
    struct Symbol *symbol; // what it means where the parser stands
    struct Symbol *tag, *label;
} Name;

typedef struct {
    const char *name;
    const char *quoted; // as line markers spell it
    bool is_system;
} SourceFile;

// Any pragma but the grain size. It belongs to the token that follows it.
typedef struct Pragma {
    const char *text; // from the '#' to the end of the line
    const SourceFile *file;
    uint32_t line;
    struct Pragma *next;
    const char *position; // of its '#' in the preprocessed text
} Pragma;

typedef struct {
    const char *text;
    Name *name; // of an identifier or keyword
    const SourceFile *file;
    Pragma *pragmas;
    uint32_t length, line;
    int kind;
} Token;

typedef struct {
    Name **buckets;
    size_t count, capacity;
} Names;

// The first and last tokens are TOKEN_END, so every other has two neighbours.
typedef struct {
    Arena *arena;
    const char *text;
    size_t length;
    LIST(Token) list;
    Names names;
} Tokens;

// Never fails: a stray byte is a token that no rule accepts. `text` must outlive the tokens.
void tokens_read(Tokens *tokens, Arena *arena, const char *text, size_t length, Dialect dialect);
void tokens_free(Tokens *tokens);
// The path that a line marker names. `at` is just past its opening quote.
const char *line_marker_path(Arena *arena, const char *at, const char *end);

Name *tokens_name(Tokens *tokens, const char *text, size_t length);

// The column is that of the preprocessed text, which is the user's up to the line's first macro.
Place token_place(const Tokens *tokens, const Token *token);
// The spaces that put what is written after a line marker in the column of `position`. It is never
// over MOST_KEPT_INDENT, or a long line with many changes would grow by their square.
enum {
    MOST_KEPT_INDENT = 400
};
int tokens_indent_of(const Tokens *tokens, const char *position);
// Starts a line of output that counts as this line of the file.
void text_add_line_marker(Text *text, const SourceFile *file, unsigned line, bool is_system);
bool token_is(const Token *token, const char *spelling);
// The bracket that closes this one, or else the last TOKEN_END.
const Token *token_closing(const Token *opening);
// Whether it is a keyword or pragma that only Cilk has.
bool token_is_cilk(const Token *token);
