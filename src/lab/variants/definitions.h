// The functions that a C source defines, found in its text as it is written, before preprocessing.
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "base/text.h"

#include <stdbool.h>

typedef struct {
    const char *name;
    size_t start, body, end; // offsets: of its specifiers, of its `{`, and past its `}`
    size_t old_parameters;   // past the `(` of a K&R definition; or 0
    bool is_static;
    bool follows_macro; // whose call may be a declaration of its own, or an attribute
} Definition;

typedef LIST(Definition) Definitions;

// Names live in the arena. Each branch of an #if has its own.
Definitions definitions_find(const Text *source, Arena *arena);
// Whether the name is there as a word, outside comments and strings.
bool definitions_mention(const Text *source, const char *name);
// Leaves its line ends, so that no other line moves; and its head, if it is to stay declared.
void definition_erase(const Definition *definition, bool keeps_head, Text *source);
