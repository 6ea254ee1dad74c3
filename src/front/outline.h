// The functions, loops and calls of a file that can be timed, under names that survive edits
// elsewhere: `sort`; `sort/loop2` for its second outermost loop, and `sort/loop2.1` within that;
// and `sort/call:merge` for each of its calls of `merge`.
#pragma once

#include "front/syntax.h"

typedef enum {
    CONSTRUCT_FUNCTION,
    CONSTRUCT_LOOP,
    CONSTRUCT_CALL,
} ConstructKind;

typedef struct {
    ConstructKind kind;
    const char *name;
    const Token *token; // whose line is the construct's
    const Node *node;   // a function's body, or the loop or call itself
} Construct;

typedef LIST(Construct) Outline;

// In order of their starts, outer before inner. System headers are left out. Names live in the
// unit.
Outline outline_of(Unit *unit);
