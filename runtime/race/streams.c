// The hooks that a stream calls when an access is neither its next step nor its last again.
#include "race/streams.h"

#include "race/batches.h"
#include "race/check.h"
#include "race/samples.h"
#include "race/stream_layout.h"
#include "race/threads.h"

_Static_assert(offsetof(Stream, expected) == STREAM_EXPECTED &&
                   offsetof(Stream, step) == STREAM_STEP &&
                   offsetof(Stream, repeats) == STREAM_REPEATS && sizeof(Stream) == STREAM_SIZE,
               "programs are built with this layout");

enum {
    // A thread that spins on one address must call now and then, or it would never lose its turn.
    // One that is followed at once by another leaves that to it, and soon takes steps of 0.
    REPEATS = 1 << 12,
    REPEATS_IF_FOLLOWED = 8,
    NO_STEP = INT32_MIN
};

Streams streams = {.visit = 1};
uintptr_t __heddle_race_clock;

INLINE void drain(const Stream *stream) {
    intptr_t distance = (intptr_t)(stream_latest(stream) - stream->checked), step = stream->step;
    if (distance)
        check_strided(stream->checked + (uintptr_t)step - __heddle_race_clock, stream->action,
                      stream->size, step, distance == step ? 1 : (size_t)(distance / step));
}

void streams_close_all(void) {
    while (streams.open) {
        Stream *stream = streams.open;
        streams.open = stream->next;
        drain(stream);
        stream_close(stream);
    }
}

// A stream that has been making steps keeps their size, since this is probably its next row.
INLINE void restart(Stream *stream, uintptr_t position, uint64_t action, unsigned size,
                    bool is_followed) {
    intptr_t step = (intptr_t)(position - stream->checked);
    uintptr_t latest = stream_latest(stream);
    if (!stream->expected) {
        if (strand.locks && threads.running->sections.count) // which must hear each access in turn
            return;
        stream->step = step ? step : NO_STEP;
        stream->action = action;
        stream->size = size;
        stream->next = streams.open;
        streams.open = stream;
    } else if (latest != stream->checked) {
        drain(stream);
    } else if (step || is_followed) {
        stream->step = step;
    }
    if (position == latest && !is_followed)
        spin_countdown -= REPEATS;
    stream->checked = position;
    stream->expected = position + (uintptr_t)stream->step;
    stream->repeats = is_followed ? REPEATS_IF_FOLLOWED : REPEATS;
}

// `pc` is just after the access's test, which is far from the call.
#define STREAM_HOOK(name, verb, size)                                                              \
    static __attribute__((noinline)) void name##_again(uintptr_t address, Stream *stream,          \
                                                       uint64_t action, bool is_followed) {        \
        if (UNLIKELY(stream->repeats < 0 && stream->expected && !is_followed))                     \
            samples_tick();                                                                        \
        if (streams.sampling)                                                                      \
            samples_log(address, action, size);                                                    \
        else if (streams.batching)                                                                 \
            batch_hear(stream, address, action, size);                                             \
        else                                                                                       \
            restart(stream, address + __heddle_race_clock, action, size, is_followed);             \
        check_scalar(address, action, verb, size);                                                 \
    }                                                                                              \
    EXPORT void __heddle_race_##name(uintptr_t position, Stream *stream, uintptr_t pc,             \
                                     bool is_followed);                                            \
    void __heddle_race_##name(uintptr_t position, Stream *stream, uintptr_t pc,                    \
                              bool is_followed) {                                                  \
        uintptr_t address = position - __heddle_race_clock;                                        \
        if (stream->visit == streams.visit || streams.hears_all) {                                 \
            name##_again(address, stream, action_of(pc, verb), is_followed);                       \
            return;                                                                                \
        }                                                                                          \
        stream->visit = streams.visit;                                                             \
        stream->checked = position;                                                                \
        check_scalar(address, action_of(pc, verb), verb, size);                                    \
    }

#define STREAM_HOOKS(size)                                                                         \
    STREAM_HOOK(read##size, VERB_READ, size)                                                       \
    STREAM_HOOK(write##size, VERB_WRITE, size)

STREAM_HOOKS(1)
STREAM_HOOKS(2)
STREAM_HOOKS(4)
STREAM_HOOKS(8)
