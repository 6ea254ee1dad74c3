// How the callee of a spawn takes each argument, as far as the text shows.
#include "front/cxx/cxx.h"

#include <string.h>

// A view is one in effect: a copy of the container would not do.
static bool may_name_reference(const Cxx *cxx, const Token *type) {
    return strcasestr(type->name->text, "ref") ||
           is_among(type, "span string_view wstring_view basic_string_view") ||
           map_get(&cxx->references, (uintptr_t)type->name);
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
                                             (is_type && may_name_reference(cxx, token)));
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

// The parameter that takes one of `count` arguments; it is empty if there cannot be so many.
// `place` gets the argument's place in a pack.
static Span parameter_for(const Cxx *cxx, const Token *parameters, size_t index, size_t count,
                          size_t *place) {
    Span rest = cxx_inside(cxx, parameters), found = {0};
    for (size_t at = 0; rest.first < rest.end; at++) {
        Span parameter = {rest.first, end_of_parameter(cxx, rest)};
        bool is_pack = cxx_find(cxx, parameter, TOKEN_ELLIPSIS) < parameter.end;
        if (at == index || (is_pack && at < index)) {
            found = parameter;
            *place = index - at;
        }
        if (is_pack || at + 1 >= count)
            return found;
        rest.first = parameter.end + 1;
    }
    return (Span){0};
}

char cxx_hint_of(const Cxx *cxx, const Token *parameters, size_t index, size_t count) {
    size_t place;
    Span parameter = parameter_for(cxx, parameters, index, count, &place);
    return (char)(parameter.first ? hint_of_parameter(cxx, parameter) : 0);
}

// It is empty if the list is too short.
static Span item_at(const Cxx *cxx, Span list, size_t index) {
    for (; index && list.first < list.end; index--)
        list.first = end_of_parameter(cxx, list) + 1;
    return list.first < list.end ? (Span){list.first, end_of_parameter(cxx, list)} : (Span){0};
}

static Span inside_angles(const Cxx *cxx, const Token *open) {
    const Token *close = open && open->kind == '<' ? cxx_close_angle(cxx, open) : NULL;
    return close ? (Span){open + 1, close} : (Span){0};
}

static bool has_kind(const Cxx *cxx, Span span, int kind) {
    return cxx_find(cxx, span, kind) < span.end;
}

// The place among the template's parameters of the one that is this parameter's type; or -1.
static int deduced_from(const Cxx *cxx, const Function *function, Span parameter) {
    const Token *type = parameter.first + (parameter.first->kind == TOKEN_CONST);
    if (type[1].kind == ':' || type[1].kind == '<' || has_kind(cxx, parameter, '*'))
        return -1;
    Span all = inside_angles(cxx, function->generic), each;
    for (int at = 0; (each = item_at(cxx, all, (size_t)at)).first; at++)
        if (type->name && cxx_find(cxx, each, '=')[-1].name == type->name)
            return at;
    return -1;
}

// A template's explicit argument may make a reference of a parameter, as in `f<int &>(x)`.
static char hint_in_call(const Cxx *cxx, const Function *function, Call call, size_t index) {
    size_t place = 0;
    Span parameter = parameter_for(cxx, function->parameters, index, call.count, &place);
    if (!parameter.first)
        return 0;
    char hint = hint_of_parameter(cxx, parameter);
    int at = deduced_from(cxx, function, parameter);
    Span given =
        at < 0 ? (Span){0} : item_at(cxx, inside_angles(cxx, call.name + 1), (size_t)at + place);
    if (!given.first)
        return hint;
    char own = hint_of_parameter(cxx, (Span){given.first, given.end + 1});
    return (char)(hint == 'V' || own == 'R' ? own : hint);
}

static char merge(char hint, char other) {
    return (char)(!hint || !other || hint == other ? hint | other : 'U');
}

static bool is_qualified(const Token *name) {
    return is_scope_operator(name - 2);
}

static bool is_method(const Function *function) {
    return function->is_member && !function->is_friend;
}

static bool is_accessed(const Token *name) {
    const Token *before = name - 1 - token_is(name - 1, "template");
    return before->kind == '.' || before->kind == TOKEN_ARROW;
}

// The word of a type that ends here, before any template's arguments; or NULL.
static const Name *type_ending_at(const Cxx *cxx, const Token *last) {
    const Token *angle = is_closing_angle(last) ? cxx_open_angle(cxx, last) : NULL;
    last = angle ? angle - 1 : last;
    return last->kind == TOKEN_IDENTIFIER ? last->name : NULL;
}

static const Name *owner_of(const Cxx *cxx, const Function *function) {
    if (is_qualified(function->name))
        return type_ending_at(cxx, function->name - 3);
    return function->owner ? function->owner->name : NULL;
}

// As the variable of an earlier loop does, or the parameter of an earlier lambda.
static bool may_have_ended(const Cxx *cxx, const Token *declared, const Token *use) {
    const Token *head = cxx_enclosing(cxx, declared);
    if (!head || head->kind != '(' || head == cxx_function_around(cxx, use)->parameters)
        return false;
    const Token *body = cxx_skip(cxx, head);
    return body->kind != '{' || cxx_partner(cxx, body) < use;
}

// The class or namespace in which the text shows that a name is looked up first; or NULL.
static const Name *scope_of(const Cxx *cxx, const Token *name) {
    if (is_qualified(name))
        return type_ending_at(cxx, name - 3);
    const Token *access = name - 1 - token_is(name - 1, "template"), *object = access - 1;
    if (!is_accessed(name) || token_is(object, "this")) {
        const Function *around = cxx_function_around(cxx, name);
        return around && is_method(around) ? owner_of(cxx, around) : NULL;
    }
    bool is_plain = is_plain_name(object) && !is_accessed(object) && !is_qualified(object);
    const Token *declared = is_plain ? cxx_find_variable(cxx, object) : NULL;
    if (!declared || may_have_ended(cxx, declared, name) ||
        (declared[-1].kind == '*') != (access->kind == TOKEN_ARROW))
        return NULL;
    const Token *last = declared - 1;
    last -= last->kind == '*' || last->kind == '&' || last->kind == TOKEN_AND;
    return type_ending_at(cxx, last - (last->kind == TOKEN_CONST));
}

// A definition under a qualified name repeats a declaration.
static bool declares(const Function *function, const Token *name) {
    return function->name->name == name->name && !is_qualified(function->name);
}

static bool needs_more(const Cxx *cxx, const Function *function, size_t count) {
    Span next = item_at(cxx, cxx_inside(cxx, function->parameters), count);
    return next.first && !has_kind(cxx, next, '=') && !has_kind(cxx, next, TOKEN_ELLIPSIS);
}

// Whether the host can tell a member's parameters from its address.
static bool has_one_signature(const Cxx *cxx, const Function *function) {
    LIST_EACH (other, &cxx->functions)
        if (other != function && declares(other, function->name) && other->owner == function->owner)
            return false;
    return !function->is_template && !cxx_has_auto(cxx, function->parameters);
}

static bool is_scalar_word(const Token *token) {
    return token->kind == TOKEN_ARITHMETIC || token->kind == '*' ||
           is_among(token, "bool size_t ssize_t ptrdiff_t intptr_t uintptr_t int8_t int16_t "
                           "int32_t int64_t uint8_t uint16_t uint32_t uint64_t");
}

static bool has_scalar_type(const Cxx *cxx, Span parameter) {
    for (const Token *token = parameter.first; token < parameter.end && token->kind != '=';) {
        if (is_scalar_word(token))
            return true;
        token = inside_angles(cxx, token).end ?: cxx_skip(cxx, token);
    }
    return false;
}

// How the functions that a call may reach take an argument that is an lvalue.
typedef struct {
    char hint;
    bool copies, copies_object; // by value; and the same, of a type that may be a class
    bool reads, writes;         // by a const reference; by another, or by one that may be hidden
    bool forwards;              // by `T &&`, which would take a copy as gladly as the original
    const Name *read, *written; // the last words of the types of such references
} Overloads;

static void add_overload(const Cxx *cxx, Overloads *all, const Function *function, Call call,
                         size_t index) {
    char hint = hint_in_call(cxx, function, call, index);
    if (!hint || needs_more(cxx, function, call.count))
        return;
    size_t place;
    Span parameter = parameter_for(cxx, function->parameters, index, call.count, &place);
    const Token *sign = cxx_find(cxx, parameter, '&');
    const Name *type = type_ending_at(cxx, sign - 1) ?: sign[-1].name;
    all->hint = merge(all->hint, hint);
    if (hint == 'V') {
        all->copies = true;
        all->copies_object |= !has_scalar_type(cxx, parameter);
    } else if (hint == 'C') {
        all->reads = true;
        all->read = type;
    } else if (has_kind(cxx, parameter, TOKEN_AND)) {
        all->forwards |=
            deduced_from(cxx, function, parameter) >= 0 || has_kind(cxx, parameter, TOKEN_AUTO);
    } else {
        all->writes = true;
        all->written = hint == 'R' ? type : all->written;
    }
}

// A temporary is the child's own, whichever function takes it.
static bool may_be_lvalue(const Cxx *cxx, Span argument) {
    const Token *token = argument.first;
    if (argument.end[-1].kind == ')' && token->kind != '(' && token->kind != '*')
        return is_among(cxx_partner(cxx, argument.end - 1) - 1, "at front back top get");
    while (token->kind == '*')
        token++;
    if (token->kind == '[')
        return false;
    for (; token < argument.end; token = cxx_skip(cxx, token))
        if (token->kind != TOKEN_IDENTIFIER && token->kind != '.' && token->kind != TOKEN_ARROW &&
            token->kind != ':' && token->kind != '[' && token->kind != '(' &&
            token->kind != TOKEN_ELLIPSIS)
            return false;
    return !is_among(argument.first, "this true false nullptr __null");
}

static bool is_scalar_variable(const Cxx *cxx, Span argument) {
    const Token *declared =
        argument.end == argument.first + 1 ? cxx_find_variable(cxx, argument.first) : NULL;
    while (declared && (declared[-1].kind == '[' || declared[-1].kind == ';' ||
                        declared[-1].kind == '(' || declared[-1].kind == ')'))
        declared = cxx_find_variable(cxx, declared);
    if (!declared)
        return false;
    const Token *type = declared - 1 - (declared[-1].kind == '&');
    if (type->kind != ',')
        return is_scalar_word(type);
    while (type[-1].kind && type[-1].kind != ';' && type[-1].kind != '{' && type[-1].kind != '}')
        type--;
    return is_scalar_word(type + (type->kind == TOKEN_CONST));
}

static Passing judge(const Cxx *cxx, Overloads all, Span argument) {
    if (all.hint != 'U')
        return (Passing){.hint = (char)(all.hint ?: 'U')};
    if (!all.copies && all.written && all.written == all.read)
        return (Passing){.hint = 'R'};
    bool may_lose_write = all.forwards && (all.copies || all.reads);
    bool may_miss_copy =
        all.copies_object && (all.reads || all.writes) && !is_scalar_variable(cxx, argument);
    return (Passing){.hint = 'U',
                     .is_unsafe =
                         (may_lose_write || may_miss_copy) && may_be_lvalue(cxx, argument)};
}

static bool may_be_method(const Cxx *cxx, const Token *name) {
    const Function *around = cxx_function_around(cxx, name);
    return is_accessed(name) || is_qualified(name) || !around || around->is_member;
}

// The user's functions of that name disagree, so those that the call cannot reach are left out.
static Passing narrow(const Cxx *cxx, Call call, size_t index, Span argument) {
    const Token *name = call.name;
    bool is_imported = map_get(&cxx->imported, (uintptr_t)name->name);
    bool takes_methods = may_be_method(cxx, name);
    bool asks_host = is_accessed(name) && name[1].kind == '(' && !token_is(name - 2, "this") &&
                     argument.end[-1].kind != TOKEN_ELLIPSIS;
    const Name *scope = is_imported ? NULL : scope_of(cxx, name);
    Overloads in_scope = {0}, others = {0};
    LIST_EACH (function, &cxx->functions) {
        if (!declares(function, name) || function->name->file->is_system ||
            (is_method(function) ? !takes_methods : is_accessed(name)))
            continue;
        if (scope && !function->is_friend && owner_of(cxx, function) == scope)
            add_overload(cxx, &in_scope, function, call, index);
        if (!asks_host || is_imported || !has_one_signature(cxx, function))
            add_overload(cxx, &others, function, call, index);
    }
    // The object may as well be one of the library's, or the member an object itself.
    if (takes_methods && cxx_is_data(cxx, name))
        others.hint = 'U';
    LIST_EACH (function, &cxx->functions)
        if (others.hint && is_accessed(name) && declares(function, name) && is_method(function) &&
            function->name->file->is_system)
            add_overload(cxx, &others, function, call, index);
    Passing passing = judge(cxx, in_scope.hint ? in_scope : others, argument);
    passing.asks_host = asks_host;
    return passing;
}

// The standard library's functions count only for a name that is theirs alone, or is qualified so.
Passing cxx_passing(const Cxx *cxx, Call call, size_t index, Span argument) {
    char hints[2] = {0};
    LIST_EACH (function, &cxx->functions) {
        char *hint = &hints[function->name->file->is_system];
        if (function->name->name == call.name->name)
            *hint = merge(*hint, hint_in_call(cxx, function, call, index));
    }
    if (!hints[0] || cxx_is_standard(cxx, call.name))
        return (Passing){.hint = (char)(hints[1] && !cxx_is_data(cxx, call.name) ? hints[1] : 'U')};
    return hints[0] == 'U' ? narrow(cxx, call, index, argument) : (Passing){.hint = hints[0]};
}
