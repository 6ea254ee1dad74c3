// Lowers Cilk in C++ to lambdas and the templates of include/heddle/cxx, which leave every type to
// the host. There is no parser of C++ here: only brackets, statements, and the shapes of heads and
// calls.
//
//     int fib(int n) { __region r(frame); try {
//         ...
//         __result<int> k; int x = k.__start();
//         __spawn(r, site, hints, probe, [&](auto &&a, auto &&b) { a = fib(b); }, x, n - 1);
//         int y = fib(n - 2);
//         r.__sync(site);
//         { __joiner j{r}; return x + y; }
//     } catch (...) { r.__keep(); } }
#pragma once

#include "base/map.h"
#include "front/token.h"

#define CXX "::__heddle::"
#define ALWAYS_INLINE " __attribute__((__always_inline__)) "
// Parameters by which the tools tell the lambda of a task from the user's own.
#define ITERATION CXX "__task __heddle_iteration"
#define STATEMENT CXX "__task __heddle_statement"

enum {
    CXX_MOST_DEPTH = 1000 // of brackets, and of statements
};

// From `first` up to `end`, which is not in it.
typedef struct {
    const Token *first, *end;
} Span;

// What is known of a token, and how it is to be written.
typedef struct {
    uint32_t partner;  // the index of a bracket's other half; or 0
    uint32_t keywords; // of spawns, syncs, scopes and loops, before it
    bool opens_scope;  // it is the brace of a namespace or a class, outside any function
    const char *before, *instead, *after;
} Mark;

// A declaration or definition, outside any function's body.
typedef struct {
    const Token *name, *parameters; // the second is the opening parenthesis
    const Token *body;              // or NULL
    bool is_template, is_member;    // the second also if its name is qualified
    const Token *owner;             // the name of the class or namespace that it stands in; or NULL
    const Token *generic;           // the `<` of its template's parameters; or NULL
    bool is_friend;
} Function;

// A call of a function by its name.
typedef struct {
    const Token *name;
    size_t count; // of arguments
} Call;

// How a call takes one argument.
typedef struct {
    char hint;      // as in include/heddle/cxx/operands.h
    bool asks_host; // the hint is only for a member that the host finds overloaded, or a template
    bool is_unsafe; // the hint is a guess, and a wrong one would change the result
} Passing;

// A region that has spawns; see include/heddle/cxx/region.h.
typedef struct Region {
    struct Region *outer; // within the same function or lambda
    unsigned id;
    Span contents;
    bool is_transparent; // it is a try block or a handler, whose syncs reach further out
    bool has_spawned;    // earlier in the text
} Region;

// Where a statement stands.
typedef struct {
    Span task; // the loop's body or the spawned statement that it is in, if any
    const char *function;
    Region *region;       // or NULL
    const char *confined; // what a jump may not leave, as in "a cilk_for"; or NULL
    bool may_break, may_continue;
    const Region *of_break, *of_continue; // the regions that those jumps arrive in
    const Region *of_handler;             // the one around its handler, if it is in one
    bool follows_object;                  // the head of its loop or `if` may have declared one
} Setting;

typedef struct {
    Arena arena;
    Tokens tokens;
    const Token *first, *last; // the two ends, which are no part of the text
    Mark *marks;
    LIST(Function) functions;
    Map data;       // the names of the user's globals and data members
    Map references; // the names of aliases for reference types
    Map imported;   // the names that the user's using-declarations bring in
    const LowerOptions *options;
    Diagnostics *diagnostics;
    bool has_exceptions;
    bool has_target_pragma; // so the user's code may have instructions that our templates lack
    const char *target;     // the attribute that gives the present function some; or ""

    Text *output;
    const Token *written; // the last token, if nothing has been added since
    Text sites;
    unsigned ids, depth;
    Setting at;
} Cxx;

// shapes.c

Mark *cxx_mark(const Cxx *cxx, const Token *token);
// Returns false after an error.
bool cxx_match_brackets(Cxx *cxx);
const Token *cxx_partner(const Cxx *cxx, const Token *bracket);
// The bracket that a token is directly within; or NULL.
const Token *cxx_enclosing(const Cxx *cxx, const Token *token);
// The next token, past a bracket's contents.
const Token *cxx_skip(const Cxx *cxx, const Token *token);
// The same, and past a template's arguments too.
const Token *cxx_skip_term(const Cxx *cxx, const Token *token);
// The `>` that closes a `<`, if that can be a template's; or NULL.
const Token *cxx_close_angle(const Cxx *cxx, const Token *open);
// The `<` that a `>` closes; or NULL.
const Token *cxx_open_angle(const Cxx *cxx, const Token *close);
// The first token of that kind outside brackets, or the span's end.
const Token *cxx_find(const Cxx *cxx, Span span, int kind);
// The same for a comma, outside a template's arguments too.
const Token *cxx_find_comma(const Cxx *cxx, Span span);
Span cxx_inside(const Cxx *cxx, const Token *bracket);
bool cxx_has_keywords(const Cxx *cxx, Span span);
bool is_scope_operator(const Token *token); // the first colon of `::`
bool is_lone_colon(const Token *token);
bool is_assignment(const Token *token);
bool is_closing_angle(const Token *token); // `>` or `>>`
// `words` are separated by spaces.
bool is_among(const Token *token, const char *words);
// An identifier, and not one of C++'s words that begin an expression or a statement.
bool is_plain_name(const Token *token);
// Whether a brace within a function opens a block of that function's statements.
bool cxx_opens_block(const Cxx *cxx, const Token *brace);
// The token after the statement that starts here.
const Token *cxx_statement_end(Cxx *cxx, const Token *first);

// declarations.c

void cxx_list_functions(Cxx *cxx);
// The function whose body holds a token; or NULL.
const Function *cxx_function_around(const Cxx *cxx, const Token *token);

// names.c

// The declaration of a parameter or a local of that name; or NULL.
const Token *cxx_find_variable(const Cxx *cxx, const Token *name);
// Whether a name is a parameter or a local of the function that is being lowered.
bool cxx_is_variable(const Cxx *cxx, const Token *name);
// Whether some global or data member of the user's has that name.
bool cxx_is_data(const Cxx *cxx, const Token *name);
bool cxx_is_standard(const Cxx *cxx, const Token *name);
bool cxx_is_function(const Cxx *cxx, const Token *name);
// Whether it names a template, or functions with different parameters.
bool cxx_is_overloaded(const Cxx *cxx, const Token *name);
// Whether it surely names one function, which is no member and can be found without its arguments.
bool cxx_is_lone_function(const Cxx *cxx, const Token *name);
// The parameters of a generic lambda that starts here, or that this variable holds; or NULL.
const Token *cxx_generic_parameters(const Cxx *cxx, const Token *callee);
bool cxx_has_auto(const Cxx *cxx, const Token *parameters);

// passing.c

// How the parameters take one of `count` arguments; or 0 if they cannot take so many.
char cxx_hint_of(const Cxx *cxx, const Token *parameters, size_t index, size_t count);
// Judges by the functions that the call's name may stand for.
Passing cxx_passing(const Cxx *cxx, Call call, size_t index, Span argument);

// output.c

void cxx_print(Cxx *cxx, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Writes a token at its own line and column.
void cxx_write(Cxx *cxx, const Token *token);
// Has what is printed next count as being at that token.
void cxx_locate(Cxx *cxx, const Token *token);
void cxx_copy(Cxx *cxx, Span span);
// The tokens on one line, with their marks left out.
const char *cxx_spell(Cxx *cxx, Span span);
// An expression for a site of heddle/events.h, or for none if no tool listens.
const char *cxx_site(Cxx *cxx, const Token *token, const char *kind, const Token *callee);
void cxx_error(Cxx *cxx, const Token *token, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// statements.c

// Writes tokens that are no statements, and lowers the lambdas and local classes among them.
void cxx_lower_expression(Cxx *cxx, Span span);
// Writes a function's body, in braces.
void cxx_lower_body(Cxx *cxx, const Token *brace, const char *prologue);
// Writes a statement for the body of a lambda, as a region of its own.
void cxx_lower_task(Cxx *cxx, Span statement, const char *what, bool may_continue);

// Each writes one statement.
void cxx_lower_spawn(Cxx *cxx, Span statement, bool may_guard); // spawn.c
void cxx_lower_loop(Cxx *cxx, Span statement);                  // loop.c

// These only set marks.
void cxx_mark_reducers(Cxx *cxx); // reducers.c
// Returns what the function's body must start with. (base_case.c)
const char *cxx_mark_base_case(Cxx *cxx, const Function *function);
