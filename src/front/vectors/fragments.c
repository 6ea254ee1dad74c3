#include "front/vectors/fragments.h"

#include "front/parser.h"
#include "front/vectors/glue.h"
#include "front/vectors/scan.h"

static const Token *opening_of(const Token *closing) {
    const Token *token = closing;
    for (int open = 0; token->kind != TOKEN_END; token--) {
        open += token->kind == ')' || token->kind == ']';
        open -= token->kind == '(' || token->kind == '[';
        if (open <= 0)
            break;
    }
    return token;
}

static bool opens_header(const Token *token) {
    if (token->kind != '(')
        return false;
    int kind = token[-1].kind;
    return kind == TOKEN_IF || kind == TOKEN_WHILE || kind == TOKEN_FOR || kind == TOKEN_SWITCH ||
           kind == TOKEN_CILK_FOR || token_is(token - 1, "constexpr");
}

static bool ends_statement(int kind) {
    return kind == ';' || kind == '{' || kind == '}' || kind == TOKEN_END;
}

// For a token in a statement's header, that is the statement's keyword.
static const Token *statement_start(const Token *token) {
    for (;;) {
        const Token *before = token - 1;
        if (ends_statement(before->kind) || before->kind == TOKEN_ELSE || before->kind == TOKEN_DO)
            return token;
        if (opens_header(before))
            return before - 1;
        if (before->kind == ')' || before->kind == ']')
            before = opening_of(before);
        if (opens_header(before) || before->kind == TOKEN_END)
            return token;
        token = before;
    }
}

// Of the statement's own expression, or header.
static const Token *last_token(const Token *start) {
    if (opens_header(start + 1))
        return token_closing(start + 1);
    const Token *token = start;
    while (!ends_statement(token->kind) && token->kind != ')')
        token = token_closing(token)->kind == TOKEN_END ? token_closing(token)
                                                        : token_closing(token) + 1;
    return token - 1;
}

static void parse_hints(Parser *parser, const Token *end) {
    while (parser->token < end) {
        if (!scan_is_hint(parser->token))
            parser->token++;
        else if (at_attribute(parser))
            parse_attributes(parser);
        else
            parse_cast(parser);
    }
}

static void parse_all(Parser *parser, const Token *end) {
    for (const Token *found; (found = scan_for_section(parser->token, end - 1));) {
        const Token *start = statement_start(found);
        bool is_statement =
            start >= parser->token && scan_has_unreduced_section(start, last_token(start));
        parse_hints(parser, is_statement ? start : found);
        if (parser->token > found)
            continue;
        if (is_statement)
            parse_statement(parser);
        else
            parse_cast(parser);
    }
    parse_hints(parser, end);
}

static void try_to_parse(Parser *parser, const Token *end) {
    if (!setjmp(parser->on_error))
        parse_all(parser, end);
}

bool fragments_parse(Unit *unit, const char *text, size_t length, Diagnostics *diagnostics) {
    *unit = (Unit){0};
    tokens_read(&unit->tokens, &unit->arena, text, length, DIALECT_CILK);
    glue_tokens(&unit->tokens);
    const Token *first = unit->tokens.list.items;
    Parser parser = {.unit = unit, .arena = &unit->arena, .token = first + 1};
    parser.open = unit->root = ARENA_NEW(&unit->arena, Node);
    unit->root->first = first + 1;
    unit->root->last = first + unit->tokens.list.count - 2;
    try_to_parse(&parser, unit->root->last + 1);
    LIST_FREE(&parser.in_scope);
    LIST_FREE(&parser.labels);
    LIST_EACH (error, &unit->errors) {
        diagnostics_add(diagnostics, LEVEL_ERROR, error->place, "%s", error->message);
        diagnostics_add(
            diagnostics, LEVEL_NOTE, (Place){.file = error->place.file},
            "in C++, sections go in a plain expression or an if; give a lambda, a `new` "
            "or a list in braces a name first");
    }
    return unit->errors.count == 0;
}
