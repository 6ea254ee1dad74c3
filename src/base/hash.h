// FNV-1a, to tell whether things have changed. It is no defence against one who wants a collision.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return hash;
}

// NULL counts as empty.
static inline uint64_t hash_string(uint64_t hash, const char *string) {
    return hash_bytes(hash, string ? string : "", string ? strlen(string) + 1 : 1);
}

static inline uint64_t hash_number(uint64_t hash, uint64_t number) {
    return hash_bytes(hash, &number, sizeof number);
}
