#include "cilk/heap.h"

#include "cilk/system.h"

#include <stdint.h>

enum {
    SMALLEST_SHIFT = 6,
    CHUNK_SIZE = 256 * 1024,
};

struct HeapBlock {
    HeapBlock *next;
};

// A chunk holds blocks of one class, each aligned to its size. This takes the place of the first.
typedef struct {
    HeapClass *owner;
} Chunk;

static unsigned class_of(size_t size, size_t alignment) {
    size_t needed = size > alignment ? size : alignment;
    return needed <= 1 << SMALLEST_SHIFT ? 0 : 64 - __builtin_clzl(needed - 1) - SMALLEST_SHIFT;
}

static void *class_take_fresh(HeapClass *class, size_t size) {
    if (class->fresh == class->fresh_end) {
        Chunk *chunk = pages_map(CHUNK_SIZE, CHUNK_SIZE, "the scheduler's records");
        chunk->owner = class;
        class->fresh = (char *)chunk + size;
        class->fresh_end = (char *)chunk + CHUNK_SIZE;
    }
    class->fresh += size;
    return class->fresh - size;
}

void *heap_take(Heap *heap, size_t size, size_t alignment) {
    unsigned number = class_of(size, alignment);
    if (number >= HEAP_CLASSES)
        return pages_map(size, alignment, "a view or an alloca");
    HeapClass *class = &heap->classes[number];
    if (!class->free) // pairs with the release in heap_release
        class->free = atomic_exchange_explicit(&class->returned, NULL, memory_order_acquire);
    HeapBlock *block = class->free;
    if (!block)
        return class_take_fresh(class, (size_t)1 << (number + SMALLEST_SHIFT));
    class->free = block->next;
    return block;
}

void heap_release(Heap *heap, void *block, size_t size, size_t alignment) {
    unsigned number = class_of(size, alignment);
    if (number >= HEAP_CLASSES) {
        pages_unmap(block, size);
        return;
    }
    HeapBlock *freed = block;
    HeapClass *owner = ((Chunk *)((char *)block - (uintptr_t)block % CHUNK_SIZE))->owner;
    if (owner == &heap->classes[number]) {
        freed->next = owner->free;
        owner->free = freed;
        return;
    }
    freed->next = atomic_load_explicit(&owner->returned, memory_order_relaxed);
    // Pairs with the acquire in heap_take.
    while (!atomic_compare_exchange_weak_explicit(&owner->returned, &freed->next, freed,
                                                  memory_order_release, memory_order_relaxed)) {
    }
}
