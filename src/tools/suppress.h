// Decides whether the user has excused a fault, by a comment in the source or in heddle.yaml.
#pragma once

#include "tools/result.h"
#include "tools/source.h"

// An entry of heddle.yaml. All that it gives must match; NULL and 0 match anything.
typedef struct {
    const char *kind; // of tools/rule.h, or a group
    const char *variable, *function, *file;
    unsigned line;
    Excuse excuse;
} Suppression;

typedef struct {
    const char *folder; // that `file` is relative to, without links
    LIST(Suppression) entries;
} Suppressions;

// What is known of a fault. A zeroed one is empty.
typedef struct {
    const char *kind;
    LIST(const char *) variables; // each name of its memory
    LIST(Place) places;           // its own lines, such as both accesses, and not their callers
    LIST(const char *) functions; // all that were running
} Suspect;

// All but the first three starts zeroed.
typedef struct {
    const Suppressions *suppressions; // or NULL
    Sources *sources;
    Result *result; // gets a warning for each comment that is not understood
    LIST(Place) warned;
} Judge;

// Frees the suspect's lists. The kind of the excuse is EXCUSE_NONE if there is none.
Excuse judge_suspect(Judge *judge, Suspect *suspect);
void judge_free(Judge *judge);

// Offers the comment that would suppress a finding, at its own place.
void suppression_offer(Finding *finding, Sources *sources);
// {"by", "reason"}, with the place of the comment or entry.
json_t *excuse_json(Excuse excuse);
// Adds the figure that counts the result's suppressed findings, if there are any.
void suppressed_add_figure(Result *result);
