// A set is the latest hold, and the set before it.
#include "race/locks.h"

#include "race/format.h"

enum {
    NOT_INHERITED = INT32_MAX
};

typedef struct {
    uintptr_t lock;
    uint32_t taker_depth; // of the ancestor task that took it, or NOT_INHERITED
    bool shared;
    Locks rest;
} Hold;

static Table sets;

static Hold latest(Locks locks) {
    Key key = sets.keys[locks];
    return (Hold){key.first, (uint32_t)(key.second >> 33), key.second >> 32 & 1, (Locks)key.second};
}

static Locks add(Hold hold) {
    uint64_t manner = (uint64_t)hold.taker_depth << 1 | hold.shared;
    return table_number(&sets, (Key){hold.lock, manner << 32 | hold.rest});
}

Locks locks_add(Locks locks, uintptr_t lock, bool shared) {
    return add((Hold){lock, NOT_INHERITED, shared, locks});
}

static Locks remove_between(Locks locks, uintptr_t low, uintptr_t high) {
    if (!locks)
        return 0;
    Hold hold = latest(locks);
    if (hold.lock >= low && hold.lock < high)
        return hold.rest;
    hold.rest = remove_between(hold.rest, low, high);
    return add(hold);
}

Locks locks_remove(Locks locks, uintptr_t lock) {
    return remove_between(locks, lock, lock + 1);
}

Locks locks_remove_worker(Locks locks) {
    return remove_between(locks, LOCK_FIRST_WORKER, LOCK_FIRST_ADDRESS);
}

Locks locks_inherit(Locks locks, uint32_t parent_depth) {
    if (!locks)
        return 0;
    Hold hold = latest(locks);
    // A child starts on its parent's worker, so that one is truly its own.
    if (hold.taker_depth == NOT_INHERITED && hold.lock >= LOCK_FIRST_ADDRESS)
        hold.taker_depth = parent_depth;
    hold.rest = locks_inherit(hold.rest, parent_depth);
    return add(hold);
}

// Whether the set holds `wanted`'s lock at least as firmly.
static bool holds(Locks locks, Hold wanted) {
    for (; locks; locks = latest(locks).rest) {
        Hold hold = latest(locks);
        if (hold.lock == wanted.lock && hold.taker_depth >= wanted.taker_depth &&
            (wanted.shared || !hold.shared))
            return true;
    }
    return false;
}

bool locks_include(Locks locks, uintptr_t lock) {
    return holds(locks, (Hold){lock, .shared = true});
}

static bool is_programs(uintptr_t lock) {
    return lock >= LOCK_FIRST_ADDRESS && lock < LOCK_PRETENDED;
}

uintptr_t locks_latest(Locks locks) {
    while (locks && !is_programs(latest(locks).lock))
        locks = latest(locks).rest;
    return locks ? latest(locks).lock : 0;
}

uintptr_t locks_worker(Locks locks) {
    for (; locks; locks = latest(locks).rest)
        if (latest(locks).lock >= LOCK_FIRST_WORKER && latest(locks).lock < LOCK_FIRST_ADDRESS)
            return latest(locks).lock;
    return 0;
}

bool locks_exclude(Locks earlier, Locks later, int32_t depth) {
    for (; earlier; earlier = latest(earlier).rest) {
        Hold hold = latest(earlier);
        if (hold.lock < LOCK_PRETENDED && (int32_t)hold.taker_depth > depth &&
            holds(later, (Hold){hold.lock, .shared = !hold.shared}))
            return true;
    }
    return false;
}

bool locks_excuse(Locks earlier, Locks later) {
    if (locks_include(earlier, LOCK_UNCHECKED) || locks_include(later, LOCK_UNCHECKED))
        return true;
    for (; earlier; earlier = latest(earlier).rest)
        if (latest(earlier).lock > LOCK_PRETENDED && locks_include(later, latest(earlier).lock))
            return true;
    return false;
}

bool locks_within(Locks weaker, Locks stronger) {
    for (; weaker && weaker != stronger; weaker = latest(weaker).rest)
        if (!holds(stronger, latest(weaker)))
            return false;
    return true;
}

unsigned locks_flags(Locks locks) {
    unsigned flags = 0;
    for (; locks; locks = latest(locks).rest) {
        uintptr_t lock = latest(locks).lock;
        flags |= lock == LOCK_ATOMIC ? ACCESS_ATOMIC : 0;
        flags |= is_programs(lock) ? ACCESS_LOCKED : 0;
    }
    return flags;
}
