// Sets of held locks, as small numbers.
#pragma once

#include "race/support.h"

// 0 is the empty set.
typedef uint32_t Locks;

// A lock is named by its address. These lie below any.
enum {
    LOCK_ATOMIC = 1,       // held by every atomic operation
    LOCK_FIRST_WORKER = 2, // and one for each worker, held by a strand that knows its number
    LOCK_FIRST_ADDRESS = 1 << 13,
};

// With this bit, a lock is one of cilksan.h's. It excludes nothing, but excuses a race.
#define LOCK_PRETENDED ((uintptr_t)1 << 62)
// Excuses whatever its holder does.
#define LOCK_UNCHECKED LOCK_PRETENDED

Locks locks_add(Locks locks, uintptr_t lock, bool shared);
// Undoes the latest addition of the lock, if there is one.
Locks locks_remove(Locks locks, uintptr_t lock);
Locks locks_remove_worker(Locks locks);
// The locks as a child holds them, whose parent is a task at `parent_depth`. They shield it from
// outsiders, but not from its parent or its siblings.
Locks locks_inherit(Locks locks, uint32_t parent_depth);

enum {
    LOCKS_OUTSIDE = -1
};

bool locks_include(Locks locks, uintptr_t lock);
// The latest of the program's locks in the set, or 0.
uintptr_t locks_latest(Locks locks);
// The worker's lock in the set, or 0.
uintptr_t locks_worker(Locks locks);
// Whether a lock keeps apart two accesses that the region at `depth` makes parallel. If no region
// does, it is LOCKS_OUTSIDE.
bool locks_exclude(Locks earlier, Locks later, int32_t depth);
bool locks_excuse(Locks earlier, Locks later);
// Whether `stronger` excludes all that `weaker` does.
bool locks_within(Locks weaker, Locks stronger);
// ACCESS_LOCKED and ACCESS_ATOMIC.
unsigned locks_flags(Locks locks);
