#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->entries = memory_new(map->capacity * sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *map_entry(map, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void map_set(Map *map, uint64_t key, uint64_t value) {
    if (2 * map->count >= map->capacity)
        grow(map);
    struct MapEntry *entry = map_entry(map, key);
    map->count += !entry->value;
    *entry = (struct MapEntry){key, value};
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}
