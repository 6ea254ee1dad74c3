// Stands in for glibc's allocator, for libraries too, so that no memory is ever reused with an old
// history. A new block has none, and freeing a block is a write to all of it.
#include "race/heap.h"

#include "events/openmp/pieces.h"
#include "events/wrap.h"
#include "race/check.h"
#include "race/threads.h"

#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// A program may bring its own allocator.
#define REPLACEMENT EXPORT __attribute__((weak))

enum {
    // Freed blocks rest a while, so that a parallel use which comes later in the serial order still
    // meets the free, and not some new block.
    RESTING_BLOCKS = 256,
    RESTING_BYTES = 1 << 20,
    // From this size on, only the parts of a block that have been used are marked as freed.
    LARGE_BLOCK = 1 << 16,
    MAX_MAPPINGS = 1024,
};

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);
void *__real_memcpy(void *to, const void *from, size_t size);

static struct {
    struct {
        void *start;
        size_t size;
    } blocks[RESTING_BLOCKS];
    size_t first, count, bytes;
} resting;

// The latest ones. An older mapping is still checked, but has no name.
static Block mappings[MAX_MAPPINGS];
static size_t mapping_count;

static uint8_t parallel_paths[(1 << PATH_BITS) / CHAR_BIT];

Block heap_find(uintptr_t address) {
    for (size_t age = 1; age <= mapping_count && age <= MAX_MAPPINGS; age++) {
        size_t i = (mapping_count - age) % MAX_MAPPINGS;
        if (address - mappings[i].start < mappings[i].size)
            return mappings[i];
    }
    return shadow_find_block(address);
}

bool heap_is_parallel(Path allocation) {
    return parallel_paths[allocation / CHAR_BIT] >> allocation % CHAR_BIT & 1;
}

void heap_attribute(void *block, uintptr_t pc) {
    if (!block || !strand_on_this_thread)
        return;
    Path path = path_access(strand_path(), pc, VERB_WRITE);
    if (order.region_count || threads.running->number > 1)
        parallel_paths[path / CHAR_BIT] |= 1U << path % CHAR_BIT;
    shadow_note_block((uintptr_t)block, malloc_usable_size(block), path);
}

static void end_rest(void) {
    while (resting.count == RESTING_BLOCKS || resting.bytes > RESTING_BYTES) {
        void *block = resting.blocks[resting.first].start;
        size_t size = resting.blocks[resting.first].size;
        resting.first = (resting.first + 1) % RESTING_BLOCKS;
        resting.count--;
        resting.bytes -= size;
        if (size >= LARGE_BLOCK) // it may go back to the kernel
            shadow_clear((uintptr_t)block - sizeof(size_t), (uintptr_t)block + size);
        __libc_free(block);
    }
}

static void *born(void *block, uintptr_t pc) {
    if (block && strand_on_this_thread) {
        shadow_clear((uintptr_t)block, (uintptr_t)block + malloc_usable_size(block));
        heap_attribute(block, pc);
        end_rest();
        openmp_count_blocks(1);
    }
    return block;
}

static void check_freeing(const void *start, size_t size, uintptr_t pc) {
    streams_flush();
    check_range((uintptr_t)start, action_of(pc, VERB_FREE), size < LARGE_BLOCK ? size : CELL_SPAN);
    if (size >= LARGE_BLOCK)
        check_touched((uintptr_t)start, action_of(pc, VERB_FREE), size);
    strand_change_context();
}

static void release(void *block, uintptr_t pc) {
    if (!block || !strand_on_this_thread) {
        __libc_free(block);
        return;
    }
    size_t size = malloc_usable_size(block);
    check_freeing(block, size, pc);
    openmp_count_blocks(-1);
    end_rest();
    size_t last = (resting.first + resting.count++) % RESTING_BLOCKS;
    resting.blocks[last].start = block;
    resting.blocks[last].size = size;
    resting.bytes += size;
}

// A block that has to move grows by half at least, and one that stays is checked only so far. So
// growing an array by one element at a time is not quadratic.
static void *resize(void *block, size_t size, uintptr_t pc) {
    if (!block || !strand_on_this_thread)
        return born(__libc_realloc(block, size), pc);
    size_t room = malloc_usable_size(block);
    if (size && size <= room && size >= room / 2) {
        check_freeing(block, room < LARGE_BLOCK / 64 ? room : LARGE_BLOCK / 64, pc);
        return block;
    }
    void *moved = NULL;
    if (size) {
        moved =
            born(__libc_malloc(size > room && size < room + room / 2 ? room + room / 2 : size), pc);
        if (!moved)
            return NULL;
        __real_memcpy(moved, block, size < room ? size : room);
    }
    release(block, pc);
    return moved;
}

REPLACEMENT void *malloc(size_t size) {
    return born(__libc_malloc(size), RETURN_ADDRESS());
}

REPLACEMENT void *calloc(size_t count, size_t size) {
    return born(__libc_calloc(count, size), RETURN_ADDRESS());
}

REPLACEMENT void *realloc(void *block, size_t size) {
    return resize(block, size, RETURN_ADDRESS());
}

REPLACEMENT void *reallocarray(void *block, size_t count, size_t size) {
    size_t total;
    if (!__builtin_mul_overflow(count, size, &total))
        return resize(block, total, RETURN_ADDRESS());
    errno = ENOMEM;
    return NULL;
}

REPLACEMENT void free(void *block) {
    release(block, RETURN_ADDRESS());
}

REPLACEMENT void *memalign(size_t alignment, size_t size) {
    return born(__libc_memalign(alignment, size), RETURN_ADDRESS());
}

REPLACEMENT void *aligned_alloc(size_t alignment, size_t size) {
    return born(__libc_memalign(alignment, size), RETURN_ADDRESS());
}

REPLACEMENT void *valloc(size_t size) {
    return born(__libc_memalign((size_t)getpagesize(), size), RETURN_ADDRESS());
}

REPLACEMENT int posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || alignment & (alignment - 1))
        return EINVAL;
    void *block = born(__libc_memalign(alignment, size), RETURN_ADDRESS());
    if (!block)
        return ENOMEM;
    *result = block;
    return 0;
}

static void *mapped(void *start, size_t size, uintptr_t pc) {
    if (start != MAP_FAILED && strand_on_this_thread) {
        shadow_clear((uintptr_t)start, (uintptr_t)start + size + CELL_SPAN - 1);
        size_t i = mapping_count++ % MAX_MAPPINGS;
        mappings[i].start = (uintptr_t)start;
        mappings[i].size = size;
        mappings[i].allocation = path_access(strand_path(), pc, VERB_WRITE);
    }
    return start;
}

WRAP(void *, mmap, void *hint, size_t size, int access, int flags, int file, off_t offset) {
    return mapped(__real_mmap(hint, size, access, flags, file, offset), size, RETURN_ADDRESS());
}

WRAP(void *, mmap64, void *hint, size_t size, int access, int flags, int file, off_t offset) {
    return mapped(__real_mmap64(hint, size, access, flags, file, offset), size, RETURN_ADDRESS());
}

WRAP(int, munmap, void *start, size_t size) {
    if (strand_on_this_thread) {
        streams_flush();
        check_touched((uintptr_t)start, action_of(RETURN_ADDRESS(), VERB_FREE), size);
        for (size_t i = 0; i < MAX_MAPPINGS && i < mapping_count; i++)
            if (mappings[i].start == (uintptr_t)start)
                mappings[i].size = 0;
        shadow_clear((uintptr_t)start, (uintptr_t)start + size);
        strand_change_context();
    }
    return __real_munmap(start, size);
}
