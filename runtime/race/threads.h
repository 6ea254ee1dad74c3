// What the checker keeps for each of the program's threads.
#pragma once

#include "race/samples.h"
#include "race/sections.h"
#include "race/strand.h"

struct ThreadState {
    ThreadState *next;
    uint32_t number; // never reused
    // These two are out of date while it runs.
    Order order;
    Strand strand;

    Sections sections;
    Sampling sampling;
    // What it knows from forks and beacons, which unlike a hand-over no change of timing can undo.
    Knowledge firm;
    // What its latest release fence knew, and what its next acquire fence will learn.
    Knowledge fence_released, fence_pending;
    uintptr_t locals_low, locals_high; // its thread-local variables
};

typedef struct {
    ThreadState *running, *all;
    uint32_t created;
} Threads;

extern PRIVATE Threads threads;

INLINE const Strand *thread_strand(const ThreadState *thread) {
    return thread == threads.running ? &strand : &thread->strand;
}

// The path of a call that the thread's innermost function is making.
Path thread_call(const ThreadState *thread, uintptr_t pc);
// The site that was given with the fork that a path ends in.
const Site *threads_fork_site(Path fork);
