// Many small allocations that are freed together. A zeroed arena is empty.
#pragma once

#include "base/text.h"

#include <stdarg.h>
#include <stddef.h>

typedef struct {
    struct ArenaBlock *blocks;
    char *next;
    size_t room;
} Arena;

#define ARENA_NEW(arena, type) ((type *)arena_take(arena, sizeof(type)))

// Returns zeroed memory, aligned for any type.
void *arena_take(Arena *arena, size_t size);
char *arena_copy(Arena *arena, const char *bytes, size_t length);
char *arena_string(Arena *arena, const char *string);
// Takes over a string from the heap. NULL stays NULL.
char *arena_adopt(Arena *arena, char *string);
// Takes over a text, and leaves it empty.
char *arena_adopt_text(Arena *arena, Text *text);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void arena_free(Arena *arena);
