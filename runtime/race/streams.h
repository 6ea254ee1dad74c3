// Checks a loop's accesses in bulk. Within a strand their order does not matter, so an instruction
// that steps through memory only notes how far it has got, in a few instructions of the program's
// own, and the whole stretch is checked before anything changes. Without that code in the program
// (src/asm/streams.c), each access calls its plain hook.
//
// A stream's position is its address plus a clock, which ticks at each iteration of a parallel
// loop. So the same test serves an instruction that takes one step an iteration (batches.h).
#pragma once

#include "race/paths.h"

// Above any address.
#define STREAM_TICK ((uintptr_t)1 << 48)

// One for each instruction, in the program's own memory. It starts as zeroes.
typedef struct Stream {
    uintptr_t expected; // the latest position plus the step; 0 if it is closed
    intptr_t step;
    int64_t repeats;   // how many more accesses at the latest position need no call
    uint64_t visit;    // when it last called
    uintptr_t checked; // the accesses after this position are yet to be checked

    // While it is open.
    uint64_t action;
    struct Stream *next;
    unsigned size;
    Path caller; // only in a batch
} Stream;

typedef struct {
    Stream *open;
    uint64_t visit; // counts the pauses. A stream opens at its second access between two.
    union {
        struct {
            bool batching; // batches.h is watching or putting off iterations
            bool sampling; // samples.h is logging accesses, and no stream opens
        };
        uint16_t hears_all; // either, in one test
    };
} Streams;

extern PRIVATE Streams streams;
extern EXPORT uintptr_t __heddle_race_clock;

INLINE uintptr_t stream_latest(const Stream *stream) {
    return stream->expected - (uintptr_t)stream->step;
}

INLINE void stream_close(Stream *stream) {
    stream->expected = 0;
    stream->step = 0;
}

void streams_close_all(void);
void batch_interrupt(void);

// Must come before a call or a return.
INLINE void streams_pause(void) {
    if (UNLIKELY(streams.open))
        streams_close_all();
    streams.visit++;
}

// Must come before an access that belongs to no stream.
INLINE void streams_interrupt(void) {
    if (UNLIKELY(streams.batching))
        batch_interrupt();
}

// Must come before each change to the running strand's order or locks, and before memory is freed.
INLINE void streams_flush(void) {
    streams_interrupt();
    streams_pause();
}
