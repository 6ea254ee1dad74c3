// What the parse_*.c files share: the cursor, the node under construction, and scopes.
//
// A rule opens a node, parses its parts, and closes it. A syntax error unwinds to the enclosing
// external declaration, which becomes a SKIPPED node.
#pragma once

#include "front/type.h"

#include <setjmp.h>

typedef struct {
    Unit *unit;
    Arena *arena;
    const Token *token; // the next to be taken
    Node *open;
    unsigned nesting;
    unsigned depth;          // of the scope
    LIST(Symbol *) in_scope; // in order of declaration
    LIST(Symbol *) labels;   // those whose scope is a function
    const Symbol *function;  // the innermost that is being defined
    unsigned symbol_count;
    jmp_buf on_error;
} Parser;

// What declaration specifiers say.
typedef struct {
    Type *type;
    unsigned storage;
    bool is_inferred; // the initializer gives the type
} Specifiers;

_Noreturn void parser_fail(Parser *parser, const char *expected);
_Noreturn void parser_fail_too_deep(Parser *parser);

static inline bool parser_at(const Parser *parser, int kind) {
    return parser->token->kind == kind;
}

// The kind of the token after the next.
static inline int parser_peek(const Parser *parser) {
    return parser_at(parser, TOKEN_END) ? TOKEN_END : parser->token[1].kind;
}

const Token *parser_take(Parser *parser);
bool parser_accept(Parser *parser, int kind);
// `kind` is a character, or TOKEN_IDENTIFIER.
const Token *parser_expect(Parser *parser, int kind);

// Counts a level of recursion that opens no node.
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);

Node *node_open(Parser *parser, NodeKind kind);
// Opens a node whose first child is the one that was closed last.
Node *node_wrap(Parser *parser, NodeKind kind);
Node *node_close(Parser *parser);
// A node of the next token alone; or of no token, for NODE_EMPTY.
Node *node_leaf(Parser *parser, NodeKind kind);

void scope_enter(Parser *parser);
void scope_leave(Parser *parser);
Symbol *symbol_new(Parser *parser, SymbolKind kind, Name *name, Type *type);
// Makes its name mean it until the current scope ends.
void symbol_bind(Parser *parser, Symbol *symbol);
// The label that a name means here, which may not be defined yet.
Symbol *label_named(Parser *parser, Name *name);
// Ends the scope of the current function's labels. `outer` is the function around it, or NULL.
void function_leave(Parser *parser, const Symbol *outer);

// parse_specifiers.c
bool at_type_name(const Token *token);
bool at_attribute(const Parser *parser);
void parse_attributes(Parser *parser);
// Returns whether there was one. A reducer is left in `*reducer`.
bool parse_qualifier(Parser *parser, unsigned *qualifiers, Node **reducer);
Specifiers parse_specifiers(Parser *parser);
Node *parse_type_name(Parser *parser);

// parse_tag.c
Type *parse_tag(Parser *parser);

// parse_declarator.c. The symbol may have no name, and is not yet in scope. The node is left open.
Symbol *parse_declarator(Parser *parser, const Specifiers *specifiers);
// The type that a parameter declared with `type` really has.
Type *parameter_adjusted(Parser *parser, Type *type);

// parse_declaration.c
bool at_declaration(const Parser *parser);
void parse_declaration(Parser *parser);
bool at_static_assertion(const Parser *parser);
void parse_static_assertion(Parser *parser);
Node *parse_initializer(Parser *parser);

// parse_statement.c
void parse_statement(Parser *parser);
void parse_block(Parser *parser);
void parse_asm(Parser *parser);
// The name after `goto` or `&&`, which becomes the open node's `op` and `symbol`.
void parse_label_use(Parser *parser);

// parse_expression.c
Node *parse_expression(Parser *parser);
Node *parse_assignment(Parser *parser);
Node *parse_conditional(Parser *parser);
Node *parse_cast(Parser *parser);
