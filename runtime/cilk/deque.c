// The owner and a thief settle a contested slot as in Cilk-5's THE protocol: each moves its end of
// the deque, fences, and looks at the other's. Here the owner fences only for slots below the
// guard, which it keeps a few slots above the head, so nearly all pops of a deep recursion need no
// fence. A thief that must go past the guard, because the owner is deep in a long strand, raises it
// and has the kernel put a fence in the owner's instruction stream. tests/model/deque.pml checks
// this protocol.

#include "cilk/deque.h"

#include "cilk/abort.h"
#include "cilk/pedigree.h"
#include "cilk/pool.h"
#include "cilk/region.h"
#include "cilk/settings.h"
#include "cilk/sleep.h"
#include "cilk/stress.h"
#include "cilk/system.h"

#include <linux/membarrier.h>

enum {
    GUARDED_SLOTS = 5,
    // A return address and a frame pointer, for the spawning function and for its helper.
    LEAST_STACK_PER_SPAWN = 32,
};

static size_t deque_bytes(const Worker *worker) {
    return (size_t)(worker->end - worker->base) * sizeof(Slot);
}

static bool sees_every_spawn(void) {
    return settings.is_stressed || settings.keeps_pedigrees;
}

static Slot *wanted_guard(Worker *worker) {
    if (sees_every_spawn() || !RELAXED_LOAD(&pool.has_membarrier) ||
        RELAXED_LOAD(&worker->must_check_abort))
        return worker->end;
    return RELAXED_LOAD(&worker->head) + GUARDED_SLOTS;
}

// For the owner, or a thief that then calls membarrier. Anyone else may raise the guard to call for
// attention, but a pop may be under way that has not seen it, so thieves cannot rely on that.
static void guard_set(Worker *worker, Slot *guard) {
    RELAXED_STORE(&worker->thread->guard, guard);
    worker->stealable_end = guard;
}

static void deque_reset(Worker *worker) {
    RELAXED_STORE(&worker->head, worker->base);
    RELAXED_STORE(&worker->thread->tail, worker->base);
    RELAXED_STORE(&worker->thread->limit, NULL);
    guard_set(worker, wanted_guard(worker));
}

void deque_create(Worker *worker) {
    size_t slots = settings.stack_size / LEAST_STACK_PER_SPAWN;
    worker->base = pages_map(slots * sizeof(Slot), 1, "a worker's deque");
    worker->end = worker->base + slots;
    deque_reset(worker);
}

void deque_destroy(Worker *worker) {
    pages_unmap(worker->base, deque_bytes(worker));
    worker->base = worker->end = NULL;
    RELAXED_STORE(&worker->thread->limit, NULL);
}

static void guard_follow_head(Worker *worker) {
    if (RELAXED_LOAD(&worker->thread->guard) == wanted_guard(worker))
        return;
    lock_take(&worker->lock);
    guard_set(worker, wanted_guard(worker));
    lock_drop(&worker->lock);
}

// The push into an empty deque is always slow, as it may begin a parallel phase.
static void prepare_first_push(Worker *worker, void *frame) {
    Strand *strand = &worker->strand;
    if (strand->region) {
        region_before_spawn(strand->region, frame);
    } else if (!strand->child) {
        uint64_t modes = float_modes_get();
        if (modes != RELAXED_LOAD(&worker->float_modes))
            RELAXED_STORE(&worker->float_modes, modes);
    }
}

static bool needs_pool(const Worker *worker, const Slot *slot) {
    return !worker || (!RELAXED_LOAD(&pool.is_running) && slot == worker->base &&
                       !worker->strand.region && !worker->strand.child);
}

Slot *deque_prepare_push(void *frame) {
    Thread *thread = thread_self();
    Worker *worker = thread->worker;
    Slot *slot = RELAXED_LOAD(&thread->tail);
    if (needs_pool(worker, slot))
        return NULL;
    if (slot == worker->end)
        runtime_fail("stack overflow: spawns are nested %td deep. Set CILK_STACKSIZE to more than "
                     "%zuK.",
                     worker->end - worker->base, settings.stack_size >> 10);
    if (!sees_every_spawn())
        RELAXED_STORE(&thread->limit, worker->end);
    // Pairs with the fence in sleep_until_needed: either it clears this limit, or is seen asleep.
    atomic_thread_fence(memory_order_seq_cst);
    sleep_wake_thief(worker, worker->strand.root);
    if (slot == worker->base)
        prepare_first_push(worker, frame);
    guard_follow_head(worker);
    if (settings.keeps_pedigrees)
        slot->pedigree = pedigree_fork(&thread->pedigree);
    if (settings.is_stressed)
        stress_push(worker, slot);
    return slot;
}

static bool pop_wins(Worker *worker, const Slot *slot) {
    // Pairs with the fence in deque_steal.
    atomic_thread_fence(memory_order_seq_cst);
    if (RELAXED_LOAD(&worker->head) <= slot)
        return true;
    // The thief may yet back off.
    lock_take(&worker->lock);
    bool wins = RELAXED_LOAD(&worker->head) <= slot;
    if (!wins)
        deque_reset(worker);
    lock_drop(&worker->lock);
    return wins;
}

Slot *deque_finish_pop(Worker *worker) {
    Thread *thread = worker->thread;
    Slot *slot = RELAXED_LOAD(&thread->tail);
    if (settings.is_stressed)
        stress_before_pop(worker, slot);
    if (!pop_wins(worker, slot))
        return NULL;
    if (settings.is_stressed)
        stress_claim(slot);
    if (settings.keeps_pedigrees)
        thread->pedigree = slot->pedigree;
    if (slot == worker->base)
        RELAXED_STORE(&thread->limit, NULL);
    return slot;
}

bool deque_has_work(const Worker *victim) {
    return victim->thread && RELAXED_LOAD(&victim->head) < RELAXED_LOAD(&victim->thread->tail);
}

static void guard_raise(Worker *victim) {
    guard_set(victim, victim->end);
    // Stands in for the fence that the owner's fast pop leaves out.
    if (system_call(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0, 0) != 0)
        runtime_fail("the membarrier system call was allowed at first, and is now refused");
}

Slot *deque_steal(Worker *victim) {
    Thread *thread = victim->thread;
    Slot *slot = RELAXED_LOAD(&victim->head);
    if (slot >= victim->stealable_end) {
        guard_raise(victim);
        deque_call_attention(victim, false);
    }
    RELAXED_STORE(&victim->head, slot + 1);
    // Pairs with the fence in pop_wins.
    atomic_thread_fence(memory_order_seq_cst);
    // Pairs with the release in __heddle_publish, for the slot and the frame.
    if (slot >= atomic_load_explicit(&thread->tail, memory_order_acquire)) {
        RELAXED_STORE(&victim->head, slot);
        return NULL;
    }
    if (settings.is_stressed)
        stress_claim(slot);
    deque_call_attention(victim, false);
    return slot;
}

void deque_call_attention(Worker *victim, bool pops_too) {
    if (RELAXED_LOAD(&victim->thread->limit))
        RELAXED_STORE(&victim->thread->limit, NULL);
    if (pops_too)
        RELAXED_STORE(&victim->thread->guard, victim->end);
}
