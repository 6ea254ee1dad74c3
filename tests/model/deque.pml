/* The deque of runtime/cilk/deque.c, on a processor that delays and reorders stores and makes loads
 * early, as AArch64 does; x86-64 does a part of that. The owner pushes and pops in any order, for
 * ever. Each continuation must be claimed exactly once, and be whole by then.
 *
 * One process stands for all other workers, since the lock lets only one of them in at a time. */

#define DEPTH 3
#define GUARDED_SLOTS 1
#define BUFFER 3

#define OWNER 0
#define OTHER 1

/* Addresses. A slot holds whether it has been filled since it was last claimed. */
#define HEAD 0
#define TAIL 1
#define GUARD 2
#define STEALABLE 3
#define SLOT 4
#define ADDRESSES 7 /* that are loaded; the lock is only exchanged */
#define LOCK 7

#define AT_FIRST 0, 0, GUARDED_SLOTS, GUARDED_SLOTS, 0, 0, 0

byte memory[ADDRESSES + 1] = { AT_FIRST, false };

/* Each worker's stores that have not yet reached memory, oldest first. */
byte pending[2], address[2 * BUFFER], value[2 * BUFFER];
bool releases[2 * BUFFER];

/* What each worker's next load of an address gives, if that load has been made early. */
byte early[2 * ADDRESSES] = { AT_FIRST, AT_FIRST };

/* What is really so, which no worker can see. */
bool is_owed[DEPTH];

hidden byte k;

#define ENTRY(worker, i) (worker * BUFFER + i)
#define EARLY(worker, at) early[worker * ADDRESSES + at]
#define HOLDS(worker, i, at) (pending[worker] > i && address[ENTRY(worker, i)] == at)
#define OR_OLDER(i, at, older) (HOLDS(_pid, i, at) -> value[ENTRY(_pid, i)] : older)
#define LOAD(at) OR_OLDER(2, at, OR_OLDER(1, at, OR_OLDER(0, at, EARLY(_pid, at))))

inline buffer(at, stored, is_release) {
    d_step {
        pending[_pid] < BUFFER;
        address[ENTRY(_pid, pending[_pid])] = at;
        value[ENTRY(_pid, pending[_pid])] = stored;
        releases[ENTRY(_pid, pending[_pid])] = is_release;
        pending[_pid]++
    }
}

#define store(at, stored) buffer(at, stored, false)
#define store_release(at, stored) buffer(at, stored, true)

/* A store may pass older ones, unless it is a release or one of them has its address. */
#define PASSES(worker, i, older) (i <= older || \
    (!releases[ENTRY(worker, i)] && address[ENTRY(worker, i)] != address[ENTRY(worker, older)]))
#define SHIFT(array) array[k] = ((k + 1) % BUFFER -> array[k + 1] : 0)

inline retire(worker, i) {
    d_step {
        pending[worker] > i && PASSES(worker, i, 0) && PASSES(worker, i, 1);
        k = ENTRY(worker, i);
        memory[address[k]] = value[k];
        if
        :: address[k] != LOCK -> EARLY(worker, address[k]) = value[k]
        :: else
        fi;
        for (k : ENTRY(worker, i) .. ENTRY(worker, BUFFER - 1)) {
            SHIFT(address); SHIFT(value); SHIFT(releases)
        };
        pending[worker]--
    }
}

inline load_again(worker, at) {
    d_step { EARLY(worker, at) != memory[at]; EARLY(worker, at) = memory[at] }
}

/* What follows an acquiring load: no later load has been made yet. */
inline acquire(worker) {
    for (k : 0 .. ADDRESSES - 1) { EARLY(worker, k) = memory[k] };
    skip
}

inline fence() {
    d_step { pending[_pid] == 0; acquire(_pid) }
}

/* Returns once the caller's stores are visible, and the owner has passed a fence after that. */
inline membarrier() {
    fence();
    d_step { pending[OWNER] == 0; acquire(OWNER) };
    fence()
}

inline lock_take() {
    d_step {
        !memory[LOCK];
        memory[LOCK] = true;
#ifndef BUG_LOCK_WITHOUT_ACQUIRE
        acquire(_pid)
#endif
    }
}

inline lock_drop() {
#ifdef BUG_UNLOCK_WITHOUT_RELEASE
    store(LOCK, false)
#else
    store_release(LOCK, false)
#endif
}

inline claim(slot) {
    d_step {
        assert(is_owed[slot] && LOAD(SLOT + slot));
        is_owed[slot] = false;
        memory[SLOT + slot] = false;
        EARLY(OWNER, SLOT + slot) = false;
        EARLY(OTHER, SLOT + slot) = false;
        for (k : 0 .. BUFFER - 1) { value[k] = (HOLDS(OWNER, k, SLOT + slot) -> false : value[k]) };
        skip
    }
}

#define WANTED_GUARD (LOAD(HEAD) + GUARDED_SLOTS)

inline guard_set() {
    guard = WANTED_GUARD;
    store(GUARD, guard);
    store(STEALABLE, guard);
    guard = 0
}

inline guard_follow_head() {
#ifdef BUG_GUARD_LOWERED_WITHOUT_LOCK
    guard_set()
#else
    lock_take();
    guard_set();
    lock_drop()
#endif
}

inline push() {
    d_step { assert(!is_owed[depth]); is_owed[depth] = true };
    store(SLOT + depth, true);
#ifdef BUG_PUBLISH_WITHOUT_RELEASE
    store(TAIL, depth + 1);
#else
    store_release(TAIL, depth + 1);
#endif
    depth++
}

inline deque_reset() {
    d_step { assert(!is_owed[0] && !is_owed[1] && !is_owed[2]); depth = 0 };
    store(HEAD, 0);
    store(TAIL, 0);
    guard_set()
}

inline pop_slowly() {
#ifndef BUG_NO_OWNER_FENCE
    fence();
#endif
    if
    :: LOAD(HEAD) <= depth -> claim(depth)
    :: else ->
        lock_take();
        if
#ifndef BUG_NO_SECOND_LOOK
        :: LOAD(HEAD) <= depth -> claim(depth)
#endif
        :: else -> deque_reset()
        fi;
        lock_drop()
    fi
}

inline pop() {
    depth--;
    store_release(TAIL, depth);
    if
    :: depth >= LOAD(GUARD) -> claim(depth)
    :: else -> pop_slowly()
    fi
}

inline steal() {
    if
#ifdef BUG_ANY_GUARD_TRUSTED
    :: slot >= LOAD(GUARD) ->
#else
    :: slot >= LOAD(STEALABLE) ->
#endif
        store(GUARD, DEPTH);
        store(STEALABLE, DEPTH);
#ifndef BUG_NO_MEMBARRIER
        membarrier()
#endif
    :: else
    fi;
    store(HEAD, slot + 1);
#ifndef BUG_NO_THIEF_FENCE
    fence();
#endif
    if
    :: slot >= LOAD(TAIL) -> store(HEAD, slot)
    :: else ->
#ifndef BUG_STEAL_WITHOUT_ACQUIRE
        d_step { acquire(_pid) };
#endif
        claim(slot)
    fi
}

active proctype owner() {
    byte depth, guard;
    do
    :: depth < DEPTH -> push()
    :: depth > 0 -> pop()
    :: depth < DEPTH && LOAD(GUARD) != WANTED_GUARD -> guard_follow_head(); push()
    od
}

active proctype others() {
    byte slot;
    do
    :: lock_take();
        slot = LOAD(HEAD);
        if
        :: slot < LOAD(TAIL) -> steal()
        :: store(GUARD, DEPTH) /* an abort calls for attention */
        :: skip
        fi;
        slot = 0;
        lock_drop()
    od
}

/* The other addresses change only under the lock, or are read only after an acquire. */
active proctype hardware() {
    do
    :: retire(OWNER, 0) :: retire(OWNER, 1) :: retire(OWNER, 2)
    :: retire(OTHER, 0) :: retire(OTHER, 1) :: retire(OTHER, 2)
    :: load_again(OWNER, HEAD) :: load_again(OWNER, GUARD)
    :: load_again(OTHER, TAIL)
    od
}
