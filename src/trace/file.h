// The format of a trace, which docs/trace-format.md describes. Times are nanoseconds from its
// start.
#pragma once

#include "trace/bytes.h"
#include "trace/vocabulary.h"

#define TRACE_EXTENSION ".htrace"
#define TRACE_MAGIC "HEDDLE-TRACE"

enum {
    TRACE_VERSION = 1,
    LARGEST_BLOCK = 1 << 30,
    MOST_THREADS = 1 << 16,
    MOST_PROCESSORS = 1 << 13,
    LABEL_BITS = 20,
    MOST_LABELS = 1 << LABEL_BITS,
    KERNEL_TRACK = 0, // any other is a thread's
    LONGEST_EVENT = 1 + 4 * LONGEST_NUMBER,
};

#define LATEST_TIME (UINT64_C(1) << 53) // 104 days, and exact as a double

typedef struct {
#if __has_attribute(nonstring)
    __attribute__((nonstring))
#endif
    char magic[sizeof TRACE_MAGIC - 1];
    uint32_t version;
} FileHead;

typedef enum {
    BLOCK_FACTS = 1,
    BLOCK_EVENTS,
    BLOCK_MARK, // ends a round: no later block has an earlier event
} BlockType;

typedef struct {
    uint32_t type, length, checksum;
} BlockHead;

BlockHead block_head(BlockType type, const void *payload, size_t length);

typedef struct {
    uint64_t time, object, extra;
    uint32_t label;
    Op op;
} Event;

// The bytes of one track's events in one round. A zeroed run is empty.
typedef struct {
    Bytes bytes;
    uint64_t time, object; // of the last
    uint64_t count;
} Run;

enum {
    HAS_LABEL = 0x20,
    HAS_OBJECT = 0x40,
    HAS_EXTRA = 0x80,
};

// An event that is earlier than the last is moved up to it.
static inline void run_add(Run *run, uint32_t track, Event event) {
    uint8_t *at = bytes_reserve(&run->bytes, LONGEST_NUMBER + LONGEST_EVENT);
    if (!run->count++)
        at = number_put(at, track);
    *at++ = (uint8_t)(event.op | (event.label ? HAS_LABEL : 0) | (event.object ? HAS_OBJECT : 0) |
                      (event.extra ? HAS_EXTRA : 0));
    event.time = later(event.time, run->time);
    at = number_put(at, event.time - run->time);
    run->time = event.time;
    if (event.label)
        at = number_put(at, event.label);
    if (event.object) {
        at = number_put(at, event.object ^ run->object);
        run->object = event.object;
    }
    bytes_keep(&run->bytes, event.extra ? number_put(at, event.extra) : at);
}

static inline void run_clear(Run *run) {
    *run = (Run){.bytes = {run->bytes.items, 0, run->bytes.capacity}};
}

// LONGEST_EVENT bytes past `end` must be readable.
typedef struct {
    const uint8_t *at, *end;
    uint64_t object;
    uint32_t track;
    Event event;
} RunCursor;

// Returns false at the end.
static inline bool run_next(RunCursor *cursor) {
    if (cursor->at >= cursor->end)
        return false;
    Event *event = &cursor->event;
    uint8_t head = *cursor->at++;
    event->op = head % HAS_LABEL;
    event->time =
        earlier(event->time + earlier(number_take(&cursor->at), LATEST_TIME), LATEST_TIME);
    event->label = head & HAS_LABEL ? (uint32_t)number_take(&cursor->at) : 0;
    event->object = head &HAS_OBJECT ? cursor->object ^= number_take(&cursor->at) : 0;
    event->extra = head & HAS_EXTRA ? number_take(&cursor->at) : 0;
    return true;
}

// "lock", as JSON has it.
const char *kind_name(Kind kind);
// KIND_NONE if there is no such kind.
Kind kind_named(const char *name);

static inline bool kind_is_sensor(Kind kind) {
    return kind >= KIND_FUNCTION && kind <= KIND_NAMED;
}

static inline bool kind_is_wait(Kind kind) {
    return kind >= KIND_LOCK;
}
