// Rows, levels and compensation, against plain sums over random input.
#include "support/unit.h"
#include "trace/summary.h"

#include <string.h>

typedef struct {
    unsigned short state[3];
} Random;

static uint64_t random_below(Random *random, uint64_t bound) {
    return (uint64_t)nrand48(random->state) % bound;
}

static void sampling_loses_no_bar_and_fits_the_screen(void **state) {
    (void)state;
    Random random = {{1}};
    BarRow row = {0};
    uint64_t time = 0, busy = 0;
    for (int i = 0; i < 200000; i++) {
        uint64_t start = time + random_below(&random, i % 5000 ? 50 : 900000);
        time = start + random_below(&random, i % 7000 ? 200 : 500000);
        busy += time - start;
        row_add(&row, (Bar){start, time, random_below(&random, 3)});
    }
    for (uint64_t pixels = 10; pixels < 100000000; pixels *= 30) {
        Cells cells = {0};
        row_sample(&row, (Window){0, time, time / pixels}, &cells);
        Cell sum = {0};
        LIST_EACH (cell, &cells) {
            assert_true(cell->bar.start >= sum.bar.end);
            sum = (Cell){cell->bar, sum.count + cell->count, sum.busy + cell->busy};
        }
        assert_int_equal(sum.count, row.count);
        assert_int_equal(sum.busy, busy);
        assert_true(cells.count <= 2 * pixels + 2);
        LIST_FREE(&cells);
    }
    row_free(&row);
}

enum {
    TICKS = 60000,
    LEVELS = 6,
};

static void a_range_of_levels_sums_as_its_moments_do(void **state) {
    (void)state;
    static unsigned at[TICKS];
    Random random = {{2}};
    Levels levels = {0};
    for (unsigned time = 0, level = 0; time < TICKS; at[time++] = level) {
        for (uint64_t steps = random_below(&random, 3); steps--;) {
            bool is_up = !level || (level < LEVELS - 1 && random_below(&random, 2));
            levels_step(&levels, time, is_up);
            level += is_up ? 1U : -1U;
        }
    }
    for (int turn = 0; turn < 200; turn++) {
        uint64_t from = random_below(&random, TICKS - 1),
                 to = from + 1 + random_below(&random, TICKS - 1 - from);
        uint64_t expected[LEVELS] = {0}, area = 0;
        for (uint64_t time = from; time < to; area += at[time++])
            expected[at[time]]++;
        Totals found = levels_histogram(&levels, from, to);
        for (size_t level = 0; level < LEVELS; level++)
            assert_int_equal(level < found.count ? found.items[level] : 0, expected[level]);
        double mean;
        levels_sample(&levels, from, to, 1, &mean);
        assert_int_equal(mean * (double)(to - from) + 0.5, area);
        LIST_FREE(&found);
    }
    levels_free(&levels);
}

enum {
    THREADS = 3,
    LOCK = 0x1000,
    COST = 40,
};

enum {
    LABEL_SENSOR = 1,
    LABEL_WAIT,
    LABEL_HOLD,
};

static Timeline replay_runs(Run *runs) {
    static const char facts[] =
        "[{\"thread\":1},{\"thread\":2},{\"thread\":3},{\"label\":1,\"kind\":\"function\"},"
        "{\"label\":2,\"kind\":\"lock\"},{\"label\":3,\"kind\":\"hold\"}]";
    Timeline timeline = {.is_compensated = true};
    assert_true(timeline_take_block(&timeline, BLOCK_FACTS, facts, strlen(facts)));
    for (size_t i = 1; i <= THREADS; i++) {
        if (runs[i].count)
            assert_true(timeline_take_block(&timeline, BLOCK_EVENTS, runs[i].bytes.items,
                                            runs[i].bytes.count));
        LIST_FREE(&runs[i].bytes);
    }
    timeline_finish(&timeline);
    return timeline;
}

static void put(Run *runs, uint32_t thread, uint64_t *time, Event event) {
    if (!runs[thread].count)
        run_add(&runs[thread], thread, (Event){0, .extra = COST * 256UL, .op = OP_COST});
    event.time = *time += COST;
    run_add(&runs[thread], thread, event);
}

static void work(Run *runs, uint32_t thread, uint64_t *time, uint64_t sensors) {
    while (sensors--) {
        put(runs, thread, time, (Event){.label = LABEL_SENSOR, .op = OP_BEGIN});
        *time += 100;
        put(runs, thread, time, (Event){.label = LABEL_SENSOR, .op = OP_END});
    }
}

static void a_waiter_gains_what_its_holder_does(void **state) {
    (void)state;
    Run runs[THREADS + 1] = {0};
    uint64_t time = 0;
    put(runs, 1, &time, (Event){.object = LOCK, .label = LABEL_HOLD, .op = OP_BEGIN});
    put(runs, 2, &(uint64_t){time}, (Event){.object = LOCK, .label = LABEL_WAIT, .op = OP_BEGIN});
    work(runs, 1, &time, 1000);
    put(runs, 1, &time, (Event){.object = LOCK, .extra = KIND_HOLD, .op = OP_END});
    put(runs, 2, &time, (Event){.extra = KIND_LOCK, .op = OP_END});
    Timeline timeline = replay_runs(runs);
    assert_in_range(timeline.threads.items[2]->spent[STATE_WAIT], 100000 - 2 * COST,
                    100000 + 2 * COST);
    timeline_free(&timeline);
}

// The first thread has far more sensors, so a plain subtraction would move its holds before
// others'.
static void compensation_keeps_the_order_of_a_lock(void **state) {
    (void)state;
    Random random = {{3}};
    Run runs[THREADS + 1] = {0};
    uint64_t times[THREADS + 1] = {0}, free_at = 0;
    uint32_t turns[3000];
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        uint32_t thread = turns[i] = 1 + (uint32_t)random_below(&random, THREADS);
        uint64_t *time = &times[thread];
        work(runs, thread, time, thread == 1 ? random_below(&random, 40) : 0);
        *time += thread == 1 ? 0 : random_below(&random, 7000);
        if (*time < free_at) {
            put(runs, thread, time, (Event){.object = LOCK, .label = LABEL_WAIT, .op = OP_BEGIN});
            *time = later(*time, free_at);
            put(runs, thread, time, (Event){.extra = KIND_LOCK, .op = OP_END});
        }
        put(runs, thread, time, (Event){.object = LOCK, .label = LABEL_HOLD, .op = OP_BEGIN});
        *time += random_below(&random, 500);
        put(runs, thread, time, (Event){.object = LOCK, .extra = KIND_HOLD, .op = OP_END});
        free_at = *time;
    }
    Timeline timeline = replay_runs(runs);
    RowCursor cursors[THREADS + 1];
    for (size_t i = 1; i <= THREADS; i++)
        cursors[i] = (RowCursor){.row = timeline.threads.items[i]->depths.items};
    uint64_t released = 0;
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        RowCursor *cursor = &cursors[turns[i]];
        do
            assert_true(row_next(cursor));
        while (cursor->bar.value != LABEL_HOLD);
        assert_true(cursor->bar.start >= released);
        released = cursor->bar.end;
    }
    assert_true(released < free_at);
    timeline_free(&timeline);
}

// The kernel's buffers are read one processor at a time, so a worker may be heard of first.
static Timeline replay_delay(uint64_t delay, uint64_t duration) {
    static const char facts[] = "[{\"thread\":1,\"id\":8,\"process\":7},"
                                "{\"thread\":2,\"id\":7,\"process\":7,\"name\":\"solver\"}]";
    Timeline timeline = {0};
    assert_true(timeline_take_block(&timeline, BLOCK_FACTS, facts, strlen(facts)));
    const Event events[] = {
        {0, .extra = 1, .op = OP_BLOCK},       {0, .extra = 2, .op = OP_PREEMPT},
        {delay, .extra = 2, .op = OP_RUN},     {2 * delay, .extra = 2, .op = OP_BLOCK},
        {duration, .extra = 2, .op = OP_EXIT},
    };
    Run run = {0};
    for (size_t i = 0; i < COUNT_OF(events); i++)
        run_add(&run, KERNEL_TRACK, events[i]);
    assert_true(timeline_take_block(&timeline, BLOCK_EVENTS, run.bytes.items, run.bytes.count));
    LIST_FREE(&run.bytes);
    timeline_finish(&timeline);
    return timeline;
}

static void a_program_is_named_by_its_main_thread(void **state) {
    (void)state;
    Timeline timeline = replay_delay(10, 100);
    Cast cast = cast_of(&timeline);
    assert_string_equal(cast.members.items[0].program, "solver");
    assert_int_equal(cast.programs, 1);
    cast_free(&cast);
    timeline_free(&timeline);
}

static size_t count_diagnoses(uint64_t delay, uint64_t duration) {
    Reader reader = {.timeline = replay_delay(delay, duration)};
    json_t *summary = trace_summarize(&reader);
    size_t count = json_array_size(json_object_get(summary, "diagnoses"));
    json_decref(summary);
    reader_close(&reader);
    return count;
}

static void a_short_delay_does_not_explain_a_long_sleep(void **state) {
    (void)state;
    const uint64_t millisecond = 1000000;
    assert_int_equal(count_diagnoses(10 * millisecond, 30 * millisecond), 1);
    assert_int_equal(count_diagnoses(10 * millisecond, 2000 * millisecond), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampling_loses_no_bar_and_fits_the_screen),
        cmocka_unit_test(a_range_of_levels_sums_as_its_moments_do),
        cmocka_unit_test(a_waiter_gains_what_its_holder_does),
        cmocka_unit_test(compensation_keeps_the_order_of_a_lock),
        cmocka_unit_test(a_program_is_named_by_its_main_thread),
        cmocka_unit_test(a_short_delay_does_not_explain_a_long_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
