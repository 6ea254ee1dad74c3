#include "front/vectors/builtin.h"

#include "base/strings.h"

#include <string.h>

static const Builtin builtins[] = {
    {"__sec_reduce_add", BUILTIN_FOLD, 1, "+", "0", NULL},
    {"__sec_reduce_mul", BUILTIN_FOLD, 1, "*", "1", NULL},
    {"__sec_reduce_and", BUILTIN_FOLD, 1, "&", "-1", NULL},
    {"__sec_reduce_or", BUILTIN_FOLD, 1, "|", "0", NULL},
    {"__sec_reduce_xor", BUILTIN_FOLD, 1, "^", "0", NULL},
    {"__sec_reduce_all_zero", BUILTIN_TEST, 1, "&", "1", "== 0"},
    {"__sec_reduce_all_nonzero", BUILTIN_TEST, 1, "&", "1", "!= 0"},
    {"__sec_reduce_any_zero", BUILTIN_TEST, 1, "|", "0", "== 0"},
    {"__sec_reduce_any_nonzero", BUILTIN_TEST, 1, "|", "0", "!= 0"},
    {"__sec_reduce_max", BUILTIN_EXTREME, 1, ">", NULL, NULL},
    {"__sec_reduce_min", BUILTIN_EXTREME, 1, "<", NULL, NULL},
    {"__sec_reduce_max_ind", BUILTIN_POSITION, 1, ">", NULL, NULL},
    {"__sec_reduce_min_ind", BUILTIN_POSITION, 1, "<", NULL, NULL},
    {"__sec_reduce", BUILTIN_GENERAL, 3, NULL, NULL, NULL},
    {"__sec_reduce_mutating", BUILTIN_MUTATING, 3, NULL, NULL, NULL},
    {"__sec_implicit_index", BUILTIN_INDEX, 1, NULL, NULL, NULL},
    {"__assume_aligned", BUILTIN_ALIGNED, 2, NULL, NULL, NULL},
};

const Builtin *builtin_named(const Token *token) {
    if (token->kind != TOKEN_IDENTIFIER ||
        (!string_starts(token->text, "__sec_") && !string_starts(token->text, "__assu")))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (token_is(token, builtins[i].name))
            return &builtins[i];
    return NULL;
}

const Builtin *builtin_called(const Node *node) {
    bool is_undeclared =
        node->kind == NODE_CALL && node->child->kind == NODE_NAME && !node->child->symbol;
    return is_undeclared ? builtin_named(node->first) : NULL;
}

bool builtin_is_reduction(const Builtin *builtin) {
    return builtin && builtin->kind <= BUILTIN_MUTATING;
}

bool builtin_is_sectional(const Builtin *builtin) {
    return builtin && builtin->kind != BUILTIN_ALIGNED;
}

Node *builtin_operand(const Builtin *builtin, const Node *call) {
    return node_child(call, builtin->arguments == 1 ? 1 : 2);
}
