// The syntax tree of a C file, with names resolved and the shapes of types known.
//
// A node spans a run of tokens, and its children span disjoint parts of that run, in order.
// Printing the tokens and descending into the children gives the text back, so a pass that rewrites
// the file needs code only for the nodes that it changes.
#pragma once

#include "front/token.h"

enum {
    // Of brackets, statements, operators and declarators. Passes may recurse this deep.
    NESTING_LIMIT = 1000
};

typedef struct Node Node;
typedef struct Type Type;
typedef struct Symbol Symbol;

// Each kind is listed with its children.
typedef enum {
    NODE_UNIT,    // declarations and functions
    NODE_SKIPPED, // an external declaration that did not parse
    NODE_EMPTY,   // stands for a part that was left out

    NODE_FUNCTION,    // SPECIFIERS, DECLARATOR, old-style DECLARATIONs, BLOCK
    NODE_DECLARATION, // SPECIFIERS, DECLARATORs; also a parameter, a member or a static assertion
    NODE_SPECIFIERS,
    NODE_DECLARATOR,    // its NAME, bounds and PARAMETERS, and last its INITIALIZER
    NODE_DECLARED_NAME, // the name in a declarator or an enumerator
    NODE_PARAMETERS,    // DECLARATIONs, or DECLARED_NAMEs in the old style
    NODE_INITIALIZER,   // from the '=': an expression or a LIST
    NODE_LIST,          // braces around DESIGNATORs, expressions and LISTs
    NODE_DESIGNATOR,
    NODE_TYPE_NAME,
    NODE_TAG,         // struct, union or enum, with any MEMBERS
    NODE_MEMBERS,     // the braces
    NODE_UNEVALUATED, // typeof, _Alignas, an attribute
    NODE_REGISTER,
    NODE_CILK_SPECIFIER, // a keyword of Cilk-5 that C lacks
    NODE_REDUCER,        // identity, reduce

    NODE_BLOCK,
    NODE_EXPRESSION_STATEMENT, // an expression, or nothing
    NODE_LABELED,              // LABELs and CASEs, then the statement, if there is one
    NODE_LABEL,
    NODE_CASE, // and default
    NODE_IF,   // a condition and a statement for `if` and each `else if`, then any last `else`
    NODE_SWITCH,
    NODE_WHILE,
    NODE_DO,
    NODE_FOR,  // a DECLARATION or an EXPRESSION_STATEMENT, the condition, the step, the body
    NODE_GOTO, // an expression if it is computed
    NODE_CONTINUE,
    NODE_BREAK,
    NODE_RETURN,
    NODE_ASM,
    NODE_LOCAL_LABELS,
    NODE_SPAWN_STATEMENT, // the statement
    NODE_SYNC,
    NODE_SCOPE,    // the statement
    NODE_CILK_FOR, // the grain size or EMPTY, then as FOR
    NODE_STRAY_GRAINSIZE,
    NODE_ABORT,

    NODE_NAME, // of anything but a tag, a member or a label
    NODE_LITERAL,
    NODE_FUNCTION_NAME,
    NODE_LABEL_ADDRESS,
    NODE_PARENTHESES,
    NODE_STATEMENT_EXPRESSION,
    NODE_GENERIC,
    NODE_OFFSETOF,
    NODE_COMPOUND_LITERAL, // TYPE_NAME, LIST
    NODE_CALL,             // the callee, the arguments
    NODE_SUBSCRIPT,
    NODE_SECTION, // the array, then any start, length and stride
    NODE_MEMBER,  // `op` is the '.' or '->'
    NODE_POSTFIX,
    NODE_UNARY,
    NODE_SIZEOF,
    NODE_CAST,   // TYPE_NAME, the operand
    NODE_BINARY, // two or more operands of one precedence, commas included; `op` is the last
    NODE_CONDITIONAL,
    NODE_ASSIGNMENT,
    NODE_SPAWN, // the operand
    NODE_ADDRESSOF,
    NODE_SYNCHED,
} NodeKind;

struct Node {
    NodeKind kind;
    bool is_constant; // an expression that certainly reads no object
    uint16_t height;  // of the tree under it
    const Token *first, *last;
    const Token *op; // the operator, or the keyword where that is not the first token
    Node *parent, *child, *last_child, *next, *previous;
    Type *type;     // NULL where it is unknown, or is the result of arithmetic
    Symbol *symbol; // what is named or declared; NULL for a name that nothing declares
    void *note;     // these two are for the pass that is running
    unsigned marks;
};

#define FOR_CHILDREN(each, node) for (Node *each = (node)->child; each; each = each->next)

typedef enum {
    SYMBOL_OBJECT,
    SYMBOL_FUNCTION,
    SYMBOL_TYPEDEF,
    SYMBOL_CONSTANT,
    SYMBOL_MEMBER,
    SYMBOL_TAG,
    SYMBOL_LABEL,
} SymbolKind;

enum {
    STORAGE_TYPEDEF = 1 << 0,
    STORAGE_EXTERN = 1 << 1,
    STORAGE_STATIC = 1 << 2,
    STORAGE_THREAD = 1 << 3,
    STORAGE_CONSTEXPR = 1 << 4,
    STORAGE_PROCEDURE = 1 << 5,
    STORAGE_INLET = 1 << 6,
};

// Each declaration of a name makes a new one.
struct Symbol {
    SymbolKind kind;
    unsigned id;    // rises through the file
    unsigned depth; // of its scope; 0 is the file's
    unsigned storage;
    bool is_parameter, is_bit_field;
    bool holds_reducer; // a tag with one among its members
    Name *name;         // NULL if it has none
    Type *type;
    Node *node;      // its DECLARATOR, TAG or LABEL; NULL if it is built in, or undefined
    Symbol *next;    // parameter or member; for an undefined label, the enclosing function's
    Symbol *members; // of a tag
    Symbol *hidden;  // what the name meant before
    void *note;      // for the pass that is running
};

typedef enum {
    TYPE_VOID,
    TYPE_SCALAR, // arithmetic, an enum or a vector
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_RECORD,
    TYPE_UNKNOWN, // only the host knows
} TypeKind;

enum {
    QUALIFIER_CONST = 1 << 0,
    QUALIFIER_VOLATILE = 1 << 1,
    QUALIFIER_RESTRICT = 1 << 2,
    QUALIFIER_ATOMIC = 1 << 3,
};

// The shape of a type, and how to spell it again. Sizes and arithmetic are left to the host.
struct Type {
    TypeKind kind;
    unsigned qualifiers;
    unsigned pointer_qualifiers; // in the brackets of an array parameter
    unsigned depth;              // the number of derivations under it
    bool is_variable;            // an array whose bound is known only at run time
    bool is_bound_by_initializer;
    bool has_prototype;
    Type *base;    // the target, element or result
    Node *reducer; // the REDUCER that qualifies it
    Symbol *tag;
    Symbol *parameters;
    Node *syntax; // an array's bound or initializer, or a function's PARAMETERS

    // At most one of these says how the type was named.
    const char *words; // "unsigned long"
    Symbol *alias;     // a typedef
    Node *expression;  // typeof
    Node *attribute;   // one that makes a vector or another size of `base`
    Type *converted;   // the type whose value this is: decayed and unqualified
};

typedef struct {
    Arena arena;
    Tokens tokens;
    Node *root;
    Diagnostics errors; // one for each SKIPPED node, in order
    bool is_too_deep;
} Unit;

// Always gives a tree. `text` ends in a NUL at `length`, and must outlive the unit.
void unit_parse(Unit *unit, const char *text, size_t length, Dialect dialect);
void unit_free(Unit *unit);

static inline bool node_is_expression(const Node *node) {
    return node->kind >= NODE_NAME;
}

static inline bool node_is_loop(const Node *node) {
    return node->kind == NODE_WHILE || node->kind == NODE_DO || node->kind == NODE_FOR ||
           node->kind == NODE_CILK_FOR;
}

// goto, continue, break or return.
static inline bool node_is_jump(const Node *node) {
    return node->kind >= NODE_GOTO && node->kind <= NODE_RETURN;
}

// The first, or NULL. The others follow it.
static inline Node *call_arguments(const Node *call) {
    return call->child->next;
}

static inline Node *function_specifiers(const Node *function) {
    return function->child;
}

static inline Node *function_declarator(const Node *function) {
    return function->child->next;
}

// NULL if there are not that many.
Node *node_child(const Node *node, unsigned index);
// The first child of that kind, or NULL.
Node *node_find_child(const Node *node, NodeKind kind);
// Looks through parentheses and __extension__.
Node *node_inner(Node *node);
// The outermost of the parentheses around a node, or else the node.
Node *node_outer(Node *node);
bool node_contains(const Node *outer, const Node *inner);
bool node_is_operator(const Node *node, NodeKind kind, int token_kind);
// The name that a call calls directly, or "".
const char *node_callee_name(Node *call);
bool node_has_token(const Node *node, const char *spelling);

// What the first clause of a `for` ends by setting. Both are NULL if it sets nothing.
typedef struct {
    const Symbol *symbol;
    const Node *value;
} Start;

Start for_start(const Node *clause);

// An assignment, an increment or a decrement: it changes its first child.
bool node_is_write(const Node *node);
bool node_has_effects(const Node *node);
// Whether a pragma that has these words stands before the node, or before anything around it.
bool node_is_under_pragma(const Node *node, const char *words);
// On one line.
void node_print_tokens(const Node *node, Text *text);
