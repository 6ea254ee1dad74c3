// Two variants are compared by the Mann-Whitney test, on the ratios of all pairs of their times.
#include "lab/statistics.h"

#include <math.h>

static const double z_95 = 1.960, z_99 = 2.576;
// Where a program's pages and files happen to lie moves its time by this much, in every run.
static const double least_difference = 1.01;
static const double close_enough = 1.025;
static const double shortest = 1e-12;

static int compare_numbers(const void *one, const void *other) {
    double a = *(const double *)one, b = *(const double *)other;
    return COMPARE(a, b);
}

void times_sort(Times *times) {
    LIST_SORT(times, compare_numbers);
}

Estimate times_median(const Times *times) {
    size_t count = times->count;
    const double *at = times->items;
    size_t outside =
        (size_t)fmax(0, floor(((double)count + 1 - z_95 * sqrt((double)count)) / 2) - 1);
    return (Estimate){(at[(count - 1) / 2] + at[count / 2]) / 2, at[outside],
                      at[count - 1 - outside]};
}

static double above_zero(double time) {
    return time > shortest ? time : shortest;
}

// The merge has no branch to mispredict, since a large report spends its time here.
static double pairs_within(const Times *times, const Times *reference, double ratio) {
    size_t pairs = 0, within = 0, passed = 0;
    while (within < times->count && passed < reference->count) {
        bool is_within = times->items[within] <= ratio * above_zero(reference->items[passed]);
        pairs += is_within * (reference->count - passed);
        within += is_within;
        passed += !is_within;
    }
    return (double)pairs;
}

// Of all pairs' ratios, from 1. It bisects, since there may be billions.
static double ratio_of_rank(const Times *times, const Times *reference, double rank) {
    double low = above_zero(times->items[0]) / above_zero(reference->items[reference->count - 1]),
           high = above_zero(times->items[times->count - 1]) / above_zero(reference->items[0]);
    while (high > low * (1 + 1e-4)) {
        double middle = sqrt(low * high);
        *(pairs_within(times, reference, middle) >= rank ? &high : &low) = middle;
    }
    return high;
}

// How many pairs lie beyond each end of the interval; below 0 if there are too few.
static double pairs_outside(double n, double m) {
    if (n < FEWEST_RUNS || m < FEWEST_RUNS)
        return -1;
    return floor(n * m / 2 - z_99 * sqrt(n * m * (n + m + 1) / 12));
}

bool times_are_shorter(const Times *times, const Times *reference) {
    double n = (double)times->count, m = (double)reference->count, outside = pairs_outside(n, m);
    return outside >= 0 &&
           pairs_within(times, reference, 1 / least_difference) >= n * m - outside &&
           times_median(times).value * least_difference < times_median(reference).value;
}

Comparison times_compare(const Times *times, const Times *reference) {
    double n = (double)times->count, m = (double)reference->count;
    double ratio = times_median(times).value / times_median(reference).value;
    double outside = pairs_outside(n, m);
    if (outside < 0)
        return (Comparison){{ratio, NAN, NAN}, VERDICT_TOO_FEW};
    double low = fmin(ratio, ratio_of_rank(times, reference, outside + 1)),
           high = fmax(ratio, ratio_of_rank(times, reference, n * m - outside));
    return (Comparison){{ratio, low, high},
                        low > least_difference        ? VERDICT_SLOWER
                        : high < 1 / least_difference ? VERDICT_FASTER
                                                      : VERDICT_UNCLEAR};
}

bool comparison_is_settled(Comparison comparison) {
    return comparison.verdict >= VERDICT_FASTER ||
           (comparison.ratio.low > 1 / close_enough && comparison.ratio.high < close_enough);
}

bool round_is_for_looking(unsigned round) {
    unsigned look = FEWEST_RUNS + 1;
    while (look < round)
        look *= 2;
    return look == round;
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"too few runs", "not interleaved", "no clear difference",
                                        "faster", "slower"};
    return names[verdict];
}
