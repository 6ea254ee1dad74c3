// The demangler is the C++ library's. Heddle is not linked with that, but a machine that has just
// run a C++ program has one to load.
#include "symbols/demangle.h"

#include "base/list.h"
#include "base/strings.h"
#include "base/text.h"

#include <dlfcn.h>
#include <string.h>

typedef char *Demangler(const char *symbol, char *buffer, size_t *length, int *status);

static Demangler *find_demangler(void) {
    static const char *const libraries[] = {"libstdc++.so.6", "libc++abi.so.1"};
    static Demangler *found;
    static size_t tried;
    while (!found && tried < COUNT_OF(libraries)) {
        void *library = dlopen(libraries[tried++], RTLD_LAZY);
        found = library ? (Demangler *)dlsym(library, "__cxa_demangle") : NULL;
    }
    return found;
}

bool symbol_is_mangled(const char *symbol) {
    return string_starts(symbol, "_Z");
}

const char *symbol_demangle(const char *symbol, Arena *arena) {
    const char *bare = arena_copy(arena, symbol, strcspn(symbol, ".@"));
    Demangler *demangle = symbol_is_mangled(bare) ? find_demangler() : NULL;
    int status;
    return arena_adopt(arena, demangle ? demangle(bare, NULL, NULL, &status) : NULL) ?: bare;
}

// Within round brackets, an angle may be an operator.
static const char *skip_group(const char *at) {
    int round = 0, angles = 0;
    do {
        round += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        angles += round ? 0 : (*at == '<') - (*at == '>');
    } while (*++at && (round > 0 || angles > 0));
    return at;
}

static const char *skip_word(const char *at) {
    while (is_identifier_byte(*at) || *at == '~')
        at++;
    return at;
}

// `at` follows the word `operator`.
static const char *skip_operator(const char *at) {
    if (string_starts(at, "()") || string_starts(at, "[]"))
        return at + 2;
    return *at == ' ' ? at + strcspn(at, "(<") : at + strspn(at, "+-*/%^&|~!=<>,");
}

typedef struct {
    Text text;
    bool is_complete; // its parameters have been seen, so what follows is local to it
    bool has_lambda, is_in_lambda;
} Shortened;

static void add_component(Shortened *name, const char *start, const char *end) {
    // Inline namespaces, which the user does not write.
    if (string_starts(start, "__cxx11::") || string_starts(start, "__1::") ||
        string_starts(start, "_V2::"))
        return;
    if (name->is_complete && !name_is_library(text_string(&name->text))) {
        text_free(&name->text);
        name->is_complete = name->has_lambda = false;
    }
    text_add(&name->text, name->text.length ? "::" : "");
    text_add_bytes(&name->text, start, (size_t)(end - start));
}

static const char *read_lambda(Shortened *name, const char *at) {
    static const char task[] = "__heddle::__task)";
    const char *end = *at == '{' ? skip_group(at) : skip_word(at);
    name->has_lambda |= !memmem(at, (size_t)(end - at), task, strlen(task));
    name->is_in_lambda = true;
    return end;
}

static const char *read_word(Shortened *name, const char *at) {
    const char *end = skip_word(at);
    if (end - at == (ptrdiff_t)strlen("operator") && string_starts(at, "operator"))
        end = skip_operator(end);
    if (!name->is_in_lambda)
        add_component(name, at, end);
    return end + string_starts(end, " <");
}

// clang calls a lambda of a file's own `$_0`, and its marker is then only among the parameters.
static const char *read_parameters(Shortened *name, const char *at) {
    static const char task[] = "__heddle::__task)";
    static const char *const qualifiers[] = {" const", " volatile", " &&", " &"};
    const char *end = skip_group(at);
    if (name->is_in_lambda && (size_t)(end - at) > strlen(task) &&
        string_starts(end - strlen(task), task))
        name->has_lambda = false;
    name->is_complete = true;
    name->is_in_lambda = false;
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        end += string_starts(end, qualifiers[i]) ? strlen(qualifiers[i]) : 0;
    return end;
}

const char *name_shorten(const char *at, Arena *arena) {
    Shortened name = {0};
    while (*at) {
        if (string_starts(at, "{lambda") || string_starts(at, "$_")) {
            at = read_lambda(&name, at);
        } else if (string_starts(at, "(anonymous") || strchr("<[{", *at)) {
            at = skip_group(at);
        } else if (*at == '(') {
            at = read_parameters(&name, at);
        } else if (skip_word(at) > at) {
            at = read_word(&name, at);
        } else if (*at++ == ' ') { // that was the type of its result
            text_free(&name.text);
            name = (Shortened){0};
        }
    }
    const char *text = text_string(&name.text);
    bool is_lambda = name.has_lambda && !name_is_library(text) && !name_is_lowering(text);
    const char *kept = is_lambda && !*text
                           ? "a lambda"
                           : arena_format(arena, "%s%s", is_lambda ? LAMBDA_IN : "", text);
    text_free(&name.text);
    return kept;
}

bool name_is_library(const char *name) {
    return string_starts(name, "std::") || string_starts(name, "__gnu_cxx::") ||
           string_starts(name, "__gthread") || string_starts(name, "cilk::") ||
           name_is_lowering(name);
}

bool name_is_lowering(const char *name) {
    return string_starts(name, "__heddle::");
}
