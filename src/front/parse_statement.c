// Statements, Cilk's among them.

#include "front/parser.h"

static void parse_parenthesized(Parser *parser) {
    parser_expect(parser, '(');
    parse_expression(parser);
    parser_expect(parser, ')');
}

// expression-statement: expression? ;
static void parse_expression_statement(Parser *parser) {
    node_open(parser, NODE_EXPRESSION_STATEMENT);
    if (!parser_at(parser, ';'))
        parse_expression(parser);
    parser_expect(parser, ';');
    node_close(parser);
}

static void parse_optional_expression(Parser *parser, int closing) {
    if (parser_at(parser, closing))
        node_leaf(parser, NODE_EMPTY);
    else
        parse_expression(parser);
    parser_expect(parser, closing);
}

// loop: ( (declaration | expression-statement) expression? ; expression? ) statement
static void parse_loop(Parser *parser) {
    parser_expect(parser, '(');
    scope_enter(parser);
    if (at_attribute(parser) || at_declaration(parser))
        parse_declaration(parser);
    else
        parse_expression_statement(parser);
    parse_optional_expression(parser, ';');
    parse_optional_expression(parser, ')');
    parse_statement(parser);
    scope_leave(parser);
}

// cilk-for: (grainsize-pragma expression)? cilk_for loop
static void parse_cilk_for(Parser *parser) {
    Node *node = node_open(parser, NODE_CILK_FOR);
    if (parser_accept(parser, TOKEN_GRAINSIZE)) {
        parse_expression(parser);
        if (!parser_accept(parser, TOKEN_GRAINSIZE_END))
            parser_fail(parser, "the end of the pragma");
    } else {
        node_leaf(parser, NODE_EMPTY);
    }
    node->op = parser_take(parser);
    parse_loop(parser);
    node_close(parser);
}

// Whether the grain-size pragma at the cursor stands before a cilk_for.
static bool grainsize_has_loop(const Parser *parser) {
    const Token *token = parser->token;
    while (token->kind != TOKEN_GRAINSIZE_END && token->kind != TOKEN_END)
        token++;
    return token->kind != TOKEN_END && token[1].kind == TOKEN_CILK_FOR;
}

// A build can define cilk_for away and leave the pragma, which then means nothing.
static void skip_grainsize(Parser *parser) {
    node_open(parser, NODE_STRAY_GRAINSIZE);
    while (parser_take(parser)->kind != TOKEN_GRAINSIZE_END) {
    }
    node_close(parser);
}

// asm: asm qualifier* ( string (: operands)* ) ;
// operand: [name]? string ( expression )
void parse_asm(Parser *parser) {
    node_open(parser, NODE_ASM);
    while (parser->token->name)
        parser_take(parser);
    parser_expect(parser, '(');
    while (!parser_accept(parser, ')')) {
        if (parser_at(parser, '('))
            parse_parenthesized(parser);
        else if (token_is_cilk(parser->token) || parser_at(parser, ';'))
            parser_fail(parser, "')'");
        else
            parser_take(parser);
    }
    parser_expect(parser, ';');
    node_close(parser);
}

static bool at_label(const Parser *parser) {
    return parser_at(parser, TOKEN_CASE) || parser_at(parser, TOKEN_DEFAULT) ||
           (parser_at(parser, TOKEN_IDENTIFIER) && parser_peek(parser) == ':');
}

void parse_label_use(Parser *parser) {
    parser->open->op = parser_expect(parser, TOKEN_IDENTIFIER);
    parser->open->symbol = label_named(parser, parser->open->op->name);
}

// label: (name | case conditional (... conditional)? | default) :
static void parse_label(Parser *parser) {
    Node *node = node_open(parser, parser_at(parser, TOKEN_IDENTIFIER) ? NODE_LABEL : NODE_CASE);
    if (node->kind == NODE_LABEL) {
        parse_label_use(parser);
        node->symbol->node = node;
    } else if (parser_take(parser)->kind == TOKEN_CASE) {
        parse_conditional(parser);
        if (parser_accept(parser, TOKEN_ELLIPSIS))
            parse_conditional(parser);
    }
    parser_expect(parser, ':');
    node_close(parser);
}

static const Token *attribute_end(const Token *token) {
    token += token->kind == TOKEN_ATTRIBUTE;
    for (int open = 0; token->kind != TOKEN_END;) {
        int kind = token++->kind;
        open += (kind == '(' || kind == '[') - (kind == ')' || kind == ']');
        if (open <= 0)
            break;
    }
    return token;
}

// Attributes may lead a statement or a declaration, so they are taken apart from either.
static bool at_statement_attribute(const Parser *parser) {
    if (!at_attribute(parser))
        return false;
    Parser after = {.token = parser->token};
    while (at_attribute(&after))
        after.token = attribute_end(after.token);
    return !at_declaration(&after);
}

static bool at_prefix(const Parser *parser) {
    return at_label(parser) || at_statement_attribute(parser) ||
           (parser_at(parser, TOKEN_GRAINSIZE) && !grainsize_has_loop(parser));
}

// labeled: (label | attribute)+ statement?     A declaration or a '}' may follow instead.
static void parse_labeled(Parser *parser) {
    node_open(parser, NODE_LABELED);
    while (at_prefix(parser)) {
        if (at_label(parser))
            parse_label(parser);
        else if (at_attribute(parser))
            parse_attributes(parser);
        else
            skip_grainsize(parser);
    }
    if (!parser_at(parser, '}') && !at_attribute(parser) && !at_declaration(parser))
        parse_statement(parser);
    node_close(parser);
}

static void open_at_keyword(Parser *parser, NodeKind kind) {
    node_open(parser, kind);
    parser_take(parser);
}

// if: if ( expression ) statement (else statement)?    A chain is one node, however long.
static void parse_if(Parser *parser) {
    open_at_keyword(parser, NODE_IF);
    bool has_else;
    do {
        parse_parenthesized(parser);
        parse_statement(parser);
        has_else = parser_accept(parser, TOKEN_ELSE);
    } while (has_else && parser_accept(parser, TOKEN_IF));
    if (has_else)
        parse_statement(parser);
    node_close(parser);
}

// (switch | while) ( expression ) statement
static void parse_controlled(Parser *parser, NodeKind kind) {
    open_at_keyword(parser, kind);
    parse_parenthesized(parser);
    parse_statement(parser);
    node_close(parser);
}

// do: do statement while ( expression ) ;
static void parse_do(Parser *parser) {
    open_at_keyword(parser, NODE_DO);
    parse_statement(parser);
    if (!parser_accept(parser, TOKEN_WHILE))
        parser_fail(parser, "'while'");
    parse_parenthesized(parser);
    parser_expect(parser, ';');
    node_close(parser);
}

static void parse_for(Parser *parser) {
    open_at_keyword(parser, NODE_FOR);
    parse_loop(parser);
    node_close(parser);
}

// (goto name | goto * expression | return expression? | continue | break | sync | abort) ;
static void parse_simple(Parser *parser, NodeKind kind) {
    open_at_keyword(parser, kind);
    if (kind == NODE_GOTO && !parser_accept(parser, '*'))
        parse_label_use(parser);
    else if (kind == NODE_GOTO || (kind == NODE_RETURN && !parser_at(parser, ';')))
        parse_expression(parser);
    parser_expect(parser, ';');
    node_close(parser);
}

// (cilk_spawn | cilk_scope) statement
static void parse_prefixed(Parser *parser, NodeKind kind) {
    open_at_keyword(parser, kind);
    parse_statement(parser);
    node_close(parser);
}

static NodeKind simple_kind(int keyword) {
    switch (keyword) {
    case TOKEN_GOTO:
        return NODE_GOTO;
    case TOKEN_CONTINUE:
        return NODE_CONTINUE;
    case TOKEN_BREAK:
        return NODE_BREAK;
    case TOKEN_RETURN:
        return NODE_RETURN;
    case TOKEN_SYNC:
        return NODE_SYNC;
    case TOKEN_ABORT:
        return NODE_ABORT;
    default:
        return NODE_EMPTY;
    }
}

// A condition can declare tags and constants, which end with its statement.
static bool is_scope(int keyword) {
    return keyword == TOKEN_IF || keyword == TOKEN_SWITCH || keyword == TOKEN_WHILE ||
           keyword == TOKEN_DO;
}

void parse_statement(Parser *parser) {
    int kind = parser->token->kind;
    if (is_scope(kind))
        scope_enter(parser);
    if (at_prefix(parser))
        parse_labeled(parser);
    else if (kind == '{')
        parse_block(parser);
    else if (kind == TOKEN_IF)
        parse_if(parser);
    else if (kind == TOKEN_SWITCH || kind == TOKEN_WHILE)
        parse_controlled(parser, kind == TOKEN_SWITCH ? NODE_SWITCH : NODE_WHILE);
    else if (kind == TOKEN_DO)
        parse_do(parser);
    else if (kind == TOKEN_FOR)
        parse_for(parser);
    else if (kind == TOKEN_CILK_FOR || kind == TOKEN_GRAINSIZE)
        parse_cilk_for(parser);
    else if (kind == TOKEN_SPAWN || kind == TOKEN_SCOPE)
        parse_prefixed(parser, kind == TOKEN_SPAWN ? NODE_SPAWN_STATEMENT : NODE_SCOPE);
    else if (kind == TOKEN_ASM)
        parse_asm(parser);
    else if (simple_kind(kind) != NODE_EMPTY)
        parse_simple(parser, simple_kind(kind));
    else
        parse_expression_statement(parser);
    if (is_scope(kind))
        scope_leave(parser);
}

// local-labels: __label__ name (, name)* ;
static void parse_local_labels(Parser *parser) {
    open_at_keyword(parser, NODE_LOCAL_LABELS);
    do
        symbol_bind(parser, symbol_new(parser, SYMBOL_LABEL,
                                       parser_expect(parser, TOKEN_IDENTIFIER)->name, NULL));
    while (parser_accept(parser, ','));
    parser_expect(parser, ';');
    node_close(parser);
}

// block: { (local-labels | declaration | statement)* }
void parse_block(Parser *parser) {
    node_open(parser, NODE_BLOCK);
    parser_expect(parser, '{');
    scope_enter(parser);
    while (!parser_accept(parser, '}')) {
        if (parser_at(parser, TOKEN_LABEL))
            parse_local_labels(parser);
        else if (!at_prefix(parser) && (at_attribute(parser) || at_declaration(parser)))
            parse_declaration(parser);
        else
            parse_statement(parser);
    }
    scope_leave(parser);
    node_close(parser);
}
