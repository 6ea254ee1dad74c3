// gcc's entry points for loops and sections. It shares out a plain static loop without a call.
#include "events/openmp/doacross.h"
#include "events/openmp/gomp.h"
#include "events/openmp/team.h"

#include <stdarg.h>

enum {
    SCHEDULE_MASK = 0xff,
    COMMON_ALIGNMENT = 64
};

Range gomp_range(long first, long limit, long step) {
    bool rises = step > 0;
    if (rises ? first >= limit : first <= limit)
        limit = first;
    uint64_t distance = (uint64_t)limit - (uint64_t)first;
    return range_of((uint64_t)first, (uint64_t)step, rises, rises ? distance : -distance);
}

Range gomp_unsigned_range(bool rises, uint64_t first, uint64_t limit, uint64_t step) {
    if (rises ? first >= limit : first <= limit)
        limit = first;
    return range_of(first, step, rises, rises ? limit - first : first - limit);
}

static bool next(uint64_t *first, uint64_t *limit, uintptr_t pc) {
    Range chunk;
    if (!loop_next(&chunk, pc))
        return false;
    *first = chunk.first;
    *limit = range_at(chunk, chunk.count);
    return true;
}

static bool start(Range range, Schedule schedule, uint64_t chunk, bool is_ordered, uint64_t *first,
                  uint64_t *limit) {
    loop_begin(range, schedule, chunk, is_ordered);
    return next(first, limit, 0);
}

static bool start_nest(unsigned dimensions, const uint64_t *counts, Schedule schedule,
                       uint64_t chunk, uint64_t *first, uint64_t *limit) {
    Range ranges[MOST_DIMENSIONS] = {0};
    for (unsigned i = 0; i < dimensions && i < MOST_DIMENSIONS; i++)
        ranges[i] = (Range){0, 1, counts[i]};
    doacross_begin(ranges, dimensions < MOST_DIMENSIONS ? dimensions : MOST_DIMENSIONS);
    return start(ranges[0], schedule, chunk, false, first, limit);
}

typedef struct {
    Routine *routine;
    void *data;
    Range range;
    Schedule schedule;
    uint64_t chunk;
} ParallelLoop;

static void join_loop(void *argument) {
    const ParallelLoop *loop = argument;
    loop_begin(loop->range, loop->schedule, loop->chunk, false);
    loop->routine(loop->data);
}

ENTRY(bool, GOMP_loop_next, uint64_t *first, uint64_t *limit) {
    return next(first, limit, CALLER());
}

// The families of entry points. Their last argument is the parameter that gives the size of a
// chunk, if there is one.
#define CHUNK_SIZE uint64_t size,

#define STARTS(name, schedule, is_ordered, size, ...)                                              \
    ENTRY(bool, GOMP_loop_##name##_start, long from, long to, long step,                           \
          __VA_ARGS__ uint64_t *first, uint64_t *limit) {                                          \
        return start(gomp_range(from, to, step), schedule, size, is_ordered, first, limit);        \
    }                                                                                              \
    ENTRY(bool, GOMP_loop_ull_##name##_start, bool rises, uint64_t from, uint64_t to,              \
          uint64_t step, __VA_ARGS__ uint64_t *first, uint64_t *limit) {                           \
        return start(gomp_unsigned_range(rises, from, to, step), schedule, size, is_ordered,       \
                     first, limit);                                                                \
    }                                                                                              \
    ALIAS(GOMP_loop_##name##_next, GOMP_loop_next);                                                \
    ALIAS(GOMP_loop_ull_##name##_next, GOMP_loop_next)

#define UNORDERED(name, schedule, size, ...)                                                       \
    ENTRY(void, GOMP_parallel_loop_##name, Routine *routine, void *data, unsigned threads,         \
          long from, long to, long step, __VA_ARGS__ UNUSED unsigned flags) {                      \
        ParallelLoop loop = {routine, data, gomp_range(from, to, step), schedule, size};           \
        team_run(join_loop, &loop, team_size(threads), NULL, CALLER());                            \
    }                                                                                              \
    STARTS(name, schedule, false, size, __VA_ARGS__)

#define FAMILY(name, schedule, size, ...)                                                          \
    ENTRY(bool, GOMP_loop_doacross_##name##_start, unsigned dimensions, const uint64_t *counts,    \
          __VA_ARGS__ uint64_t *first, uint64_t *limit) {                                          \
        return start_nest(dimensions, counts, schedule, size, first, limit);                       \
    }                                                                                              \
    ALIAS(GOMP_loop_ull_doacross_##name##_start, GOMP_loop_doacross_##name##_start);               \
    UNORDERED(name, schedule, size, __VA_ARGS__);                                                  \
    STARTS(ordered_##name, schedule, true, size, __VA_ARGS__)

FAMILY(static, SCHEDULE_STATIC, size, CHUNK_SIZE);
FAMILY(dynamic, SCHEDULE_DYNAMIC, size, CHUNK_SIZE);
FAMILY(guided, SCHEDULE_GUIDED, size, CHUNK_SIZE);
FAMILY(runtime, SCHEDULE_RUNTIME, 0, );
UNORDERED(nonmonotonic_dynamic, SCHEDULE_DYNAMIC, size, CHUNK_SIZE);
UNORDERED(nonmonotonic_guided, SCHEDULE_GUIDED, size, CHUNK_SIZE);
UNORDERED(nonmonotonic_runtime, SCHEDULE_RUNTIME, 0, );
UNORDERED(maybe_nonmonotonic_runtime, SCHEDULE_RUNTIME, 0, );

// For task reductions, scans and conditional lastprivate. `*memory` is a size, and then an address.
static void share(uintptr_t *reductions, void **memory) {
    if (reductions)
        gomp_share_reductions(reductions);
    if (memory) {
        Member *member = member_current();
        member->common = team_join_common((uintptr_t)*memory, COMMON_ALIGNMENT);
        *memory = member->common->memory;
    }
}

// The last of gcc's numbers is a runtime schedule that need not be monotonic.
static Schedule schedule_of(long code) {
    Schedule schedule = code & SCHEDULE_MASK;
    return schedule == SCHEDULE_AUTO ? SCHEDULE_RUNTIME : schedule;
}

#define GENERAL_STARTS(name, is_ordered)                                                           \
    ENTRY(bool, GOMP_loop_##name, long from, long to, long step, long code, uint64_t size,         \
          uint64_t *first, uint64_t *limit, uintptr_t *reductions, void **memory) {                \
        share(reductions, memory);                                                                 \
        return !first || start(gomp_range(from, to, step), schedule_of(code), size, is_ordered,    \
                               first, limit);                                                      \
    }                                                                                              \
    ENTRY(bool, GOMP_loop_ull_##name, bool rises, uint64_t from, uint64_t to, uint64_t step,       \
          long code, uint64_t size, uint64_t *first, uint64_t *limit, uintptr_t *reductions,       \
          void **memory) {                                                                         \
        share(reductions, memory);                                                                 \
        return !first || start(gomp_unsigned_range(rises, from, to, step), schedule_of(code),      \
                               size, is_ordered, first, limit);                                    \
    }

GENERAL_STARTS(start, false)
GENERAL_STARTS(ordered_start, true)

ENTRY(void, GOMP_scope_start, uintptr_t *reductions) {
    share(reductions, NULL);
}

ENTRY(void, GOMP_loop_end_nowait, void) {
    Member *member = member_current();
    doacross_end();
    if (member->common)
        team_leave_common(member->common);
    member->common = NULL;
}

ENTRY(bool, GOMP_loop_end, void) {
    GOMP_loop_end_nowait();
    team_barrier(CALLER());
    return false;
}

ALIAS(GOMP_loop_end_cancel, GOMP_loop_end);

ENTRY(void, GOMP_ordered_start, void) {
    loop_begin_ordered(CALLER());
}

ENTRY(void, GOMP_ordered_end, void) {
    loop_end_ordered();
}

ENTRY(void, GOMP_doacross_post, const uint64_t *counters) {
    doacross_post(counters);
}

ENTRY(void, GOMP_doacross_wait, uint64_t first, ...) {
    uint64_t counters[MOST_DIMENSIONS] = {first};
    va_list rest;
    va_start(rest, first);
    for (unsigned i = 1; i < doacross_dimensions(); i++)
        counters[i] = va_arg(rest, uint64_t);
    va_end(rest);
    doacross_wait(counters, CALLER());
}

ALIAS(GOMP_doacross_ull_post, GOMP_doacross_post);
ALIAS(GOMP_doacross_ull_wait, GOMP_doacross_wait);

// Sections are numbered from 1, and 0 says that there are no more.
ENTRY(unsigned, GOMP_sections_next, void) {
    Range chunk;
    return loop_next(&chunk, CALLER()) ? (unsigned)chunk.first : 0;
}

ENTRY(unsigned, GOMP_sections_start, unsigned count) {
    loop_begin((Range){1, 1, count}, SCHEDULE_STATIC, 1, false);
    member_current()->loop.spares_first = sections_spare_first_thread(count);
    return GOMP_sections_next();
}

ENTRY(unsigned, GOMP_sections2_start, unsigned count, uintptr_t *reductions, void **memory) {
    share(reductions, memory);
    return GOMP_sections_start(count);
}

ENTRY(void, GOMP_parallel_sections, Routine *routine, void *data, unsigned threads, unsigned count,
      UNUSED unsigned flags) {
    ParallelLoop loop = {routine, data, {1, 1, count}, SCHEDULE_STATIC, 1};
    team_run(join_loop, &loop, team_size(threads), NULL, CALLER());
}

ALIAS(GOMP_sections_end, GOMP_loop_end);
ALIAS(GOMP_sections_end_cancel, GOMP_loop_end);
ALIAS(GOMP_sections_end_nowait, GOMP_loop_end_nowait);
