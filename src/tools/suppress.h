// Decides whether the user has excused a fault, by a comment in the source, in heddle.yaml or in
// the baseline, or by leaving its files out.
#pragma once

#include "base/arguments.h"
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
    Arguments only, except; // patterns of the files that are asked about
    json_t *baseline;       // as in tools/baseline.h; or NULL
    bool distrusts_source;  // neither comments nor calls excuse anything
} Suppressions;

typedef struct {
    Place place;
    const char *function;
} FaultyLine;

// What is known of a fault. A zeroed one is empty.
typedef struct {
    const char *kind;
    LIST(const char *) variables; // each name of its memory
    LIST(Place) places;           // its own lines, such as both accesses, and not their callers
    LIST(const char *) functions; // all that were running
    LIST(FaultyLine) lines;       // where it happens, in the user's own code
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
// The same, by the paths and the baseline alone.
Excuse judge_novelty(Judge *judge, Suspect *suspect);
// Whether a file is asked about. Both may be NULL.
bool suppressions_admit(const Suppressions *suppressions, const char *file);
void judge_free(Judge *judge);

// Offers the comment that would suppress a finding, at its own place.
void suppression_offer(Finding *finding, Sources *sources);
// {"by", "reason"}, with the place of the comment or entry.
json_t *excuse_json(Excuse excuse);
size_t suppressed_count(const Result *result, ExcuseKind kind);
// Adds the figure that counts the result's suppressed findings, if there are any.
void suppressed_add_figure(Result *result);
