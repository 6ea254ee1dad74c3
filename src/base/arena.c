#include "base/arena.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_SIZE = 256 * 1024
};

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    max_align_t data[];
} ArenaBlock;

static void arena_grow(Arena *arena, size_t size) {
    arena->room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
    ArenaBlock *block = memory_new(sizeof *block + arena->room);
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->next = (char *)block->data;
}

void *arena_take(Arena *arena, size_t size) {
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->blocks || size > arena->room)
        arena_grow(arena, size);
    void *taken = arena->next;
    arena->next += size;
    arena->room -= size;
    return taken;
}

char *arena_copy(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_take(arena, length + 1);
    memcpy(copy, bytes, length);
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_copy(arena, text_string(&text), text.length);
    text_free(&text);
    return copy;
}

void arena_free(Arena *arena) {
    for (ArenaBlock *block = arena->blocks, *previous; block; block = previous) {
        previous = block->previous;
        free(block);
    }
    *arena = (Arena){0};
}

char *arena_adopt(Arena *arena, char *string) {
    char *kept = string ? arena_copy(arena, string, strlen(string)) : NULL;
    free(string);
    return kept;
}
