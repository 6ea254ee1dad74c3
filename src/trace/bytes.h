// Numbers in as few bytes as they need: seven bits to a byte, low bits first.
#pragma once

#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    LONGEST_NUMBER = 10
};

typedef LIST(uint8_t) Bytes;

// Returns where to write up to `room` bytes, and then bytes_keep takes where they end.
static inline uint8_t *bytes_reserve(Bytes *bytes, size_t room) {
    if (bytes->count + room > bytes->capacity) {
        bytes->capacity = bytes->count + bytes->count / 2 + room;
        bytes->items = memory_resize(bytes->items, bytes->capacity, 1);
    }
    return bytes->items + bytes->count;
}

static inline void bytes_keep(Bytes *bytes, const uint8_t *end) {
    bytes->count = (size_t)(end - bytes->items);
}

static inline uint8_t *number_put(uint8_t *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

// It reads at most LONGEST_NUMBER bytes, whatever they hold.
static inline uint64_t number_take(const uint8_t **at) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 7 * LONGEST_NUMBER; shift += 7) {
        uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

static inline uint64_t later(uint64_t one, uint64_t other) {
    return one > other ? one : other;
}

static inline uint64_t earlier(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}
