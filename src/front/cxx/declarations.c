// Lists what a file declares outside its functions' bodies.
#include "front/cxx/cxx.h"

// What has been seen of a declaration so far.
typedef struct {
    const Token *first, *parameters;
    const Token *owner, *generic; // as in Function
    const Token *tag;             // the name of the class or namespace that it opens
    bool has_bases, is_friend;
    bool is_template, has_equals, has_initializers;
    bool opens_class, opens_namespace;
} Head;

static void list_within(Cxx *cxx, Span span, const Token *owner, bool is_in_class);

static bool takes_parentheses(const Token *word) {
    return word->kind == TOKEN_ATTRIBUTE || word->kind == TOKEN_ALIGNAS ||
           word->kind == TOKEN_TYPEOF || word->kind == TOKEN_HYPEROBJECT ||
           word->kind == TOKEN_ASM ||
           is_among(word, "decltype __decltype __declspec noexcept throw explicit requires");
}

static void add_function(Cxx *cxx, const Head *head, const Token *body, bool is_in_class) {
    const Token *name = head->parameters - 1,
                *angle = name->kind == '>' ? cxx_open_angle(cxx, name) : NULL;
    name = angle ? angle - 1 : name;
    LIST_ADD(&cxx->functions, (Function){name, head->parameters, body, head->is_template,
                                         is_in_class || name[-1].kind == ':', head->owner,
                                         head->generic, head->is_friend});
}

// As in `requires requires (T x) {`. A clause's own parentheses may stand before a body.
static bool opens_requirements(const Cxx *cxx, const Token *brace) {
    const Token *word = (brace[-1].kind == ')' ? cxx_partner(cxx, brace - 1) : brace) - 1;
    return token_is(word, "requires") && (word[-1].kind == TOKEN_AND || word[-1].kind == TOKEN_OR ||
                                          is_among(word - 1, "requires and or"));
}

// Returns whether the declaration ends with it.
static bool take_brace(Cxx *cxx, const Head *head, const Token *brace, bool is_in_class) {
    if (opens_requirements(cxx, brace))
        return false;
    if (head->parameters && !head->has_equals) {
        bool is_initializer = head->has_initializers &&
                              (brace[-1].kind == TOKEN_IDENTIFIER || is_closing_angle(brace - 1));
        if (!is_initializer)
            add_function(cxx, head, brace, is_in_class);
        return !is_initializer;
    }
    if (!head->has_equals && (head->opens_class || head->opens_namespace)) {
        cxx_mark(cxx, brace)->opens_scope = true;
        list_within(cxx, cxx_inside(cxx, brace), head->tag, head->opens_class);
    }
    return head->opens_namespace;
}

// The name of an operator may be a bracket, or hold one of the signs that matter here.
static const Token *skip_operator(const Cxx *cxx, const Token *word) {
    const Token *token = cxx_skip(cxx, word + 1);
    while (token->kind && token->kind != '(' && token->kind != ';' && token->kind != '}')
        token = cxx_skip(cxx, token);
    return token;
}

static const Token *take_token(const Cxx *cxx, Head *head, const Token *token) {
    if (token_is(token, "operator") && !head->parameters)
        return skip_operator(cxx, token);
    const Token *close =
        token->kind == '<' && !head->has_equals ? cxx_close_angle(cxx, token) : NULL;
    if (close)
        return close + 1;
    if (token->kind == '(' && !head->parameters && !head->has_equals &&
        !takes_parentheses(token - 1))
        head->parameters = token;
    head->is_template |= token_is(token, "template");
    if (token_is(token, "template") && token[1].kind == '<')
        head->generic = token + 1;
    head->is_friend |= token_is(token, "friend");
    head->has_bases |= is_lone_colon(token);
    if ((head->opens_class || head->opens_namespace) && !head->has_bases &&
        token->kind == TOKEN_IDENTIFIER && !token_is(token, "final"))
        head->tag = token;
    head->has_equals |= token->kind == '=' && !head->parameters;
    head->has_initializers |= head->parameters && is_lone_colon(token);
    head->opens_class |=
        token->kind == TOKEN_STRUCT || token->kind == TOKEN_UNION || token_is(token, "class");
    head->opens_namespace |=
        token_is(token, "namespace") || (token->kind == TOKEN_STRING && token[1].kind == '{');
    return cxx_skip(cxx, token);
}

static bool ends_declarator(const Token *token) {
    return token->kind == ';' || token->kind == ',' || token->kind == '=' || token->kind == '{' ||
           token->kind == '[' || is_lone_colon(token) ||
           (token->kind == '(' && token[1].kind == TOKEN_NUMBER);
}

// `struct Node *next;` declares data, and `struct Node;` does not.
static bool declares_data(const Head *head, const Token *name) {
    return !head->opens_namespace && head->first->kind != TOKEN_TYPEDEF &&
           !token_is(head->first, "using") && (!head->opens_class || name[-1].kind == '*') &&
           (!head->has_equals || name[-1].kind == ',');
}

// An alias for a reference ends in `&;` or in `& name;`.
static void take_name(Cxx *cxx, const Head *head, const Token *token) {
    if (token->file->is_system)
        return;
    if (token->kind == '&' && token[1].kind == ';' && token_is(head->first, "using"))
        map_set(&cxx->references, (uintptr_t)head->first[1].name, 1);
    if (token->name && token[-1].kind == ':' && token_is(head->first, "using"))
        map_set(&cxx->imported, (uintptr_t)token->name, 1);
    if (token->kind != TOKEN_IDENTIFIER || head->parameters || !ends_declarator(token + 1))
        return;
    if (head->first->kind == TOKEN_TYPEDEF && token[-1].kind == '&')
        map_set(&cxx->references, (uintptr_t)token->name, 1);
    else if (declares_data(head, token))
        map_set(&cxx->data, (uintptr_t)token->name, 1);
}

static void list_within(Cxx *cxx, Span span, const Token *owner, bool is_in_class) {
    Head head = {.first = span.first, .owner = owner};
    for (const Token *token = span.first; token < span.end;) {
        if (token->kind == ';' && head.parameters)
            add_function(cxx, &head, NULL, is_in_class);
        bool ends = token->kind == ';' ||
                    (token->kind == '{' && take_brace(cxx, &head, token, is_in_class));
        ends |= is_among(token - 1, "public protected private") && token->kind == ':' &&
                token == head.first + 1;
        take_name(cxx, &head, token);
        token = take_token(cxx, &head, token);
        head = ends ? (Head){.first = token, .owner = owner} : head;
    }
}

void cxx_list_functions(Cxx *cxx) {
    list_within(cxx, (Span){cxx->first + 1, cxx->last}, NULL, false);
}

const Function *cxx_function_around(const Cxx *cxx, const Token *token) {
    size_t before = LIST_BISECT(each, &cxx->functions, each->parameters < token);
    const Function *function = before ? &cxx->functions.items[before - 1] : NULL;
    return function && function->body && token > function->body &&
                   token < cxx_partner(cxx, function->body)
               ? function
               : NULL;
}
