#include "cilk/stack.h"

#include "cilk/settings.h"
#include "cilk/system.h"

#include <sys/mman.h>

enum {
    HEADER_ROOM = 64,
    // With this many to spare, a new mapping is not worth a longer backtrace.
    PLENTY = 16,
};

static Stack *stack_map(StackCache *cache, size_t size) {
    char *guard = pages_map(STACK_GUARD_SIZE + size, 1, "a worker's stack");
    if (mprotect(guard, STACK_GUARD_SIZE, PROT_NONE) != 0)
        runtime_fail("cannot guard a worker's stack: the process has too many mappings");
    char *bottom = guard + STACK_GUARD_SIZE;
    madvise(bottom, size, MADV_NOHUGEPAGE);
    Stack *stack = (Stack *)(bottom + size - HEADER_ROOM);
    *stack = (Stack){.owner = cache, .bottom = bottom, .size = size};
    return stack;
}

static void cache_collect(StackCache *cache) {
    if (!atomic_load_explicit(&cache->returned, memory_order_relaxed))
        return;
    // Pairs with the release in stack_release.
    Stack *stack = atomic_exchange_explicit(&cache->returned, NULL, memory_order_acquire);
    for (Stack *next; stack; stack = next) {
        next = stack->next;
        Stack **link = &cache->free;
        while (*link && *link > stack)
            link = &(*link)->next;
        stack->next = *link;
        *link = stack;
    }
}

static Stack *cache_take(StackCache *cache, const void *frame) {
    Stack **link = &cache->free;
    unsigned above = 0;
    for (; *link && (const void *)*link > frame; link = &(*link)->next)
        above++;
    if (!*link && above >= PLENTY)
        link = &cache->free;
    Stack *stack = *link;
    if (stack)
        *link = stack->next;
    return stack;
}

Stack *stack_take(StackCache *cache, const void *frame) {
    size_t size = settings.stack_size;
    cache_collect(cache);
    Stack *stack;
    while ((stack = cache_take(cache, frame)) && stack->size < size)
        pages_unmap(stack->bottom - STACK_GUARD_SIZE, STACK_GUARD_SIZE + stack->size);
    return stack ? stack : stack_map(cache, size);
}

void stack_release(Stack *stack) {
    StackCache *cache = stack->owner;
    stack->next = atomic_load_explicit(&cache->returned, memory_order_relaxed);
    // Pairs with the acquire in cache_collect: no access of the last user's may come late.
    while (!atomic_compare_exchange_weak_explicit(&cache->returned, &stack->next, stack,
                                                  memory_order_release, memory_order_relaxed)) {
    }
}
