// Half the calls of a recursion end at its base case, which a host does not inline out of a
// function that spawns. As in lower/emit_base_case.c, the function's own calls of itself go through
// a copy:
//
//     struct base {
//         static auto call(int n) -> decltype(fib(n)) { if (n < 2) return n; return fib(n); }
//     };
//
// That is done only where nothing else can be meant by the name, and the parameters are scalars.
#include "front/cxx/cxx.h"

#include <string.h>

// NULL if they are not all plainly scalars.
static const char *name_parameters(Cxx *cxx, Span all) {
    Text names = {0};
    bool fine = all.first < all.end;
    for (Span each = {.first = all.first}; fine && each.first < all.end;
         each.first = each.end + 1) {
        each.end = cxx_find(cxx, (Span){each.first, all.end}, ',');
        const Token *name = each.end - 1, *type = name - 1;
        fine =
            name > each.first && name->kind == TOKEN_IDENTIFIER &&
            cxx_find(cxx, each, '=') == each.end && cxx_find(cxx, each, '<') == each.end &&
            (type->kind == TOKEN_ARITHMETIC || type->kind == '*' ||
             (type->kind == TOKEN_IDENTIFIER &&
              is_among(type, "size_t ssize_t ptrdiff_t int32_t uint32_t int64_t uint64_t bool")));
        text_print(&names, "%s%.*s", names.length ? ", " : "", (int)name->length, name->text);
    }
    const char *list = arena_adopt_text(&cxx->arena, &names);
    return fine ? list : NULL;
}

// Whether it can be evaluated twice.
static bool is_repeatable(Span span) {
    for (const Token *token = span.first; token < span.end; token++)
        if (is_assignment(token) || token->kind == TOKEN_INCREMENT ||
            token->kind == TOKEN_DECREMENT || token->kind >= TOKEN_FIRST_KEYWORD ||
            token->kind == '{' || token->kind == '[' || token->kind == ';' ||
            token->kind == TOKEN_ARROW || token->kind == '.' ||
            (token->kind == '(' && token > span.first && token[-1].kind == TOKEN_IDENTIFIER))
            return false;
    return true;
}

// The function's first statement, if it is an `if` that only returns.
static Span find_base_case(Cxx *cxx, const Function *function) {
    const Token *test = function->body + 1;
    if (test->kind != TOKEN_IF || test[1].kind != '(' || !is_repeatable(cxx_inside(cxx, test + 1)))
        return (Span){0};
    const Token *then = cxx_skip(cxx, test + 1), *end = cxx_statement_end(cxx, then);
    Span result = then->kind == '{' ? cxx_inside(cxx, then) : (Span){then, end};
    bool only_returns = result.first->kind == TOKEN_RETURN && result.end[-1].kind == ';' &&
                        is_repeatable((Span){result.first + 1, result.end - 1});
    return only_returns ? (Span){test, end} : (Span){0};
}

static bool has_deduced_result(const Function *function) {
    for (const Token *token = function->name;
         token->kind && token->kind != ';' && token->kind != '}' && token->kind != '{'; token--)
        if (token->kind == TOKEN_AUTO)
            return true;
    return false;
}

const char *cxx_mark_base_case(Cxx *cxx, const Function *function) {
    Span body = cxx_inside(cxx, function->body), base_case = find_base_case(cxx, function);
    const Token *name = function->name;
    const char *names = name_parameters(cxx, cxx_inside(cxx, function->parameters));
    if (!cxx->options->optimizing || cxx->options->target != LOWER_TO_SCHEDULER ||
        !base_case.first || !names || function->is_member || name->kind != TOKEN_IDENTIFIER ||
        cxx_is_overloaded(cxx, name) || has_deduced_result(function))
        return "";
    for (const Token *token = base_case.end; token < body.end; token++)
        if (token->name == name->name &&
            (token[1].kind != '(' || cxx_is_variable(cxx, token) || token[-1].kind == TOKEN_STRUCT))
            return "";
    for (const Token *token = base_case.end; token < body.end; token++)
        if (token->name == name->name && token[-1].kind != '.' && token[-1].kind != TOKEN_ARROW &&
            token[-1].kind != ':')
            cxx_mark(cxx, token)->instead = "__heddle_base::__call";
    return arena_format(&cxx->arena,
                        "struct __heddle_base { static" ALWAYS_INLINE
                        "auto __call(%s) -> decltype(%s(%s)) { %s return %s(%s); } };",
                        cxx_spell(cxx, cxx_inside(cxx, function->parameters)), name->name->text,
                        names, cxx_spell(cxx, base_case), name->name->text, names);
}
