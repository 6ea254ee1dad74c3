// clang's entry points for loops, which it also uses for sections and distribute. It has always
// made the loop count upwards by one, and its upper bounds are inclusive.
#include "events/openmp/doacross.h"
#include "events/openmp/kmpc.h"
#include "events/openmp/loop.h"

enum {
    KIND_MASK = 0xff, // above are the modifiers
    KIND_STATIC_CHUNKED = 33,
    KIND_STATIC,
    KIND_GUIDED = 36,
    KIND_RUNTIME,
    KIND_AUTO,
    KIND_STATIC_BALANCED_CHUNKED = 45,
    KIND_RUNTIME_SIMD = 47,
    KIND_ORDERED = 32, // added to any of the above
    KIND_FIRST_ORDERED = KIND_STATIC_CHUNKED + KIND_ORDERED,
    KIND_DISTRIBUTE_CHUNKED = 91,
    KIND_DISTRIBUTE,
};

// The start of clang's ident_t.
typedef struct {
    int32_t reserved, flags;
} Location;

enum {
    LOCATION_OF_SECTIONS = 0x400
};

// The first chunk of a static schedule, and the distance from each to the next.
typedef struct {
    Range chunk;
    uint64_t stride;
    bool has_last;
} Share;

static Share share_of(const Location *location, Range range, int kind, int64_t size) {
    const Member *member = member_current();
    const Team *team = member->team;
    uint64_t part = member->number, parts = team->size;
    if (location && location->flags & LOCATION_OF_SECTIONS &&
        sections_spare_first_thread(range.count))
        part = (part + parts - 1) % parts;
    if (kind >= KIND_DISTRIBUTE_CHUNKED) {
        part = team->league_number;
        parts = team->league_size ? team->league_size : 1;
    }
    if (kind == KIND_STATIC || kind == KIND_DISTRIBUTE || !range.count) {
        uint64_t busy = range.count < parts ? range.count : parts;
        return (Share){range_block(range, part, parts), range.count, part + 1 == busy};
    }
    uint64_t length = size < 1 ? 1 : (uint64_t)size < range.count ? (uint64_t)size : range.count;
    uint64_t chunks = (range.count - 1) / length + 1;
    parts = chunks < parts ? chunks : parts;
    if (part >= parts)
        return (Share){{range_at(range, range.count), 1, 0}, parts * length, false};
    Range chunk = {range_at(range, part * length), 1, length};
    return (Share){chunk, parts * length, part == (chunks - 1) % parts};
}

static void begin_dispatch(Range range, int kind, int64_t size) {
    bool is_ordered = kind >= KIND_FIRST_ORDERED;
    kind -= is_ordered ? KIND_ORDERED : 0;
    Schedule schedule = kind == KIND_GUIDED ? SCHEDULE_GUIDED : SCHEDULE_DYNAMIC;
    if (kind == KIND_RUNTIME || kind == KIND_RUNTIME_SIMD)
        schedule = SCHEDULE_RUNTIME;
    else if (kind <= KIND_STATIC || kind == KIND_STATIC_BALANCED_CHUNKED)
        schedule = SCHEDULE_STATIC;
    loop_begin(range, schedule, kind == KIND_STATIC || size < 1 ? 0 : (uint64_t)size, is_ordered);
}

#define RANGE(lower, upper)                                                                        \
    ((Range){(uint64_t)(lower), 1,                                                                 \
             (upper) < (lower) ? 0 : (uint64_t)(upper) - (uint64_t)(lower) + 1})

ENTRY(void, __kmpc_for_static_fini, void) {}

ALIAS(__kmpc_dispatch_deinit, __kmpc_for_static_fini);

#define LOOPS(suffix, Counter, Signed)                                                             \
    ENTRY(void, __kmpc_for_static_init_##suffix, const Location *location, UNUSED int thread,      \
          int kind, int *has_last, Counter lower[], Counter upper[], Signed stride[],              \
          UNUSED Signed step, Signed size) {                                                       \
        Share share = share_of(location, RANGE(*lower, *upper), kind & KIND_MASK, size);           \
        *has_last = share.has_last;                                                                \
        *lower = (Counter)share.chunk.first;                                                       \
        *upper = (Counter)(range_at(share.chunk, share.chunk.count) - 1);                          \
        *stride = (Signed)share.stride;                                                            \
    }                                                                                              \
    ENTRY(void, __kmpc_dispatch_init_##suffix, WHERE, int kind, Counter lower, Counter upper,      \
          UNUSED Signed step, Signed size) {                                                       \
        begin_dispatch(RANGE(lower, upper), kind &KIND_MASK, size);                                \
    }                                                                                              \
    ENTRY(int, __kmpc_dispatch_next_##suffix, WHERE, int *has_last, Counter lower[],               \
          Counter upper[], Signed stride[]) {                                                      \
        Range chunk;                                                                               \
        if (!loop_next(&chunk, CALLER()))                                                          \
            return false;                                                                          \
        *has_last = loop_has_last_chunk();                                                         \
        *lower = (Counter)chunk.first;                                                             \
        *upper = (Counter)range_at(chunk, chunk.count - 1);                                        \
        *stride = 1;                                                                               \
        return true;                                                                               \
    }                                                                                              \
    ALIAS(__kmpc_dispatch_fini_##suffix, __kmpc_for_static_fini)

LOOPS(4, int32_t, int32_t);
LOOPS(4u, uint32_t, int32_t);
LOOPS(8, int64_t, int64_t);
LOOPS(8u, uint64_t, int64_t);

ENTRY(void, __kmpc_ordered, void) {
    loop_begin_ordered(CALLER());
}

ENTRY(void, __kmpc_end_ordered, void) {
    loop_end_ordered();
}

// For `upper`, clang gives the number of iterations.
typedef struct {
    uint64_t lower, upper, step;
} Dimension;

ENTRY(void, __kmpc_doacross_init, WHERE, unsigned count, const Dimension *dimensions) {
    Range ranges[MOST_DIMENSIONS];
    count = count < MOST_DIMENSIONS ? count : MOST_DIMENSIONS;
    for (unsigned i = 0; i < count; i++)
        ranges[i] = (Range){dimensions[i].lower, dimensions[i].step, dimensions[i].upper};
    doacross_begin(ranges, count);
}

ENTRY(void, __kmpc_doacross_wait, WHERE, const uint64_t *counters) {
    doacross_wait(counters, CALLER());
}

ENTRY(void, __kmpc_doacross_post, WHERE, const uint64_t *counters) {
    doacross_post(counters);
}

ENTRY(void, __kmpc_doacross_fini, void) {
    doacross_end();
}
