// What a traced program and the recorder share: one piece of memory, which outlives a crash.
//
//   recorder  The process that starts the program, empties its chunks and writes the trace.
//   image     A program as loaded in one process. Each fork and each exec makes a new one.
//   chunk     A run of slots that one thread fills.
//   object    An address by which threads are ordered: a lock, a barrier, a parallel region.
//   site      A return address in the user's code.
//   sensor    A function, loop, call or named region that can be switched on and off.
#pragma once

#include "trace/vocabulary.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#define SHARED_VARIABLE "HEDDLE_TRACE_MEMORY" // a path
#define OUTLINE_SECTION ".heddle_outline"     // a line KIND\tLINE\tNAME\tFILE for each construct

enum {
    CHUNK_SLOTS = 1022,
    MOST_CHUNKS = 1 << 16,
    MOST_SENSORS = 1 << 16,
    RULES_BYTES = 1 << 16,
    SITE_UNKNOWN = 1,
    COST_SCALE = 256, // the cost of an event is given in these parts of a tick
};

// The `word` of an event's first slot is its op, these flags, its kind, and 48 bits of value.
enum {
    WORD_OP_MASK = 0x3f,
    WORD_WIDE = 0x80, // the next slot holds an object and an extra
    WORD_KIND_SHIFT = 8,
    WORD_VALUE_SHIFT = 16,
};

// Ops that the recorder consumes. Each is followed by text, whose length in slots is its kind.
enum {
    OP_MODULE = OP_COUNT, // "BIAS PATH"
    OP_SENSOR,            // "KIND LINE NAME\nFILE", for the sensor that is its value
    OP_ENTER,             // these two have no text; the value is a sensor, and above it its frame
    OP_LEAVE,
};

typedef struct {
    uint64_t time, word;
} Slot;

typedef struct {
    _Atomic uint32_t count; // of slots that have been written
    uint32_t room;
    uint32_t image;
    int32_t process, thread;
    uint64_t sequence; // rises with each chunk that is taken
    Slot slots[];
} Chunk;

enum {
    CHUNK_BYTES = sizeof(Chunk) + CHUNK_SLOTS * sizeof(Slot)
};

typedef enum {
    CHUNK_FREE,
    CHUNK_TAKEN, // its head is being written
    CHUNK_OPEN,
    CHUNK_FULL,
} ChunkState;

typedef struct {
    // Set before the program starts.
    int recorder; // its process, which takes SIGURG as a call to empty the chunks
    bool uses_counter, may_drop, wants_outline;
    uint32_t chunk_count;

    atomic_uint images, sensors;
    atomic_uint taken, full; // chunks. `full` is a futex
    atomic_bool has_called;
    _Atomic uint64_t sequence, dropped;
    char rules[RULES_BYTES]; // see rules.h
    _Alignas(64) unsigned char switches[MOST_SENSORS];
    atomic_uchar states[MOST_CHUNKS];
    _Alignas(4096) char chunks[];
} Shared;

static inline Chunk *shared_chunk(Shared *shared, uint32_t index) {
    return (Chunk *)(shared->chunks + (size_t)index * CHUNK_BYTES);
}

static inline uint64_t clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

// The processor's counter is used only where the kernel's own clock trusts it.
static inline uint64_t clock_ticks(bool uses_counter) {
#if defined(__x86_64__)
    if (__builtin_expect(uses_counter, true))
        return __builtin_ia32_rdtsc();
#endif
    (void)uses_counter;
    return clock_nanoseconds();
}
