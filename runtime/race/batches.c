// Learns each instruction's step, proves iterations independent, and checks them together.
#include "race/batches.h"

#include "race/check.h"
#include "race/iterations.h"
#include "race/tasks.h"
#include "race/threads.h"

enum {
    MOST_ITERATIONS = 1 << 12,
    FEWEST_ITERATIONS = 16, // for a batch to be worth its making
    MOST_STREAMS = 64,
    LONGEST_STRIDE = 1 << 24,
    FIRST_WAIT = 4,
    LONGEST_WAIT = 1 << 10,
};

Batch batch;
static uint32_t patience; // the wait after the next failure

static unsigned watched;     // which of the two iterations is running, or 0
static uint64_t attempt;     // as a Stream's `visit`, it marks those that the first one ran
static uintptr_t free_stack; // as the batch's iterations began
static Stream *members[MOST_STREAMS];
static unsigned member_count;

static intptr_t stride_of(const Stream *stream) {
    return stream->step - (intptr_t)STREAM_TICK;
}

// The address of its first access that is yet to be checked.
static uintptr_t next_address(const Stream *stream) {
    return (stream->checked + (uintptr_t)stream->step) % STREAM_TICK;
}

static bool writes(const Stream *stream) {
    return (stream->action & ACTION_VERB) != VERB_READ;
}

// The bytes that a stream touches in `count` iterations, counted from `origin`.
typedef struct {
    intptr_t low, high;
} Extent;

static Extent extent_of(const Stream *stream, uint32_t count, uintptr_t origin) {
    intptr_t first = (intptr_t)(next_address(stream) - origin);
    intptr_t last = first + stride_of(stream) * (count - 1);
    return (Extent){first < last ? first : last, (first < last ? last : first) + stream->size};
}

// Whether the two may touch one byte in different iterations of the next `count`.
static bool may_cross(const Stream *a, const Stream *b, uint32_t count) {
    Extent of_a = extent_of(a, count, next_address(a)), of_b = extent_of(b, count, next_address(a));
    if (of_a.high <= of_b.low || of_b.high <= of_a.low)
        return false;
    // In step, and within one stride of each other: fields of one element.
    intptr_t stride = stride_of(a), offset = (intptr_t)(next_address(b) - next_address(a));
    intptr_t width = stride < 0 ? -stride : stride;
    return stride != stride_of(b) || offset + b->size > width || a->size - offset > width;
}

static bool is_private(const Stream *stream) {
    uintptr_t address = next_address(stream), top = batch.region->private_top;
    return !stride_of(stream) && address >= strand.stack_floor &&
           address < (top ? top : free_stack);
}

static uint32_t count_independent(void) {
    uint32_t count = MOST_ITERATIONS;
    for (unsigned i = 0; i < member_count; i++)
        for (unsigned j = 0; j < member_count && writes(members[i]) && !is_private(members[i]); j++)
            while (count >= FEWEST_ITERATIONS && may_cross(members[i], members[j], count))
                count /= 2;
    return count;
}

// Checks as many of the stream's next accesses as it has made, up to `most`.
static void check_member(Stream *stream, uint32_t most) {
    size_t made = (stream_latest(stream) - stream->checked) / (uintptr_t)stream->step;
    size_t count = made < most ? made : most;
    if (!count)
        return;
    uintptr_t address = next_address(stream), lowest = (uintptr_t)extent_of(stream, count, 0).low;
    if (lowest >= strand.stack_floor && lowest < strand.stack_low) // its frame may have returned
        strand.stack_low = lowest;
    Path caller = strand_path();
    strand_set_path(stream->caller);
    check_strided(address, stream->action, stream->size, stride_of(stream), count);
    strand_set_path(caller);
    stream->checked += count * (uintptr_t)stream->step;
}

// The batch's task is open, and has had no access. So a report can tell an address's iteration.
static void check_together(Region *region, uint32_t count) {
    uint64_t running = region->iteration;
    region->iteration -= running == NO_ITERATION ? 0 : count;
    for (unsigned i = 0; i < member_count; i++) {
        Stamp start = order.next;
        region->origin = next_address(members[i]);
        region->stride = stride_of(members[i]);
        check_member(members[i], count);
        iterations_note(region, start);
    }
    region->stride = 0;
    task_end_iteration(region, free_stack);
    task_begin_iteration(region, running);
}

void batch_interrupt(void) {
    uint32_t count = batch.count;
    streams.batching = false;
    batch.count = batch.limit = watched = 0;
    if (count > 1)
        check_together(batch.region, count - 1);
    for (; member_count; member_count--) {
        Stream *stream = members[member_count - 1];
        check_member(stream, 1);
        stream_close(stream);
    }
    batch.wait = count >= FEWEST_ITERATIONS ? 0 : patience;
    patience = count >= FEWEST_ITERATIONS ? FIRST_WAIT
               : patience < LONGEST_WAIT  ? 2 * patience
                                          : patience;
}

// Returns false if the access shows that the loop is not regular.
static bool learn(Stream *stream, uintptr_t position, uint64_t action, unsigned size) {
    bool ran_in_first = stream->visit == attempt;
    intptr_t step = (intptr_t)(position - stream->checked);
    if (watched == 1 && !ran_in_first) {
        stream->visit = attempt;
        stream->checked = position;
        return true;
    }
    if (watched != 2 || !ran_in_first || stream->expected || member_count == MOST_STREAMS ||
        (uintptr_t)step - STREAM_TICK + LONGEST_STRIDE > 2UL * LONGEST_STRIDE)
        return false;
    *stream = (Stream){position + (uintptr_t)step, step,         .checked = position,
                       .action = action,           .size = size, .caller = strand_path()};
    members[member_count++] = stream;
    return true;
}

void batch_hear(Stream *stream, uintptr_t address, uint64_t action, unsigned size) {
    if (!learn(stream, address + __heddle_race_clock, action, size))
        batch_interrupt();
}

void batch_reset(void) {
    batch.wait = patience = FIRST_WAIT;
}

static void begin_watching(Region *region) {
    if (threads.running->sections.count || strand.hidden || streams.sampling)
        return;
    batch.region = region;
    attempt = ~streams.visit;
    watched = 1;
    streams.batching = true;
}

static void begin_batch(void) {
    uint32_t limit = count_independent();
    if (limit < FEWEST_ITERATIONS) {
        batch_interrupt();
        return;
    }
    watched = 0;
    batch.count = 1;
    batch.limit = limit;
}

void batch_next_iteration(Region *region, uint64_t number, uintptr_t stack_top) {
    if (batch.count)
        batch_interrupt();
    streams_pause();
    task_end_iteration(region, stack_top);
    task_begin_iteration(region, number);
    __heddle_race_clock += STREAM_TICK;
    free_stack = stack_top;
    if (watched == 1)
        watched = 2;
    else if (watched == 2)
        begin_batch();
    else if (batch.wait)
        batch.wait--;
    else
        begin_watching(region);
}
