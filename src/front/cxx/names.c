// What a name in a spawn may stand for.
#include "front/cxx/cxx.h"

static bool follows_type(const Cxx *cxx, const Token *name) {
    const Token *before = name - 1;
    return is_plain_name(before) || before->kind == TOKEN_AUTO || before->kind == TOKEN_CONST ||
           before->kind == TOKEN_ARITHMETIC ||
           (is_closing_angle(before) && cxx_open_angle(cxx, before));
}

// As in `int low, high(n);` and `auto [low, high] =`, but not `{low, high(n)}`.
static bool is_listed(const Cxx *cxx, const Token *name) {
    const Token *bracket = cxx_enclosing(cxx, name);
    if (!bracket || (name[-1].kind != ',' && name[-1].kind != '['))
        return false;
    Span rest = {name, cxx_partner(cxx, bracket)};
    return bracket->kind == '[' ? name[1].kind != '(' : cxx_find(cxx, rest, ';') < rest.end;
}

static bool is_out_of_scope(const Cxx *cxx, const Token *declared, const Token *use) {
    const Token *block = cxx_enclosing(cxx, declared);
    return block && block->kind == '{' && cxx_partner(cxx, block) < use;
}

// `a * f(b)` is taken for a call if there is such a function.
static bool shows_variable(const Cxx *cxx, const Token *name) {
    int before = name[-1].kind;
    if (follows_type(cxx, name) || is_listed(cxx, name) ||
        (name[1].kind == '=' && before != '.' && before != TOKEN_ARROW))
        return true;
    return (before == '*' || before == '&' || before == TOKEN_AND) &&
           (name[1].kind != '(' || !cxx_is_function(cxx, name));
}

// The last token before this one that may declare it, within its function; or NULL.
const Token *cxx_find_variable(const Cxx *cxx, const Token *name) {
    const Function *function = cxx_function_around(cxx, name);
    for (const Token *token = name - 1; function && token > function->parameters; token--)
        if (token->name == name->name && shows_variable(cxx, token) &&
            !is_out_of_scope(cxx, token, name))
            return token;
    return NULL;
}

bool cxx_is_variable(const Cxx *cxx, const Token *name) {
    return cxx_find_variable(cxx, name);
}

bool cxx_is_standard(const Cxx *cxx, const Token *name) {
    return name[-1].kind == ':' && name - 3 > cxx->first && token_is(name - 3, "std");
}

bool cxx_is_data(const Cxx *cxx, const Token *name) {
    return !cxx_is_standard(cxx, name) && map_get(&cxx->data, (uintptr_t)name->name);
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

static bool is_visible(const Cxx *cxx, const Function *function, const Token *name) {
    const Token *scope = cxx_enclosing(cxx, function->name);
    while (scope && token_is(scope - 1, "namespace"))
        scope = cxx_enclosing(cxx, scope);
    return function->name < name &&
           (!scope || is_scope_operator(name - 2) || name < cxx_partner(cxx, scope));
}

bool cxx_has_auto(const Cxx *cxx, const Token *parameters) {
    Span all = cxx_inside(cxx, parameters);
    return cxx_find(cxx, all, TOKEN_AUTO) < all.end;
}

bool cxx_is_lone_function(const Cxx *cxx, const Token *name) {
    bool is_found = false;
    LIST_EACH (function, &cxx->functions) {
        if (function->name->name != name->name)
            continue;
        if (function->is_member || cxx_has_auto(cxx, function->parameters))
            return false;
        is_found = is_found || is_visible(cxx, function, name);
    }
    return is_found && !cxx_is_overloaded(cxx, name);
}

const Token *cxx_generic_parameters(const Cxx *cxx, const Token *callee) {
    const Token *variable = callee->name ? cxx_find_variable(cxx, callee) : NULL;
    const Token *lambda = variable && variable[-1].kind == TOKEN_AUTO && variable[1].kind == '='
                              ? variable + 2
                              : callee;
    if (lambda->kind != '[')
        return NULL;
    const Token *next = cxx_skip(cxx, lambda);
    if (next->kind != '<')
        return next->kind == '(' && cxx_has_auto(cxx, next) ? next : NULL;
    next = cxx_find(cxx, (Span){next, cxx->last}, '(');
    return next->kind ? next : NULL;
}
