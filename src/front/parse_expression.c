// Expressions.

#include "front/parser.h"

static Node *parse_unary(Parser *parser);

static Node *finish(Parser *parser) {
    Node *node = node_close(parser);
    expression_classify(parser->arena, node);
    return node;
}

// Opens a node at its operator, which is a prefix.
static void open_prefix(Parser *parser, NodeKind kind) {
    Node *node = node_open(parser, kind);
    node->op = parser_take(parser);
}

// Opens a node at its operator, which follows the first operand.
static void open_infix(Parser *parser, NodeKind kind) {
    Node *node = node_wrap(parser, kind);
    node->op = parser_take(parser);
}

// The compilers' built-in functions may take types.
static Node *parse_type_or_expression(Parser *parser) {
    return at_type_name(parser->token) ? parse_type_name(parser) : parse_assignment(parser);
}

// generic: _Generic ( assignment (, (type-name | default) : assignment)+ )
static void parse_generic(Parser *parser) {
    open_prefix(parser, NODE_GENERIC);
    parser_expect(parser, '(');
    parse_type_or_expression(parser);
    while (parser_accept(parser, ',')) {
        if (!parser_accept(parser, TOKEN_DEFAULT))
            parse_type_name(parser);
        parser_expect(parser, ':');
        parse_assignment(parser);
    }
    parser_expect(parser, ')');
}

// offsetof: __builtin_offsetof ( type-name , name (. name | [ expression ])* )
static void parse_offsetof(Parser *parser) {
    open_prefix(parser, NODE_OFFSETOF);
    parser_expect(parser, '(');
    parse_type_name(parser);
    parser_expect(parser, ',');
    parser_expect(parser, TOKEN_IDENTIFIER);
    while (!parser_accept(parser, ')')) {
        if (parser_accept(parser, '.') || parser_accept(parser, TOKEN_ARROW)) {
            parser_expect(parser, TOKEN_IDENTIFIER);
        } else {
            parser_expect(parser, '[');
            parse_expression(parser);
            parser_expect(parser, ']');
        }
    }
}

// ( expression ) | ( block )
static void parse_parentheses(Parser *parser) {
    bool has_block = parser_peek(parser) == '{';
    open_prefix(parser, has_block ? NODE_STATEMENT_EXPRESSION : NODE_PARENTHESES);
    if (has_block)
        parse_block(parser);
    else
        parse_expression(parser);
    parser_expect(parser, ')');
}

// primary: name | literal | ( ... ) | generic | offsetof | __builtin_addressof ( assignment )
static Node *parse_primary(Parser *parser) {
    const Token *token = parser->token;
    switch (token->kind) {
    case TOKEN_IDENTIFIER:
        if (at_type_name(token))
            parser_fail(parser, "an expression");
        open_prefix(parser, NODE_NAME);
        parser->open->symbol = token->name->symbol;
        break;
    case TOKEN_NUMBER:
    case TOKEN_STRING:
        open_prefix(parser, NODE_LITERAL);
        while (token->kind == TOKEN_STRING && parser_accept(parser, TOKEN_STRING)) {
        }
        break;
    case TOKEN_FUNCTION_NAME:
    case TOKEN_SYNCHED:
        open_prefix(parser, token->kind == TOKEN_SYNCHED ? NODE_SYNCHED : NODE_FUNCTION_NAME);
        break;
    case '(':
        parse_parentheses(parser);
        break;
    case TOKEN_GENERIC:
        parse_generic(parser);
        break;
    case TOKEN_OFFSETOF:
        parse_offsetof(parser);
        break;
    case TOKEN_ADDRESSOF:
        open_prefix(parser, NODE_ADDRESSOF);
        parser_expect(parser, '(');
        parse_assignment(parser);
        parser_expect(parser, ')');
        break;
    default:
        parser_fail(parser, "an expression");
    }
    return finish(parser);
}

static void parse_arguments(Parser *parser) {
    if (parser_accept(parser, ')'))
        return;
    do
        parse_type_or_expression(parser);
    while (parser_accept(parser, ','));
    parser_expect(parser, ')');
}

// subscript: expression | : | expression : expression (: expression)?
static void parse_subscript(Parser *parser) {
    if (parser_at(parser, ':') && parser_peek(parser) == ']') {
        parser->open->kind = NODE_SECTION;
        parser_take(parser);
        return;
    }
    if (parser_at(parser, ':'))
        parser_fail(parser, "the section's start");
    parse_expression(parser);
    for (int part = 0; part < 2 && parser_accept(parser, ':'); part++) {
        parser->open->kind = NODE_SECTION;
        if (parser_at(parser, ':') || parser_at(parser, ']'))
            parser_fail(parser, part ? "the section's stride" : "the section's length");
        parse_expression(parser);
    }
}

// suffixes: (( arguments ) | [ subscript ] | . name | -> name | ++ | --)*
static Node *parse_suffixes(Parser *parser, Node *node) {
    for (;; node = finish(parser)) {
        switch (parser->token->kind) {
        case '(':
            open_infix(parser, NODE_CALL);
            parse_arguments(parser);
            break;
        case '[':
            open_infix(parser, NODE_SUBSCRIPT);
            parse_subscript(parser);
            parser_expect(parser, ']');
            break;
        case '.':
        case TOKEN_ARROW:
            open_infix(parser, NODE_MEMBER);
            parser_expect(parser, TOKEN_IDENTIFIER);
            break;
        case TOKEN_INCREMENT:
        case TOKEN_DECREMENT:
            open_infix(parser, NODE_POSTFIX);
            break;
        default:
            return node;
        }
    }
}

static bool at_parenthesized_type(const Parser *parser) {
    if (!parser_at(parser, '('))
        return false;
    int kind = parser_peek(parser);
    return at_type_name(parser->token + 1) || kind == TOKEN_STATIC || kind == TOKEN_CONSTEXPR;
}

// Parses ( type-name ), and leaves open a node of the given kind; or parses the whole of a compound
// literal, and returns it.
static Node *parse_type_in_parentheses(Parser *parser, NodeKind kind) {
    open_prefix(parser, kind);
    parse_type_name(parser);
    parser_expect(parser, ')');
    if (!parser_at(parser, '{'))
        return NULL;
    parser->open->kind = NODE_COMPOUND_LITERAL;
    parse_initializer(parser);
    return parse_suffixes(parser, finish(parser));
}

// sizeof: (sizeof | _Alignof) (( type-name ) | unary)
static void parse_sizeof(Parser *parser) {
    open_prefix(parser, NODE_SIZEOF);
    if (!at_parenthesized_type(parser))
        parse_unary(parser);
    else if (!parse_type_in_parentheses(parser, NODE_PARENTHESES))
        finish(parser);
}

// unary: operator cast | && name | sizeof | cilk_spawn cast | primary suffixes
static Node *parse_unary(Parser *parser) {
    switch (parser->token->kind) {
    case '&':
    case '*':
    case '+':
    case '-':
    case '~':
    case '!':
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
    case TOKEN_EXTENSION:
    case TOKEN_PART:
    case TOKEN_SPAWN:
        open_prefix(parser, parser_at(parser, TOKEN_SPAWN) ? NODE_SPAWN : NODE_UNARY);
        parse_cast(parser);
        return finish(parser);
    case TOKEN_AND:
        open_prefix(parser, NODE_LABEL_ADDRESS);
        parse_label_use(parser);
        return finish(parser);
    case TOKEN_SIZEOF:
        parse_sizeof(parser);
        return finish(parser);
    default:
        return parse_suffixes(parser, parse_primary(parser));
    }
}

// cast: ( type-name ) cast | ( type-name ) { ... } suffixes | unary
Node *parse_cast(Parser *parser) {
    if (!at_parenthesized_type(parser))
        return parse_unary(parser);
    Node *literal = parse_type_in_parentheses(parser, NODE_CAST);
    if (literal)
        return literal;
    parse_cast(parser);
    return finish(parser);
}

// 0 if the token is no binary operator.
static int precedence_of(int kind) {
    static const int levels[][4] = {
        {TOKEN_OR},
        {TOKEN_AND},
        {'|'},
        {'^'},
        {'&'},
        {TOKEN_EQUAL, TOKEN_NOT_EQUAL},
        {'<', '>', TOKEN_LESS_EQUAL, TOKEN_GREATER_EQUAL},
        {TOKEN_SHIFT},
        {'+', '-'},
        {'*', '/', '%'},
    };
    if (kind == TOKEN_END || kind == ')' || kind == ',' || kind == ';')
        return 0;
    for (size_t level = 0; level < COUNT_OF(levels); level++)
        for (size_t i = 0; i < COUNT_OF(levels[0]); i++)
            if (levels[level][i] == kind)
                return (int)level + 1;
    return 0;
}

// binary: cast (operator cast)*    A run of one precedence is one node, however long.
static Node *parse_binary(Parser *parser, int lowest) {
    Node *node = parse_cast(parser);
    for (int level; (level = precedence_of(parser->token->kind)) >= lowest; node = finish(parser)) {
        node = node_wrap(parser, NODE_BINARY);
        while (precedence_of(parser->token->kind) == level) {
            node->op = parser_take(parser);
            parse_binary(parser, level + 1);
        }
    }
    return node;
}

// conditional: binary (? expression? : conditional)?
Node *parse_conditional(Parser *parser) {
    Node *node = parse_binary(parser, 1);
    if (!parser_at(parser, '?'))
        return node;
    open_infix(parser, NODE_CONDITIONAL);
    if (!parser_at(parser, ':'))
        parse_expression(parser);
    parser_expect(parser, ':');
    parse_conditional(parser);
    return finish(parser);
}

// assignment: conditional (assignment-operator assignment)?
Node *parse_assignment(Parser *parser) {
    Node *node = parse_conditional(parser);
    int kind = parser->token->kind;
    if (kind != '=' && (kind < TOKEN_ADD_ASSIGN || kind > TOKEN_OTHER_ASSIGN))
        return node;
    open_infix(parser, NODE_ASSIGNMENT);
    parse_assignment(parser);
    return finish(parser);
}

// expression: assignment (, assignment)*
Node *parse_expression(Parser *parser) {
    Node *node = parse_assignment(parser);
    if (!parser_at(parser, ','))
        return node;
    node = node_wrap(parser, NODE_BINARY);
    while (parser_at(parser, ',')) {
        node->op = parser_take(parser);
        parse_assignment(parser);
    }
    return finish(parser);
}
