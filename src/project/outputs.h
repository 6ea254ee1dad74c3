// Whether one run of a program gave the same results as another.
#pragma once

#include "base/arguments.h"
#include "base/map.h"
#include "project/failure.h"
#include "project/limits.h"
#include "project/scratch.h"

typedef struct {
    double tolerance;    // by which numbers may differ: as a share, or outright below 1
    Arguments ignored;   // regular expressions for lines, such as timings
    Arguments files;     // that the program writes
    const char *checker; // a shell command that decides instead; or NULL
} OutputRules;

typedef struct {
    const char *name;
    Text text;
    bool is_missing;
    LIST(size_t) unsteady; // lines that differ between runs of the reference itself, in order
    Map changing;          // for each of those, a bit for each word that does
} Output;

// Standard output, standard error, and then each of the rules' files.
typedef LIST(Output) Outputs;

bool output_rules_check(const OutputRules *rules, Failure *failure);
// Takes over the two texts. The files are read from `folder`.
Outputs outputs_gather(const OutputRules *rules, Text *output, Text *errors, const char *folder);
// Both return NULL, or the first difference, which the caller frees.
char *outputs_compare(const OutputRules *rules, const Outputs *reference, const Outputs *actual);
// The checker runs in `folder`, and is given files with the two standard outputs.
char *outputs_judge(const OutputRules *rules, const Outputs *reference, const Outputs *actual,
                    const char *folder, const Scratch *scratch);
// Marks the lines in which another run of the same program differs. Returns how many are left to
// compare.
size_t outputs_mark_unsteady(const OutputRules *rules, Outputs *reference, const Outputs *again);
void outputs_free(Outputs *outputs);
