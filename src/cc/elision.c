#include "cc/elision.h"

#include "front/token.h"

#include <string.h>

void elision_add_options(Driver *driver, Language language, Elision elision, Arguments *arguments) {
    bool clang = host_is_clang(&driver->host);
    ARGUMENTS_ADD(arguments, "-D__HEDDLE_SERIAL__", "-D_Cilk_spawn=", "-D_Cilk_for=for",
                  "-D_Cilk_scope=", "-D_Cilk_sync=((void)0)");
    // gcc has this in C++ only, and OpenCilk's programs use it on reducers.
    if (!clang && language == LANGUAGE_C)
        LIST_ADD(arguments, "-D__builtin_addressof(x)=(&(x))");
    // gcc passes over a precompiled header that mentions these macros, which is as it should be.
    if (!clang)
        LIST_ADD(arguments, "-Wno-invalid-pch");
    if (elision.reducers)
        ARGUMENTS_ADD(arguments, "-D_Hyperobject(...)=", "-Wno-variadic-macros",
                      "-Wno-unused-function");
    if (elision.grainsize)
        ARGUMENTS_ADD(arguments, "-Wno-unknown-pragmas", "-Wno-unused-macros");
    if (elision.grainsize_names)
        ARGUMENTS_ADD(arguments, "-Wno-unused-variable", "-Wno-unused-but-set-variable",
                      "-Wno-unused-parameter", "-Wno-unused-function");
}

void elision_erase_reducers(Text *text) {
    Arena arena = {0};
    Tokens tokens;
    tokens_read(&tokens, &arena, text_string(text), text->length, DIALECT_CILK);
    int depth = 0;
    bool is_erasing = false;
    LIST_EACH (token, &tokens.list) {
        is_erasing |= token->kind == TOKEN_HYPEROBJECT;
        if (!is_erasing)
            continue;
        depth += (token->kind == '(') - (token->kind == ')');
        is_erasing = depth > 0 || token->kind == TOKEN_HYPEROBJECT;
        memset(text->bytes + (token->text - text->bytes), ' ', token->length);
    }
    tokens_free(&tokens);
    arena_free(&arena);
}

void elision_start_check(Driver *driver, const Input *input, Elision elision, Process *pass) {
    Arguments arguments = {0};
    driver_add_predefined(driver, input->language, &arguments);
    driver_add_options(driver, ROLE_GENERAL | ROLE_PREPROCESSOR, &arguments);
    elision_add_options(driver, input->language, elision, &arguments);
    // gcc finds a missing return, a fall-through or an unused function only after parsing. Asking
    // for link-time code runs those passes, and none of the costly ones.
    if (host_is_clang(&driver->host) || driver->invocation.stage == STAGE_SYNTAX)
        LIST_ADD(&arguments, "-fsyntax-only");
    else
        ARGUMENTS_ADD(&arguments, "-S", "-g0", "-flto", "-fno-fat-lto-objects", "-o", "/dev/null");
    input_add(input, &arguments);
    pass_start(driver, pass, &arguments, PASS_CAPTURED);
}
