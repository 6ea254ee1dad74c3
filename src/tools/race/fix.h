// Suggests how to remove a race, in the terms of its own model, from the pattern of its accesses.
#pragma once

#include "tools/race/races.h"

typedef enum {
    PATTERN_FREE,       // a block is freed while it is in use
    PATTERN_ACCUMULATE, // each strand updates one variable
    PATTERN_HISTOGRAM,  // strands update the same element of an array
    PATTERN_SCRATCH,    // each strand sets a variable, and then uses it
    PATTERN_OVERWRITE,  // the same line writes the same memory
    PATTERN_CLAIM,      // each strand tests an element, and then sets it
    PATTERN_DEPENDENCE, // one strand uses what another changes
} Pattern;

// A race, and what its fixes are worded from.
typedef struct {
    const Race *race;
    Sources *sources;
    Arena *arena;
    Finding *finding; // gets the edits
    Pattern pattern;
    const char *subject;   // as a sentence names it
    const char *variable;  // as a clause could name it; NULL if none can
    const char *reduction; // the operator of an accumulation or a histogram; or NULL
} Case;

// One to three sentences. Where the fix is mechanical, the finding also gets it as an edit.
const char *race_fix(const Race *race, Sources *sources, Finding *finding);
// The name of an access's iteration; NULL if it is unknown.
const char *race_iteration(const Race *race, const Access *access, Sources *sources);

// For the files of fixes.
const char *fix_openmp(const Case *found);
// NULL unless a nowait or a masked block leaves out the barrier that would order the two.
const char *fix_openmp_barrier(const Case *found);
// "line 12", or "x.c:12" if the race is reported in another file.
const char *case_line(const Case *found, Place place);
// Says which iteration depends on which, as a sentence.
const char *case_dependence(const Case *found);
