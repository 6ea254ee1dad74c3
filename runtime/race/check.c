// The slow side of check.h.
#include "race/check.h"

#include "race/private.h"
#include "race/report.h"
#include "race/sections.h"
#include "race/stamps.h"
#include "race/varying.h"

Memo memos[MEMO_COUNT];

enum {
    STEADY_BITS = 8
};

// States of a cell that a read neither races with nor changes, in any iteration of the running
// loop: typically those of a variable that all threads read. Each entry lasts while nothing happens
// but one iteration following another.
static struct {
    uint64_t changes; // the context's, as the running iteration began
    uint64_t run;     // the same, for the first of this unbroken run of iterations
    struct {
        uint64_t state, run;
    } known[1 << STEADY_BITS];
} steady;

void check_begin_iteration(void) {
    uint64_t changes = strand.context >> PATH_BITS;
    if (changes != steady.changes + 1)
        steady.run = changes;
    steady.changes = changes;
}

INLINE size_t steady_slot(Cell cell) {
    return cell.both * 0x9e3779b97f4a7c15 >> (64 - STEADY_BITS);
}

INLINE bool may_be_steady(uint64_t action) {
    return (uint8_t)action == (WHOLE_CELL | VERB_READ) && !strand.locks &&
           strand.context >> PATH_BITS == steady.changes;
}

INLINE bool is_steady(uint64_t action, Cell cell) {
    return may_be_steady(action) && steady.known[steady_slot(cell)].state == cell.both &&
           steady.known[steady_slot(cell)].run == steady.run;
}

// A write within the loop precedes one iteration at most.
static void note_if_steady(uint64_t action, Cell cell) {
    if (!may_be_steady(action) || cell.writes < 0 ||
        (Stamp)cell.writes >= order.regions[order.task_depth - 1].start)
        return;
    steady.known[steady_slot(cell)].state = cell.both;
    steady.known[steady_slot(cell)].run = steady.run;
}

INLINE Stamp stamp_of(Memo *memo) {
    if (UNLIKELY(!memo->path))
        memo->path =
            path_access(memo->caller, memo->action >> ACTION_PC_SHIFT, verb_of(memo->action));
    if (!memo->stamp)
        memo->stamp = stamps_take(memo->path);
    return memo->stamp;
}

typedef enum {
    CONFLICT_RACE = 1,
    CONFLICT_PRIVATE = 2, // with an earlier task's use of the thread's own storage
} Conflicts;

// Reports the accesses in a history that race with this one.
static Conflicts find_races(uintptr_t address, History history, Access access) {
    Accesses earlier;
    history_unpack(history, &earlier);
    Conflicts found = 0;
    for (const Access *old = earlier.items; old < earlier.items + earlier.count; old++) {
        unsigned shared = old->bytes & access.bytes;
        const Interval *interval = shared ? order_find(old->stamp) : NULL;
        if (!interval || !(order_relation(old->stamp, interval) & ORDER_PARALLEL))
            continue;
        if (locks_exclude(old->locks, access.locks,
                          interval->kind > INTERVAL_INLET ? LOCKS_OUTSIDE
                                                          : (int32_t)interval->depth)) {
            private_note_exclusion(old->locks, access.locks, interval);
            continue;
        }
        if (interval->kind != INTERVAL_THREAD && private_to_thread(address, interval)) {
            found |= CONFLICT_PRIVATE;
            continue;
        }
        report_race((address & -(uintptr_t)CELL_SPAN) + (unsigned)__builtin_ctz(shared), *old,
                    access, interval);
        found |= CONFLICT_RACE;
    }
    return found;
}

static __attribute__((noinline)) bool update_in_full(uintptr_t address, uint64_t action,
                                                     Cell *cells, unsigned count) {
    if (strand.hidden || cells->writes == CELL_NOTE) // the second is out of bounds
        return true;
    bool collects = stamps_exhausted() || stamps_lists_exhausted();
    if (collects)
        stamps_collect();
    unsigned bytes = (uint8_t)action >> ACTION_BYTES_SHIFT;
    Touch touch = {address, action >> ACTION_PC_SHIFT, verb_of(action), bytes, count > 1, *cells};
    if (varying_is_wanted && strand.locks)
        varying_hear(&touch);
    bool heard = strand.locks && sections_hear(&touch);
    // An instruction has one stamp whichever bytes it touches, so that they can merge.
    Access access = {stamp_of(current_memo(action | WHOLE_CELL)), strand.locks, bytes};
    if (action & ACTION_ATOMIC)
        access.locks = locks_add(access.locks, LOCK_ATOMIC, false);
    Cell before = *cells, after = before;
    Conflicts conflicts = find_races(address, before.writes, access);
    if (verb_of(action) == VERB_READ) {
        after.reads = history_add(before.reads, access);
    } else {
        conflicts |= find_races(address, before.reads, access);
        // Private storage starts afresh, or its old accesses would stand in for the new ones.
        if (conflicts == CONFLICT_PRIVATE && access.bytes == ALL_BYTES && !access.locks)
            after = (Cell){0};
        after.writes = history_add(after.writes, access);
    }
    cells[0] = cells[count - 1] = after;
    bool repeats = !(conflicts & CONFLICT_RACE) && !heard;
    if (repeats) {
        Memo *memo = current_memo(action);
        memo->before = before;
        memo->after = after;
        if (!conflicts && after.both == before.both)
            note_if_steady(action, after);
    }
    return repeats && !collects;
}

// Does the common case itself: whole cells, no locks, no inlets and no race.
bool check_cells_slowly(uintptr_t address, uint64_t action, Cell *cells, unsigned count) {
    Cell before = *cells, after = before;
    bool plain = (action & (WHOLE_CELL | ACTION_ATOMIC)) == WHOLE_CELL &&
                 !(strand.locks | strand.hidden | order.in_inlet) &&
                 (before.writes | before.reads) >= 0 && !stamps_exhausted() &&
                 !order_find((Stamp)before.writes);
    const Interval *reader = plain ? order_find((Stamp)before.reads) : NULL;
    if (UNLIKELY(!plain ||
                 (reader && (verb_of(action) != VERB_READ || reader->kind != INTERVAL_FORKED)))) {
        return is_steady(action, before) || update_in_full(address, action, cells, count);
    }
    Memo *memo = current_memo(action);
    if (!reader) {
        memo->alone = (History)stamp_of(memo);
        after = cell_with(before, verb_of(action), memo->alone);
    }
    memo->before = before;
    cells[0] = cells[count - 1] = memo->after = after;
    return true;
}

void check_after_look(uintptr_t address, uint64_t action, size_t size) {
    spin_look(address);
    check_small(address, action, VERB_READ, (unsigned)size);
}
