#include "base/arena.h"

#include "base/memory.h"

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

char *arena_string(Arena *arena, const char *string) {
    return arena_copy(arena, string, strlen(string));
}

char *arena_adopt(Arena *arena, char *string) {
    char *kept = string ? arena_string(arena, string) : NULL;
    free(string);
    return kept;
}

char *arena_adopt_text(Arena *arena, Text *text) {
    char *kept = arena_copy(arena, text_string(text), text->length);
    text_free(text);
    return kept;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    Text text = {0};
    text_vprint(&text, format, arguments);
    return arena_adopt_text(arena, &text);
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

void arena_free(Arena *arena) {
    for (ArenaBlock *block = arena->blocks, *previous; block; block = previous) {
        previous = block->previous;
        free(block);
    }
    *arena = (Arena){0};
}
