// Lowers a whole file of C++.
#include "front/cxx/cxx.h"

#include <string.h>

static const Token *find_name(const Cxx *cxx, const char *name) {
    for (const Token *token = cxx->first; token < cxx->last; token++)
        if (token_is(token, name))
            return token;
    return NULL;
}

// A lambda does not inherit the instruction set of the function that it is in.
static const char *find_target(Cxx *cxx, const Function *function) {
    for (const Token *token = function->name;
         token->kind && token->kind != ';' && token->kind != '{' && token->kind != '}'; token--)
        if (is_among(token, "target __target__") && token[1].kind == '(' &&
            token[2].kind == TOKEN_STRING)
            return arena_format(&cxx->arena, " __attribute__((%s)) ",
                                cxx_spell(cxx, (Span){token, cxx_skip(cxx, token + 1)}));
    return "";
}

static bool has_target_pragma(const Token *from) {
    for (; from->kind; from++)
        for (const Pragma *pragma = from->pragmas; pragma; pragma = pragma->next)
            if (!pragma->file->is_system && strstr(pragma->text, "target") &&
                !strstr(pragma->text, "omp"))
                return true;
    return false;
}

static void lower_function(Cxx *cxx, const Function *function) {
    const Token *name = function->name;
    cxx->at.function = name->kind == TOKEN_IDENTIFIER ? name->name->text : "operator";
    cxx->target = find_target(cxx, function);
    cxx_lower_body(cxx, function->body, cxx_mark_base_case(cxx, function));
}

// Between functions there may be lambdas in initialisers, and bodies whose heads were not read.
static void lower_between(Cxx *cxx, Span span) {
    cxx->at.function = "lambda";
    cxx->target = "";
    for (const Token *token = span.first, *end; token < span.end; token = end) {
        bool opens_scope = cxx_mark(cxx, token)->opens_scope;
        end = token->kind == '{' && !opens_scope ? cxx_skip(cxx, token) : token + 1;
        if (opens_scope)
            cxx_write(cxx, token);
        else
            cxx_lower_expression(cxx, (Span){token, end});
    }
}

static void lower_file(Cxx *cxx, const Token *ready) {
    Text rest = {0}, *whole = cxx->output;
    const Token *next = ready + 2;
    text_add_bytes(whole, cxx->tokens.text, (size_t)(ready[1].text + 1 - cxx->tokens.text));
    cxx->written = ready + 1;
    cxx->output = &rest;
    LIST_EACH (function, &cxx->functions) {
        if (!function->body || function->body < next ||
            !cxx_has_keywords(cxx, cxx_inside(cxx, function->body)))
            continue;
        lower_between(cxx, (Span){next, function->body});
        lower_function(cxx, function);
        next = cxx_skip(cxx, function->body);
    }
    lower_between(cxx, (Span){next, cxx->last});
    cxx_write(cxx, cxx->last);
    text_add(whole, text_string(&cxx->sites));
    text_add_bytes(whole, text_string(&rest), rest.length);
    text_add_char(whole, '\n');
    text_free(&rest);
}

static bool check_order(Cxx *cxx, const Token *ready) {
    for (const Token *token = cxx->first; token < (ready ?: cxx->last); token++) {
        if (!token_is_cilk(token) || token->kind == TOKEN_ADDRESSOF)
            continue;
        cxx_error(
            cxx, token,
            "Cilk in C++ needs -std=c++11 or later, and <cilk/cilk.h> before its first keyword");
        return false;
    }
    return ready;
}

bool front_has_cxx_header(const char *text) {
    return strstr(text, "__heddle_cxx_ready");
}

LowerStatus front_lower_cxx(const char *text, size_t length, const LowerOptions *options,
                            Text *lowered, Diagnostics *diagnostics) {
    Cxx cxx = {.options = options, .diagnostics = diagnostics, .output = lowered};
    tokens_read(&cxx.tokens, &cxx.arena, text, length, DIALECT_CILK);
    cxx.first = cxx.tokens.list.items;
    cxx.last = cxx.first + cxx.tokens.list.count - 1;
    cxx.marks = memory_new(cxx.tokens.list.count * sizeof *cxx.marks);
    cxx.has_exceptions = find_name(&cxx, "__heddle_has_exceptions");
    const Token *ready = find_name(&cxx, "__heddle_cxx_ready");
    bool is_balanced = cxx_match_brackets(&cxx);
    if (is_balanced && check_order(&cxx, ready) && ready[1].kind == ';') {
        cxx.has_target_pragma = has_target_pragma(ready);
        cxx_list_functions(&cxx);
        cxx_mark_reducers(&cxx);
        lower_file(&cxx, ready);
    }
    free(cxx.marks);
    LIST_FREE(&cxx.functions);
    map_free(&cxx.data);
    map_free(&cxx.references);
    map_free(&cxx.imported);
    text_free(&cxx.sites);
    tokens_free(&cxx.tokens);
    arena_free(&cxx.arena);
    return diagnostics_have_error(diagnostics) ? LOWER_SYNTAX_ERROR : LOWER_DONE;
}
