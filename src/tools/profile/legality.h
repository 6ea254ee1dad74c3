// Whether an OpenMP clause may be written, as far as the source shows. A place is a directive's.
#pragma once

#include "tools/profile/excerpt.h"

typedef struct {
    unsigned depth;       // for the clause
    const char *obstacle; // why the loops cannot be collapsed, or NULL
    const char *call;     // a function whose effects are not known, or NULL
} Collapse;

// Of all the loops from the directive's down to the one on `inner_line`.
Collapse legality_of_collapse(Sources *sources, Place loop, unsigned inner_line);
// The line of the innermost loop that the directive already shares out.
unsigned legality_last_collapsed_line(Sources *sources, Place loop);

typedef struct {
    unsigned next_line; // of the loop that threads would go on to; 0 if the barrier must stay
    const char *shared; // an array that ties each iteration to the same one of the next, or NULL
} Nowait;

Nowait legality_of_nowait(Sources *sources, Place loop);
// Whether threads come to the loop, or leave it, with no barrier.
bool legality_lacks_a_barrier(Sources *sources, Place loop);

// A function that the statement calls and whose effects are not known, or NULL.
const char *legality_unknown_call(Sources *sources, Place statement);
// The clauses that do what a critical section in the loop does, or NULL.
const char *legality_of_reduction(Sources *sources, Place loop, Place critical);
