// The statistics against brute force, and against what they promise on seeded noise.
#include "lab/statistics.h"
#include "support/unit.h"

#include <math.h>

static unsigned short seed[3] = {11, 0, 0};

// Its median is `median`, and its tail is long.
static Times draw(size_t count, double median) {
    Times times = {0};
    for (size_t i = 0; i < count; i++)
        LIST_ADD(&times, median * (1 + 0.1 * (-log(1 - erand48(seed)) - log(2))));
    times_sort(&times);
    return times;
}

static Verdict race(double ratio, unsigned rounds) {
    Times own = draw(rounds, ratio), other = draw(rounds, 1);
    Verdict verdict = times_compare(&own, &other).verdict;
    LIST_FREE(&own);
    LIST_FREE(&other);
    return verdict;
}

static void the_interval_holds_the_median(void **state) {
    (void)state;
    for (size_t count = 6; count < 200; count *= 2) {
        int held = 0;
        for (int trial = 0; trial < 1000; trial++) {
            Times times = draw(count, 1);
            Estimate median = times_median(&times);
            held += median.low <= 1 && median.high >= 1;
            LIST_FREE(&times);
        }
        assert_in_range(held, 935, 999);
    }
}

// Tables of the Mann-Whitney test give 27 as the critical value for 12 and 12, at 1%.
static void the_ends_are_ratios_of_pairs(void **state) {
    (void)state;
    Times own = draw(12, 2), other = draw(12, 1), ratios = {0};
    LIST_EACH (a, &own)
        LIST_EACH (b, &other)
            LIST_ADD(&ratios, *a / *b);
    times_sort(&ratios);
    Estimate ratio = times_compare(&own, &other).ratio;
    assert_float_equal(ratio.low, ratios.items[27], 3e-4);
    assert_float_equal(ratio.high, ratios.items[143 - 27], 3e-4);
    LIST_FREE(&own);
    LIST_FREE(&other);
    LIST_FREE(&ratios);
}

static void equals_are_rarely_told_apart_and_others_are(void **state) {
    (void)state;
    int alarms = 0, found = 0;
    for (int trial = 0; trial < 1000; trial++) {
        alarms += race(1, 12) != VERDICT_UNCLEAR;
        found += race(1.1, 48) == VERDICT_SLOWER;
    }
    assert_in_range(alarms, 0, 15);
    assert_in_range(found, 950, 1000);
    assert_int_equal(race(100, FEWEST_RUNS - 1), VERDICT_TOO_FEW);
    assert_int_equal(race(0.01, FEWEST_RUNS), VERDICT_FASTER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_holds_the_median),
        cmocka_unit_test(the_ends_are_ratios_of_pairs),
        cmocka_unit_test(equals_are_rarely_told_apart_and_others_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
