// Recognises the functions that compute a value from their arguments alone: the maths library's,
// and the file's own.
#include "base/strings.h"
#include "loops/model/builder.h"

#include <string.h>

enum {
    DEEPEST_CALL = 3
};

// The functions of math.h that have no effect but their value. Each may end in f or l.
static const char pure_functions[] =
    "abs labs llabs fabs sqrt cbrt exp exp2 expm1 log log2 log10 log1p pow sin cos tan asin acos "
    "atan atan2 sinh cosh tanh asinh acosh atanh hypot erf erfc tgamma floor ceil round lround "
    "trunc rint nearbyint fmod remainder fmin fmax fdim fma copysign ldexp isnan isinf isfinite "
    "creal cimag conj cabs cexp csqrt";

// What likely(), INFINITY and the like expand to. Without the prefix, these names are the user's.
static const char pure_builtins[] =
    "__builtin_expect __builtin_inff __builtin_huge_val __builtin_huge_valf __builtin_isinf_sign";

static bool is_library_function(const char *name) {
    if (string_is_among(name, strlen(name), pure_builtins))
        return true;
    name += string_starts(name, "__builtin_") ? strlen("__builtin_") : 0;
    size_t length = strlen(name), stem = length - (length && strchr("fl", name[length - 1]));
    return string_is_among(name, length, pure_functions) ||
           string_is_among(name, stem, pure_functions);
}

bool call_is_known_pure(const Term *call) {
    return call->is_pure || (call->value && is_library_function(call->word));
}

static bool is_helper(const CFile *file, const char *name, int depth);

// With no pointer, nothing but its own variables is within its reach.
static bool keeps_to_itself(const CFile *file, const Term *term, int depth) {
    const CVariable *variable = term->variable;
    bool is_own_array = term->kind == TERM_CAST && term->parent->kind == TERM_SUBSCRIPT &&
                        child(term, 0)->type.sort == SORT_ARRAY;
    if (term->kind == TERM_OTHER || (term->type.sort == SORT_POINTER && !is_own_array) ||
        (variable && (variable->is_lasting || variable->type.is_volatile ||
                      (variable->is_parameter && variable->type.sort >= SORT_POINTER))) ||
        (term->kind == TERM_CALL && !call_is_known_pure(term) &&
         !is_helper(file, term->word, depth + 1)))
        return false;
    LIST_EACH (each, &term->children)
        if (!keeps_to_itself(file, *each, depth))
            return false;
    return true;
}

static bool is_helper(const CFile *file, const char *name, int depth) {
    LIST_EACH (function, &file->functions)
        if (strcmp(function->name, name) == 0)
            return depth < DEEPEST_CALL && keeps_to_itself(file, function->body, depth);
    return false;
}

bool function_is_helper(const CFile *file, const char *name) {
    return is_helper(file, name, 0);
}
