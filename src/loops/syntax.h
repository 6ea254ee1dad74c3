// A C file's functions as plain trees, copied from libclang's. Parentheses are left out.
#pragma once

#include "base/arguments.h"
#include "base/diagnostic.h"

enum {
    DEEPEST_TERM = 1000
};

typedef enum {
    SORT_OTHER,
    SORT_INTEGER,
    SORT_REAL,
    SORT_POINTER,
    SORT_ARRAY,
    SORT_STRUCT,
    SORT_UNION,
} Sort;

typedef struct {
    Sort sort;
    int bytes;   // 0 if unknown
    long length; // of an array; 0 if unknown
    bool is_unsigned, is_volatile, is_restrict, is_bool;
    const char *spelling; // without qualifiers
} CType;

typedef struct Term Term;

typedef struct {
    const char *name;
    CType type;
    bool is_lasting; // global or static
    bool is_parameter;
    bool is_exposed;    // its address is taken
    bool is_per_thread; // thread-local, or OpenMP's threadprivate
    const Term *declaration;
    LIST(const Term *) uses;
} CVariable;

typedef enum {
    TERM_OTHER,
    TERM_NUMBER, // an integer, with its `value`
    TERM_LITERAL,
    TERM_NAME,
    TERM_CAST, // its word is "()" if it is written out
    TERM_UNARY,
    TERM_BINARY,
    TERM_ASSIGNMENT, // and ++ and --, which have one child
    TERM_CONDITIONAL,
    TERM_SUBSCRIPT,
    TERM_MEMBER,
    TERM_CALL, // its children are its arguments
    // Statements.
    TERM_EMPTY,
    TERM_BLOCK,
    TERM_DECLARATIONS,
    TERM_DECLARATION, // its last child is its initializer, if `value` is 1
    TERM_IF,
    TERM_FOR, // has no child for a part that is left out
    TERM_WHILE,
    TERM_DO,
    TERM_JUMP,
    TERM_LABEL,
} TermKind;

struct Term {
    TermKind kind;
    const char *word; // an operator, a field, a callee or a keyword; or ""
    long value;
    CType type;
    CVariable *variable;
    bool is_bit_field, is_pure; // a callee with that attribute
    // Offsets in the file. `start` is that of any macro that it comes from, while `at` is where it
    // is written if that is in a macro's argument.
    unsigned start, end, at;
    size_t first_leaf, leaves;
    Term *parent;
    const Term *measured; // of a sizeof: a name in its operand, which leads on to the next
    LIST(Term *) children;
};

typedef struct {
    const char *name;
    Term *body;
    bool has_labels;
} CFunction;

typedef struct {
    unsigned start, end;
} Span;

typedef LIST(Span) Spans;

typedef struct {
    Arena arena;
    const char *path;
    Text text;
    LIST(CFunction) functions;
    Spans scops; // between each #pragma scop and its endscop
    Diagnostics errors;

    LIST(unsigned) line_starts;
    LIST(unsigned) leaves; // the `at` of each, in order
    LIST(Term *) terms;
    LIST(CVariable *) variables;
} CFile;

// `file` has its path and text. Returns false, with its errors set, if it is not valid C.
bool syntax_parse(CFile *file, const Arguments *flags);
void syntax_free(CFile *file);

static inline Term *child(const Term *term, size_t index) {
    return term->children.items[index];
}

Place file_place(const CFile *file, unsigned offset);
// The scop that the offset lies in; or NULL.
const Span *file_scop_at(const CFile *file, unsigned offset);
// The offset after white space and comments.
unsigned file_skip_blank(const CFile *file, unsigned offset);
// The length of the identifier that starts there, or 0.
unsigned file_word_length(const CFile *file, unsigned offset);
// Whether the file has this identifier anywhere but in comments.
bool file_has_word(const CFile *file, const char *word);
// Past a statement's semicolon or brace.
unsigned statement_end(const CFile *file, const Term *statement);

bool term_is(const Term *term, TermKind kind, const char *word);
const Term *term_without_casts(const Term *term);
bool term_is_assigned(const Term *term);
bool term_contains(const Term *outer, const Term *inner);
bool terms_are_alike(const Term *one, const Term *other);
// The macro or constant whose whole expansion it is; or NULL.
const char *term_macro_name(CFile *file, const Term *term);
// As it is written, on one line; or as the macro that it comes from.
const char *term_text(CFile *file, const Term *term);
