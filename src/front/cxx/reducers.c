// `T cilk_reducer(i, r)` becomes a class, and a name that was declared with it becomes a view
// wherever it is surely in an expression. See include/heddle/cxx/hyper.h.
#include "front/cxx/cxx.h"

#include <string.h>

typedef struct {
    Cxx *cxx;
    Map aliases; // names of reducers' types
    Map scopes;  // for a reducer's name, the index of the token at which it goes out of scope
    Map members; // the names of those that are members
} Reducers;

static void mark_use(Reducers *reducers, const Token *name);

static uint64_t key_of(const Token *name) {
    return (uintptr_t)name->name;
}

static void wrap(Cxx *cxx, const Token *first, const Token *last, const char *before,
                 const char *after) {
    Mark *left = cxx_mark(cxx, first), *right = cxx_mark(cxx, last);
    left->before = arena_format(&cxx->arena, "%s%s", before, left->before ?: "");
    right->after = arena_format(&cxx->arena, "%s%s", right->after ?: "", after);
}

static bool is_in_type(const Token *token) {
    return (token->kind == TOKEN_IDENTIFIER &&
            !is_among(token, "mutable friend virtual using new")) ||
           token->kind == '*' || (token->kind == ':' && !is_lone_colon(token)) ||
           (token->kind >= TOKEN_VOID && token->kind <= TOKEN_RESTRICT);
}

// The first token of the type that ends just before this one.
static const Token *start_of_type(const Cxx *cxx, const Token *token) {
    for (;;) {
        const Token *before = token - 1, *angle = cxx_open_angle(cxx, before);
        if (angle && !token_is(angle - 1, "template"))
            token = angle;
        else if (before->kind == ')' &&
                 is_among(cxx_partner(cxx, before) - 1, "decltype __typeof__ typeof"))
            token = cxx_partner(cxx, before) - 1;
        else if (is_in_type(before))
            token = before;
        else
            return token;
    }
}

static void declare(Reducers *reducers, const Token *name) {
    Cxx *cxx = reducers->cxx;
    const Token *bracket = cxx_enclosing(cxx, name), *end = cxx->last;
    if (bracket && bracket->kind == '(') {
        const Token *after = cxx_skip(cxx, bracket);
        while (after->kind && after->kind != '{' && after->kind != ';' && after->kind != ')' &&
               after->kind != '}')
            after = cxx_skip(cxx, after);
        end = cxx_skip(cxx, after);
    } else if (bracket && cxx_function_around(cxx, name)) {
        end = cxx_partner(cxx, bracket);
    } else if (bracket) {
        map_set(&reducers->members, key_of(name), 1);
        for (const Token *earlier = bracket; earlier < name; earlier++)
            if (earlier->name == name->name)
                mark_use(reducers, earlier);
    }
    if ((uint64_t)(end - cxx->first) > map_get(&reducers->scopes, key_of(name)))
        map_set(&reducers->scopes, key_of(name), (uint64_t)(end - cxx->first));
}

// `type` is a reducer's. Returns the token after the name that it declares, if any.
static const Token *take_declaration(Reducers *reducers, Span type) {
    const Token *name = type.end;
    if (type.first[-1].kind == '=' && type.first - 3 > reducers->cxx->first &&
        token_is(type.first - 3, "using"))
        map_set(&reducers->aliases, key_of(type.first - 2), 1);
    while (name->kind == '*' || name->kind == '&' || name->kind == TOKEN_CONST ||
           name->kind == TOKEN_RESTRICT)
        name++;
    if (name->kind != TOKEN_IDENTIFIER)
        return type.end;
    if (type.first[-1].kind == TOKEN_TYPEDEF) {
        map_set(&reducers->aliases, key_of(name), 1);
        return name + 1;
    }
    declare(reducers, name);
    const Token *bracket = cxx_enclosing(reducers->cxx, name);
    for (const Token *token = name;
         (!bracket || bracket->kind == '{') && token->kind && token->kind != ';' &&
         token->kind != '}' && token[-1].kind != ')';
         token = cxx_skip(reducers->cxx, token))
        if (token->kind == ',' && token[1].kind == TOKEN_IDENTIFIER)
            declare(reducers, token + 1);
    // What it is bound to must stay a reducer.
    return name > type.end && name[1].kind == '=' && name[2].kind == TOKEN_IDENTIFIER &&
                   name[3].kind == ';'
               ? name + 3
               : name + 1;
}

static const Token *take_keyword(Reducers *reducers, const Token *keyword) {
    Cxx *cxx = reducers->cxx;
    const Token *first = start_of_type(cxx, keyword), *open = keyword + 1;
    if (first == keyword || open->kind != '(' ||
        cxx_find_comma(cxx, cxx_inside(cxx, open)) == cxx_partner(cxx, open)) {
        cxx_error(cxx, keyword,
                  "in C++, write a reducer as 'T cilk_reducer(identity, reduce) name'");
        return open;
    }
    const Token *close = cxx_partner(cxx, open);
    wrap(cxx, first, close, " " CXX "__hyper<", "");
    cxx_mark(cxx, keyword)->instead = "";
    cxx_mark(cxx, open)->instead = ",";
    cxx_mark(cxx, close)->instead = " >";
    for (const Token *token = open + 1; token < close; token = cxx_skip_term(cxx, token))
        if ((token_is(token, "0") || token_is(token, "__null")) &&
            (token[1].kind == ',' || token + 1 == close))
            cxx_mark(cxx, token)->instead = "nullptr";
    return take_declaration(reducers, (Span){first, close + 1});
}

static const Token *take_alias(Reducers *reducers, const Token *alias) {
    const Token *close = alias[1].kind == '<' ? cxx_close_angle(reducers->cxx, alias + 1) : NULL;
    return take_declaration(reducers,
                            (Span){start_of_type(reducers->cxx, alias), (close ?: alias) + 1});
}

// The first token of `a.b[i]->name`, or of `a::name`.
static const Token *start_of_postfix(const Cxx *cxx, const Token *token) {
    for (;;) {
        if (token[-1].kind == ':' && !is_lone_colon(token - 1) &&
            token[-3].kind == TOKEN_IDENTIFIER) {
            token -= 3;
        } else if (token[-1].kind == ':' && !is_lone_colon(token - 1)) {
            return token[-3].kind == '>' ? NULL : token - 2;
        } else if (token[-1].kind == '.' || token[-1].kind == TOKEN_ARROW) {
            for (token -= 2; token->kind == ')' || token->kind == ']';) {
                token = cxx_partner(cxx, token);
                token -= is_plain_name(token - 1) || token[-1].kind == ']' || token[-1].kind == ')';
            }
            if (token[-1].kind == '>' || (!token->name && token->kind != '('))
                return NULL;
        } else {
            return token;
        }
    }
}

// A function may take the reducer itself, unless it is the library's.
static bool may_pass_reducer(const Cxx *cxx, Span use) {
    if ((use.first[-1].kind != '(' && use.first[-1].kind != ',') ||
        (use.end->kind != ')' && use.end->kind != ','))
        return false;
    const Token *bracket = cxx_enclosing(cxx, use.first), *callee = bracket ? bracket - 1 : NULL;
    if (!bracket || bracket->kind != '(')
        return true;
    if (!is_plain_name(callee) && callee->kind != '>' && callee->kind != ')' && callee->kind != ']')
        return callee->kind == TOKEN_ADDRESSOF;
    bool is_standard = callee[-1].kind == ':' && token_is(callee - 3, "std") &&
                       !is_among(callee, "ref addressof forward move");
    return !is_standard && !(callee->name && strstr(callee->name->text, "printf"));
}

static void mark_use(Reducers *reducers, const Token *name) {
    Cxx *cxx = reducers->cxx;
    Span use = {start_of_postfix(cxx, name), name + 1};
    while (use.end->kind == '[')
        use.end = cxx_skip(cxx, use.end);
    if (!use.first || !cxx_function_around(cxx, name) || use.end->kind == '(' ||
        use.end->kind == ':' || use.end->kind == '{' || use.end->kind == ']')
        return;
    const Token *before = use.first - 1;
    if (before->kind == '*' && before[-1].kind == '(' && use.end->kind == ')' &&
        use.end[1].kind == '.')
        return wrap(cxx, before, use.end - 1, CXX "__view(", ")");
    bool selects = use.end->kind == '.' || use.end->kind == TOKEN_ARROW;
    bool may_be_declared =
        is_plain_name(before) ||
        (before->kind >= TOKEN_FIRST_KEYWORD && before->kind <= TOKEN_LAST_SPECIFIER) ||
        before->kind == '*' || before->kind == '&' || before->kind == TOKEN_AND ||
        before->kind == '>' || before->kind == ',' || before->kind == '[' || before->kind == ')' ||
        (before->kind == TOKEN_SHIFT && *before->text == '>');
    bool is_argument = (before->kind == ',' || before->kind == '(') &&
                       (use.end->kind == ')' || use.end->kind == ',');
    if (selects || (is_argument ? !may_pass_reducer(cxx, use) : !may_be_declared))
        wrap(cxx, use.first, use.end - 1,
             use.end->kind == TOKEN_ARROW ? " " CXX "__view_through(" : " " CXX "__view(", ")");
}

static bool is_reducer(const Reducers *reducers, const Token *name) {
    if (name[-1].kind == '.' || name[-1].kind == TOKEN_ARROW)
        return map_get(&reducers->members, key_of(name));
    return map_get(&reducers->scopes, key_of(name)) > (uint64_t)(name - reducers->cxx->first);
}

void cxx_mark_reducers(Cxx *cxx) {
    Reducers reducers = {.cxx = cxx};
    const SourceFile *ours = NULL;
    for (const Token *token = cxx->first + 1; token < cxx->last;) {
        ours = token->kind == TOKEN_HYPEROBJECT ? token->file : ours;
        if (token->kind == TOKEN_HYPEROBJECT) {
            token = take_keyword(&reducers, token);
        } else if (token->name && map_get(&reducers.aliases, key_of(token))) {
            token = take_alias(&reducers, token);
        } else {
            if (token->name && is_reducer(&reducers, token) &&
                (!token->file->is_system || (ours && token->file->name == ours->name)))
                mark_use(&reducers, token);
            token++;
        }
    }
    map_free(&reducers.aliases);
    map_free(&reducers.scopes);
    map_free(&reducers.members);
}
