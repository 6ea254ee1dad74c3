// The causes that are named for a shortfall, given made-up measurements.
#include "tools/scale/scaling.h"

#include "support/unit.h"

// An idle machine, and a long run of a program with ample parallelism.
typedef struct {
    Study study;
    Machine machine;
    Measurement on_four;
} Case;

static Case plain_case(double speedup) {
    return (Case){
        .study.profile = {.work = 1000000, .span = 100, .burdened_span = 200},
        .machine = {.processors = 8, .cache = 8 << 20},
        .on_four = {.workers = 4,
                    .best = {.seconds = 1, .user_seconds = 4, .memory = 1 << 20},
                    .speedup = speedup},
    };
}

static void expect_causes(Case given, const char *expected) {
    Scaling scaling = {.study = &given.study, .machine = given.machine};
    given.on_four.bounds = profile_speedup(&given.study.profile, 4);
    LIST_ADD(&scaling.measurements, given.on_four);
    scaling_find_causes(&scaling);
    Text names = {0};
    LIST_EACH (cause, &scaling.causes)
        text_print(&names, "%s%s", names.length ? " " : "", cause->id);
    assert_string_equal(text_string(&names), expected);
    text_free(&names);
    LIST_FREE(&scaling.measurements);
    LIST_FREE(&scaling.causes);
    arena_free(&scaling.arena);
}

static void noise_is_no_shortfall(void **state) {
    (void)state;
    expect_causes(plain_case(3.85), "");
    expect_causes(plain_case(3.7), "sharing");
}

static void the_machine_is_blamed_on_evidence(void **state) {
    (void)state;
    Case given = plain_case(2);
    given.machine.quota = 2;
    expect_causes(given, "too-few-cores sharing");
    given.machine = (Machine){.processors = 4, .shares_cores = true, .load = 2};
    expect_causes(given, "hyper-threads busy-machine sharing");
}

static void the_run_is_blamed_on_evidence(void **state) {
    (void)state;
    Case given = plain_case(2);
    given.on_four.best.system_seconds = 2;
    given.on_four.best.memory = 1 << 30;
    expect_causes(given, "kernel memory-bandwidth sharing");
    given = plain_case(2);
    given.on_four.best.seconds = 0.01;
    expect_causes(given, "short-run sharing");
}

static void the_program_is_blamed_on_evidence(void **state) {
    (void)state;
    Case given = plain_case(1);
    given.study.profile.burdened_span = 500000;
    expect_causes(given, "small-tasks sharing");
    given.study.profile.burdened_span = given.study.profile.span = 200000;
    expect_causes(given, "slow-span sharing");
}

static void a_loop_that_is_bound_by_memory_is_named(void **state) {
    (void)state;
    ProfileSite loop = {.kind = SITE_LOOP, .place = {"a.c", 1}, .count = 1, .work = 900000};
    const ProfileSite *notable = &loop;
    Insight insight = {.footprint = 1 << 30};
    Case given = plain_case(2);
    given.on_four.best.memory = 1 << 30;
    given.study.profile.sites.items = &loop;
    given.study.notable.items = &notable;
    given.study.profile.sites.count = given.study.notable.count = 1;
    given.study.insights = &insight;
    expect_causes(given, "memory-bound sharing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_no_shortfall),
        cmocka_unit_test(the_machine_is_blamed_on_evidence),
        cmocka_unit_test(the_run_is_blamed_on_evidence),
        cmocka_unit_test(the_program_is_blamed_on_evidence),
        cmocka_unit_test(a_loop_that_is_bound_by_memory_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
