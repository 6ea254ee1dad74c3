// Recognises the file's own functions that compute a value from their arguments alone.
#include "loops/model/builder.h"

#include <string.h>

enum {
    DEEPEST_CALL = 3
};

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
