// The vocabulary in which a tool hears of a program's parallelism. The tool's runtime (the
// listener) defines everything declared here, so each call is bound at link time and is direct.
//
// task     A line of control: the program's first, a spawned child, or some iterations of a loop.
// region   The tasks that one join waits for. A task's regions nest.
// strand   The part of a task between two events.
//
// thread   What can be suspended: a stack of tasks, with its own thread-locals.
// beacon   Any address. Whatever precedes a release of it precedes all that follows a later
//          acquire.
//
// Strands run one at a time. On each thread, a task runs to its end before its parent goes on:
//
//     on_region_begin (on_fork ... on_fork_end ...)* on_join
//     on_iterations_begin (on_iteration ...)* on_iterations_end
//     on_task_begin ... on_task_end
//
// These nest. Any other order, within a thread or between two, is told through beacons. So a
// barrier is a release by each thread as it arrives, and an acquire by each as it leaves.
#pragma once

#ifndef __HEDDLE_EVENTS__
#define __HEDDLE_EVENTS__ 1
#endif
#include "heddle/abi.h"

#include <stdbool.h>
#include <stdint.h>

// Where a construct stands in the source.
typedef struct __heddle_site Site;

// The listener defines it, and the events only hand it back.
typedef struct Region Region;

typedef struct {
    // True: each continuation and each chunk of a loop behaves as if it had been stolen, with its
    // own reducer views and worker number. False: each reducer is its own view, all runs on worker
    // 0, and on_worker, on_hide and on_show are never called.
    bool plays_steals;
    // What the program is told, unless it or CILK_NWORKERS asks for another number.
    unsigned workers;
} ListenerTraits;

extern const ListenerTraits listener_traits;

// `site` is the region's first spawn, or its loop.
Region *on_region_begin(const Site *site);
// The region just begun is a loop of `count` iterations, at least one; `grain` is the user's grain
// size, or 0. Returns how many iterations each of its tasks is to run, at least one.
unsigned long on_loop(Region *region, unsigned long count, unsigned long grain);
// A task starts.
void on_fork(Region *region, const Site *site);
// The rest of the running task excludes the region's other inlets and its parent's own code.
void on_inlet(Region *region);
// The task ends and its parent continues. `frame` is the frame address of the task's outermost
// function if that has yet to return, else NULL.
void on_fork_end(Region *region, const void *frame);
// The region's tasks all precede what follows, and the region ends. `site` is a sync, or the loop.
void on_join(Region *region, const Site *site);

// The running strand has learnt its worker's number. No two strands with one number overlap.
void on_worker(unsigned number);
// Bracket code that the runtime calls on the program's behalf: a reducer's identity or reduce.
// They nest.
void on_hide(void);
void on_show(void);

// Iterations that the running thread takes in turn, but that the program declares to be parallel.
// They all precede what the thread does after their end. They share the thread's own storage
// without conflict: its thread-locals, and its stack below `private_top` (0: none of it).
void on_iterations_begin(const Site *site, uintptr_t private_top);
// Ends the previous iteration, if there is one. `number` counts from 0 over the whole loop.
void on_iteration(uint64_t number);
void on_iterations_end(void);

// A task that no region waits for. It follows all that precedes its parent and holds no locks. It
// precedes only what acquires a beacon that it releases, which may be after its parent's end.
void on_task_begin(const Site *site);
// The stack below `stack_top` is free again.
void on_task_end(uintptr_t stack_top);

// The running strand no longer relies on its worker's number.
void on_worker_end(void);
// This memory is about to hold something else.
void on_reuse(uintptr_t start, uintptr_t size);
// The program uses this feature, whose effect on the order is not told.
void on_unfollowed(const char *feature);

void on_release(const volatile void *beacon);
void on_acquire(const volatile void *beacon);
// Undoes the beacon's releases, and frees what the listener keeps for it.
void on_forget(const volatile void *beacon);
// Bracket work that falls to whichever strand comes first. The end releases just that work.
void on_once_begin(const volatile void *beacon);
void on_once_end(const volatile void *beacon);
// A fence, with one of the __ATOMIC_* orders.
void on_fence(int memory_order);
// The program has reached a construct that makes no other event.
void on_reached(const Site *site);

// The listener defines it: what it keeps for a thread.
typedef struct ThreadState ThreadState;

// The program's first thread, which is running.
ThreadState *on_first_thread(void);
// A thread that nothing precedes until on_thread_fork.
ThreadState *on_thread_create(void);
// Gives work to a thread that is new or idle: the running strand precedes it, and the call that
// returns to `pc` is its caller. `site` is NULL if that call is all there is to show.
void on_thread_fork(ThreadState *thread, const Site *site, uintptr_t pc);
// The running thread is suspended, and this one runs.
void on_switch(ThreadState *thread);
// The first and last events on a thread, other than the program's first.
void on_thread_begin(void);
void on_thread_end(void);

// A lock is any address. `pc`, here and below, is the return address of the program's call.
typedef enum {
    HOLD_SHARED = 1,
    HOLD_TRIED = 2,  // the caller would not wait for ever
    HOLD_ATOMIC = 4, // it stands in for an atomic instruction, and so orders nothing
} HoldFlags;

// Comes before the wait, if there is one. A recursive lock is told of once, however deep it is
// held.
void on_lock_wanted(const volatile void *lock, HoldFlags flags, uintptr_t pc);
void on_lock(const volatile void *lock, HoldFlags flags, uintptr_t pc);
// The lock is an object of the program's, which must not be freed or overwritten meanwhile.
void on_lock_object(const volatile void *lock, uintptr_t pc);
void on_unlock(const volatile void *lock);
// The address is no longer that lock.
void on_lock_destroy(const volatile void *lock);
// The running strand has reached a barrier. What it does under the locks that it holds precedes
// their next holders.
void on_barrier(void);

typedef enum {
    WAIT_LOCK,
    WAIT_JOIN,
    WAIT_CONDITION,
    WAIT_BARRIER,
    WAIT_SEMAPHORE,
    WAIT_ONCE,
    WAIT_IDLE, // for work or for time to pass, and so no part of a deadlock
} WaitKind;

typedef struct {
    WaitKind kind;
    const volatile void *object;
    uintptr_t pc;
    ThreadState *thread;
    ThreadState *holder; // of the lock, or the thread to be joined; else NULL
} Wait;

// None of these waits can ever end.
_Noreturn void on_deadlock(const Wait *waits, unsigned count);
