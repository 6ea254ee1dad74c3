// The functions that a file declares, and what their heads say of their parameters.
#include "front/cxx/cxx.h"

#include <string.h>

// What has been seen of a declaration so far.
typedef struct {
    const Token *parameters;
    bool is_template, has_equals, has_initializers;
    bool opens_class, opens_namespace;
} Head;

static void list_within(Cxx *cxx, Span span, bool is_in_class);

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
                                         is_in_class || name[-1].kind == ':'});
}

// Returns whether the declaration ends with it.
static bool take_brace(Cxx *cxx, const Head *head, const Token *brace, bool is_in_class) {
    if (head->parameters && !head->has_equals) {
        bool is_initializer =
            head->has_initializers && (brace[-1].kind == TOKEN_IDENTIFIER || brace[-1].kind == '>');
        if (!is_initializer)
            add_function(cxx, head, brace, is_in_class);
        return !is_initializer;
    }
    if (!head->has_equals && (head->opens_class || head->opens_namespace))
        list_within(cxx, cxx_inside(cxx, brace), head->opens_class);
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
    head->has_equals |= token->kind == '=' && !head->parameters;
    head->has_initializers |= head->parameters && is_lone_colon(token);
    head->opens_class |=
        token->kind == TOKEN_STRUCT || token->kind == TOKEN_UNION || token_is(token, "class");
    head->opens_namespace |=
        token_is(token, "namespace") || (token->kind == TOKEN_STRING && token[1].kind == '{');
    return cxx_skip(cxx, token);
}

static void list_within(Cxx *cxx, Span span, bool is_in_class) {
    Head head = {0};
    for (const Token *token = span.first; token < span.end;) {
        if (token->kind == ';' && head.parameters)
            add_function(cxx, &head, NULL, is_in_class);
        bool ends = token->kind == ';' ||
                    (token->kind == '{' && take_brace(cxx, &head, token, is_in_class));
        token = take_token(cxx, &head, token);
        head = ends ? (Head){0} : head;
    }
}

void cxx_list_functions(Cxx *cxx) {
    list_within(cxx, (Span){cxx->first + 1, cxx->last}, false);
}

const Function *cxx_function_around(const Cxx *cxx, const Token *token) {
    size_t before = LIST_BISECT(each, &cxx->functions, each->parameters < token);
    const Function *function = before ? &cxx->functions.items[before - 1] : NULL;
    return function && function->body && token > function->body &&
                   token < cxx_partner(cxx, function->body)
               ? function
               : NULL;
}

// A declaration has a type before the name, and no arguments after it.
bool cxx_is_variable(const Cxx *cxx, const Token *name) {
    const Function *function = cxx_function_around(cxx, name);
    for (const Token *token = function ? function->parameters : name; token < name; token++) {
        const Token *before = token - 1;
        bool follows_type =
            is_plain_name(before) || before->kind == TOKEN_AUTO || before->kind == '*' ||
            before->kind == '&' || before->kind == TOKEN_AND || before->kind == '>' ||
            before->kind == TOKEN_CONST || before->kind == TOKEN_ARITHMETIC ||
            before->kind == TOKEN_SHIFT || (before->kind == ',' && token[1].kind == '=');
        if (token->name == name->name && follows_type &&
            (token[1].kind != '(' || !cxx_is_function(cxx, name)))
            return true;
    }
    return false;
}

bool cxx_is_function(const Cxx *cxx, const Token *name) {
    LIST_EACH (function, &cxx->functions)
        if (function->name->name == name->name && name->name)
            return true;
    return false;
}

// It steps over the names of parameters, which are the identifiers that end one.
static const Token *next_in_type(const Token *token) {
    bool is_name = token[1].kind == TOKEN_IDENTIFIER &&
                   (token[2].kind == ',' || token[2].kind == ')') && token->kind != '(' &&
                   token->kind != ',' && token->kind != ':';
    return token + 1 + is_name;
}

static bool have_same_parameters(const Cxx *cxx, const Function *one, const Function *other) {
    const Token *left = one->parameters, *right = other->parameters, *end = cxx_partner(cxx, left);
    for (; left < end; left = next_in_type(left), right = next_in_type(right))
        if (left->kind != right->kind || left->name != right->name)
            return false;
    return right == cxx_partner(cxx, other->parameters);
}

// A member's name may be a variable's too, so only free functions count.
bool cxx_is_overloaded(const Cxx *cxx, const Token *name) {
    const Function *first = NULL;
    LIST_EACH (function, &cxx->functions) {
        if (function->name->name != name->name || (function->is_member && name[-1].kind != ':'))
            continue;
        if (function->is_template || (first && !have_same_parameters(cxx, first, function)))
            return true;
        first = function;
    }
    return false;
}

// A type's own name may hide a reference.
static char hint_of_parameter(const Cxx *cxx, Span parameter) {
    bool is_const = false, is_doubtful = false;
    for (const Token *token = parameter.first; token < parameter.end && token->kind != '=';) {
        if (token->kind == TOKEN_AND || (token->kind == '(' && token[1].kind == '&'))
            return 'R';
        if (token->kind == '&')
            return is_const ? 'C' : 'R';
        is_const = token->kind == TOKEN_CONST || (is_const && token->kind != '*');
        bool is_type = token->name && token + 1 < parameter.end && token[1].kind != '=';
        is_doubtful = token->kind != '*' && (is_doubtful || token_is(token, "decltype") ||
                                             (is_type && strcasestr(token->name->text, "ref")));
        const Token *close = token->kind == '<' ? cxx_close_angle(cxx, token) : NULL;
        token = close ? close + 1 : cxx_skip(cxx, token);
    }
    return is_doubtful ? 'U' : 'V';
}

static const Token *end_of_parameter(const Cxx *cxx, Span rest) {
    while (rest.first < rest.end && rest.first->kind != ',') {
        const Token *close = rest.first->kind == '<' ? cxx_close_angle(cxx, rest.first) : NULL;
        rest.first = close ? close + 1 : cxx_skip(cxx, rest.first);
    }
    return rest.first < rest.end ? rest.first : rest.end;
}

// 0 if it cannot take so many arguments.
static char hint_of_function(const Cxx *cxx, const Function *function, size_t index, size_t count) {
    Span rest = cxx_inside(cxx, function->parameters);
    char hint = 0;
    for (size_t at = 0; rest.first < rest.end; at++) {
        Span parameter = {rest.first, end_of_parameter(cxx, rest)};
        bool is_pack = cxx_find(cxx, parameter, TOKEN_ELLIPSIS) < parameter.end;
        if (at == index || (is_pack && at < index))
            hint = hint_of_parameter(cxx, parameter);
        if (is_pack || at + 1 >= count)
            return hint;
        rest.first = parameter.end + 1;
    }
    return 0;
}

// The standard library's functions count only for a name that is theirs alone, or is qualified so.
char cxx_hint(const Cxx *cxx, const Token *name, size_t index, size_t count) {
    char hints[2] = {0};
    LIST_EACH (function, &cxx->functions) {
        char *hint = &hints[function->name->file->is_system], own = 0;
        if (function->name->name == name->name)
            own = hint_of_function(cxx, function, index, count);
        if (own)
            *hint = (char)(!*hint || *hint == own ? own : 'U');
    }
    bool is_standard = name[-1].kind == ':' && name - 3 > cxx->first && token_is(name - 3, "std");
    return (char)((is_standard ? 0 : hints[0]) ?: hints[1] ?: 'U');
}
