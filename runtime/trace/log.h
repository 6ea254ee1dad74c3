// A thread's events. Writing one is a clock read and a few stores into the thread's own chunk.
#pragma once

#include "trace/format.h"

#include <stddef.h>

#define EXPORT __attribute__((visibility("default")))

typedef struct {
    Chunk *chunk; // never NULL; with no room, if the thread has none
    bool is_busy; // so that a signal's handler leaves the chunk alone
    bool is_muted;
    uint32_t index, chunks_taken;
    uint64_t lost;
} Log;

extern __thread Log thread_log;
extern Shared *shared; // NULL if nobody is recording
extern bool uses_counter;

// May be called again.
void log_attach(void);
// Returns false if the event is to be dropped.
bool log_make_room(void);
void log_text(unsigned op, uint64_t value, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline uint64_t word_of(unsigned op, Kind kind, uint64_t value) {
    return op | (uint64_t)kind << WORD_KIND_SHIFT | value << WORD_VALUE_SHIFT;
}

// Returns NULL, or slots to fill and then publish.
__attribute__((always_inline)) static inline Slot *log_reserve(uint32_t count) {
    Log *log = &thread_log;
    if (__builtin_expect(log->is_busy, false))
        return NULL;
    log->is_busy = true;
    atomic_signal_fence(memory_order_seq_cst);
    if (__builtin_expect(atomic_load_explicit(&log->chunk->count, memory_order_relaxed) + count >
                             log->chunk->room,
                         false) &&
        !log_make_room()) {
        log->is_busy = false;
        return NULL;
    }
    return &log->chunk->slots[atomic_load_explicit(&log->chunk->count, memory_order_relaxed)];
}

__attribute__((always_inline)) static inline void log_publish(const Slot *end) {
    Log *log = &thread_log;
    // Pairs with the recorder's acquiring load of the count.
    atomic_store_explicit(&log->chunk->count, (uint32_t)(end - log->chunk->slots),
                          memory_order_release);
    atomic_signal_fence(memory_order_seq_cst);
    log->is_busy = false;
}

__attribute__((always_inline)) static inline void log_put(unsigned op, Kind kind, uint64_t value) {
    Slot *slot = log_reserve(1);
    if (!slot)
        return;
    *slot = (Slot){clock_ticks(uses_counter), word_of(op, kind, value)};
    log_publish(slot + 1);
}

static inline void log_put_wide(Op op, Kind kind, uintptr_t site, uintptr_t object,
                                uint64_t extra) {
    Slot *slot = log_reserve(2);
    if (!slot)
        return;
    slot[0] = (Slot){clock_ticks(uses_counter), word_of(op | WORD_WIDE, kind, site)};
    slot[1] = (Slot){object, extra};
    log_publish(slot + 2);
}

static inline void log_begin(Kind kind, uintptr_t site, uintptr_t object) {
    log_put_wide(OP_BEGIN, kind, site, object, 0);
}

// An object of 0 stands for any.
static inline void log_end(Kind kind, uintptr_t object) {
    log_put(OP_END, kind, object);
}
