// What repeated times say. Nothing here assumes a distribution, since times have long tails.
#pragma once

#include "base/list.h"

#include <stdbool.h>

enum {
    FEWEST_RUNS = 5 // of each of two variants, for a verdict
};

// Seconds. Each function takes them sorted.
typedef LIST(double) Times;

typedef struct {
    double value, low, high;
} Estimate;

typedef enum {
    VERDICT_TOO_FEW,
    VERDICT_APART, // the runs are from two sweeps, between which the machine may have changed
    VERDICT_UNCLEAR,
    VERDICT_FASTER,
    VERDICT_SLOWER,
} Verdict;

typedef struct {
    Estimate ratio; // of the medians, with 99% confidence; without a verdict, its ends are NAN
    Verdict verdict;
} Comparison;

void times_sort(Times *times);
// With 95% confidence from six times up, and otherwise their range. There is at least one.
Estimate times_median(const Times *times);
// `times` over `reference`.
Comparison times_compare(const Times *times, const Times *reference);
// Whether that would give VERDICT_FASTER, for much less work.
bool times_are_shorter(const Times *times, const Times *reference);
// Whether more runs are of no use: there is a clear difference, or clearly none that matters.
bool comparison_is_settled(Comparison comparison);
// Whether to ask that after so many rounds. Each look is a chance of a false alarm.
bool round_is_for_looking(unsigned round);
const char *verdict_name(Verdict verdict);
