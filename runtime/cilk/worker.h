// The scheduler's state, and its words.
//
//   strand        Code that runs from one spawn or sync to the next.
//   continuation  The rest of a function after a spawn. The worker runs the child at once, and
//                 leaves the continuation in a slot of its deque for a thief to steal.
//   region        The spawns that one sync waits for. It has a record only from its first steal, so
//                 a frame that is not stolen costs nothing. Thieves take the oldest slot, so all
//                 ancestors of a stolen frame have been stolen too.
//   child         A spawned call whose continuation was stolen.
//   home          The stack that a region's frame ran on before the region's first steal. The
//                 continuation moves to a fresh stack at each steal, and goes home at the sync.
//   guest         A thread of the program's own, which became a worker by spawning. It is the root
//                 of all that it spawns, and its outermost sync returns on it.
//   guard         Slots below it can be stolen, and are popped with a fence. See deque.c.
//
// While a stolen frame's own code runs, its worker's deque is empty.
#pragma once

#include "cilk/arch.h"
#include "cilk/exceptions.h"
#include "cilk/heap.h"
#include "cilk/lock.h"
#include "cilk/stack.h"
#include "cilk/views.h"

#include <pthread.h>
#include <stdalign.h>
#include <stddef.h>

#define RELAXED_LOAD(place) atomic_load_explicit(place, memory_order_relaxed)
#define RELAXED_STORE(place, value) atomic_store_explicit(place, value, memory_order_relaxed)

typedef struct Worker Worker;
typedef struct Region Region;

typedef struct {
    alignas(64) Context context;
    uint64_t pedigree;   // the continuation's, if pedigrees are kept
    atomic_bool is_owed; // under stress: nobody has yet claimed this continuation
} Slot;

// The thread-local words. heddle/scheduler.h and arch_*.S know the first five by their offsets.
typedef struct {
    alignas(64) Slot *_Atomic tail;
    Slot *_Atomic limit; // a push at or above it takes the slow path; NULL calls for attention
    Slot *_Atomic guard; // a pop below it takes the slow path
    void *_Atomic stolen_frame; // the frame of worker->strand.region
    uintptr_t is_aborted;
    ViewMap *views;
    uint64_t pedigree;
    Worker *worker;                 // NULL until the thread first spawns
    struct __heddle_thrown *thrown; // by the children of the join that has just returned
} Thread;

_Static_assert(sizeof(Slot) == __HEDDLE_SLOT_SIZE, "heddle/scheduler.h steps over slots");
_Static_assert(offsetof(Thread, is_aborted) == 32, "heddle/scheduler.h reads these words");

typedef struct Child {
    Region *region;
    struct Child *next;    // in serial order
    Stack *stack;          // to release when it ends; NULL if it runs on the region's home
    char *sp;              // where its part of the stack begins
    ViewMap *views;        // left behind when it ends
    Exceptions exceptions; // likewise
    unsigned aborts_before;
    atomic_bool has_ended;
} Child;

// Where a strand stands in the computation. A thief takes over its victim's.
typedef struct {
    Region *region; // of the innermost stolen frame since the last stolen spawn
    Child *child;   // that spawn
    Stack *stack;   // NULL for a guest's own
    Worker *root;
} Strand;

struct Region {
    void *frame;
    Strand outer;      // where the frame stands after the sync; `outer.stack` is the home
    ptrdiff_t to_home; // from the continuation's stack pointer to the same place on the home
    Child *first, *last;
    atomic_uint unfinished; // children, and one for the continuation until it reaches the sync

    // The continuation, between two workers.
    Context context;
    ViewMap *views;
    Exceptions exceptions;
    uint64_t pedigree;
    int saved_errno;

    // Cilk-5. The lock is held by the frame's own code, and by each inlet.
    Lock inlet_lock;
    atomic_uint aborts;
    unsigned aborts_before_spawn;
    bool is_in_spawn; // a child is running whose continuation has not been stolen
};

struct Worker {
    // Shared with thieves, under the lock.
    alignas(128) Lock lock;
    atomic_bool is_busy; // a hint, so that thieves need not lock idle workers
    atomic_bool must_check_abort;
    Slot *_Atomic head;
    Slot *stealable_end; // the guard, as far as the owner has certainly seen it
    Thread *thread;      // NULL while no thread has this record
    int *errno_address;
    int thread_id; // the kernel's
    Strand strand;

    // Shared with whoever wakes it.
    alignas(128) atomic_uint is_asleep; // a futex
    Region *_Atomic finished_root;      // an outermost sync, for this guest to return from
    _Atomic uint64_t float_modes;       // a guest's, for the thieves of its work
    atomic_bool is_guest;

    // Its own.
    alignas(128) Slot *base, *end;
    int number;
    bool is_taken; // under the pool's mutex
    uint64_t random;
    Stack *guest_scheduler_stack;
    void *signal_stack;
    Context exit; // where one of the runtime's threads leaves the scheduler
    pthread_t handle;
    Heap heap;
    StackCache stacks;
};

// The running thread's words. Call it again after anything that might spawn.
static inline Thread *thread_self(void) {
#if defined(__x86_64__)
    Thread *thread;
    __asm__ volatile("movq %%fs:0, %0\n\taddq __heddle_thread@gottpoff(%%rip), %0"
                     : "=r"(thread)::"cc", "memory");
    return thread;
#else
    return (Thread *)__heddle_words();
#endif
}

static inline Worker *worker_self(void) {
    return thread_self()->worker;
}

static inline uint32_t worker_random_below(Worker *worker, uint32_t bound) {
    worker->random = worker->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((worker->random >> 32) * bound >> 32);
}

// Needs the worker's lock.
static inline void worker_set_strand(Worker *worker, Strand strand) {
    worker->strand = strand;
    RELAXED_STORE(&worker->thread->stolen_frame, strand.region ? strand.region->frame : NULL);
}
