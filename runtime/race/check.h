// Checks an access against the shadow, and adds it there.
//
// Most accesses take a few comparisons: the strand has already made such an access, or a task just
// before it has made such a read; or all that the cell remembers is clear of every parallel strand;
// or this instruction last met a cell in the same state, and its outcome is copied. Only the rest
// search the order.
#pragma once

#include "race/samples.h"
#include "race/shadow.h"
#include "race/spin.h"
#include "race/strand.h"

// An action is an access but for its address. Below its instruction's address are its verb,
// whether it is atomic, and its bytes within the cell.
enum {
    ACTION_VERB = 3,
    ACTION_ATOMIC = 4,
    ACTION_BYTES_SHIFT = 4,
    ACTION_PC_SHIFT = 8,
    WHOLE_CELL = ALL_BYTES << ACTION_BYTES_SHIFT
};

// What is known of an action in one context.
typedef struct {
    _Alignas(64) uint64_t action;
    uint64_t context;
    Cell before, after; // the latest change that it made without finding a race
    History alone;      // the history of just this access, if that is a stamp that it has; else 0
    Stamp stamp;        // 0 until it needs one
    Path caller, path;  // these outlast the context; the second is 0 until it is needed
    uintptr_t done_start, done_end; // the latest range that it checked for a stream
} Memo;

enum {
    MEMO_COUNT = 1 << 11
};

extern PRIVATE Memo memos[MEMO_COUNT];

INLINE uint64_t action_of(uintptr_t pc, Verb verb) {
    return pc << ACTION_PC_SHIFT | verb;
}

INLINE Memo *memo_of(uint64_t action) {
    return &memos[((action >> (ACTION_PC_SHIFT + 2)) + (uint8_t)action * 67UL) % MEMO_COUNT];
}

INLINE Verb verb_of(uint64_t action) {
    return (Verb)(action & ACTION_VERB);
}

INLINE Memo *current_memo(uint64_t action) {
    Memo *memo = memo_of(action);
    if (UNLIKELY(memo->action != action || memo->caller != strand_path()))
        *memo = (Memo){action, .caller = strand_path()};
    if (memo->context != strand.context) {
        memo->context = strand.context;
        memo->before.both = memo->after.both = (Cell){.writes = CELL_NOTE}.both;
        memo->alone = 0;
        memo->stamp = 0;
        memo->done_end = 0;
    }
    return memo;
}

// By arithmetic, since a whole cell is slow to load just after half of it was stored.
INLINE Cell cell_with(Cell cell, Verb verb, History history) {
    const Cell reads = {.reads = -1}, writes = {.writes = -1};
    uint64_t mask = verb == VERB_READ ? reads.both : writes.both;
    return (Cell){.both = (cell.both & ~mask) | ((uint32_t)history * 0x100000001UL & mask)};
}

// It is no list, and is older or newer than all that is parallel with the running strand.
INLINE bool plainly_precedes(History history) {
    return history >= (History)order.settled || (Stamp)history < order.oldest;
}

// For `count` cells in the same state. Returns as check_cells does.
bool check_cells_slowly(uintptr_t address, uint64_t action, Cell *cells, unsigned count);
// For any size and alignment.
void check_range(uintptr_t address, uint64_t action, size_t size);
// As check_range, for a read that spin.h wants to see.
void check_after_look(uintptr_t address, uint64_t action, size_t size);
// For `count` accesses of 1, 2, 4 or 8 bytes, made outside any critical section.
void check_strided(uintptr_t address, uint64_t action, unsigned size, intptr_t stride,
                   size_t count);
// The strand that has just begun is an iteration.
void check_begin_iteration(void);
// As check_range, but leaves untouched memory untouched, so it suits a huge block.
void check_touched(uintptr_t address, uint64_t action, size_t size);

// Returns whether any other cell in the same state would fare the same, and need no report.
INLINE bool check_cells(uintptr_t address, uint64_t action, Verb verb, Cell *cells,
                        unsigned count) {
    if ((verb == VERB_READ ? cells->reads : cells->writes) >= (History)strand.start)
        return true;
    if (verb == VERB_READ && (Stamp)cells->reads - order.cover_start < order.cover_count &&
        (Stamp)cells->writes < order.oldest)
        return true;
    // Whatever the program can reach on the stack lies above this.
    if (UNLIKELY(STACK_POINTER() < strand.stack_low))
        strand.stack_low = STACK_POINTER();
    const Memo *memo = memo_of(action);
    if (memo->context == strand.context && memo->action == action) {
        if (memo->alone && plainly_precedes(cells->reads) && plainly_precedes(cells->writes)) {
            cells[0] = cells[count - 1] = cell_with(*cells, verb, memo->alone);
            return true;
        }
        if (memo->before.both == cells->both) {
            cells[0] = cells[count - 1] = memo->after;
            return true;
        }
    }
    return check_cells_slowly(address, action, cells, count);
}

// `size` is 1, 2, 4 or 8.
INLINE void check_small(uintptr_t address, uint64_t action, Verb verb, unsigned size) {
    Cell *cells = shadow_find(address);
    unsigned count = size > CELL_SPAN ? 2 : 1;
    if (UNLIKELY(!cells || address & (size - 1) || cells[0].both != cells[count - 1].both)) {
        check_range(address, action, size);
        return;
    }
    uint64_t bytes = size < CELL_SPAN ? ((1U << size) - 1) << address % CELL_SPAN : ALL_BYTES;
    check_cells(address, action | bytes << ACTION_BYTES_SHIFT, verb, cells, count);
}

// The same, for an access that the program is about to make.
INLINE void check_scalar(uintptr_t address, uint64_t action, Verb verb, unsigned size) {
    if (verb == VERB_READ && UNLIKELY(--spin_countdown < 0))
        check_after_look(address, action, size);
    else if (!strand.hidden)
        check_small(address, action, verb, size);
}

// For the hooks on libc, which any thread may call, and at any time.
INLINE void check_call(const volatile void *address, size_t size, Verb verb, uintptr_t pc) {
    if (!strand_on_this_thread)
        return;
    streams_interrupt();
    samples_hear((uintptr_t)address, action_of(pc, verb), size);
    check_range((uintptr_t)address, action_of(pc, verb), size);
}
