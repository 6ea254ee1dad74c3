// A hash table from numbers to numbers other than 0. A zeroed map is empty.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct MapEntry {
        uint64_t key, value;
    } * entries;
    size_t count, capacity;
} Map;

// The key's entry, or the empty one where it would go. The map has some capacity.
static inline struct MapEntry *map_entry(const Map *map, uint64_t key) {
    size_t at = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    while (map->entries[at &= map->capacity - 1].value && map->entries[at].key != key)
        at++;
    return &map->entries[at];
}

// Returns 0 if the key is not there.
static inline uint64_t map_get(const Map *map, uint64_t key) {
    return map->count ? map_entry(map, key)->value : 0;
}

void map_set(Map *map, uint64_t key, uint64_t value);
void map_free(Map *map);
