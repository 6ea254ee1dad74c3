// A run's turn, on a machine whose site caps the runs at once. Runs of all users are served in the
// order in which they came.
//
// The line is made of *marks*: read locks on single bytes of a folder. Anyone who can read the
// folder can set one and see the others', so there is nothing to install and no file that one user
// could spoil for the rest. The kernel drops a mark however its process ends. A mark's offset holds
// the time at which it was last renewed, so that a suspended process blocks nobody for long.
#pragma once

#include "project/config/config.h"

#include <uv.h>

typedef struct {
    // Set by the caller.
    const Caps *caps;
    void *context;
    void (*on_wait)(void *context, unsigned ahead); // at each change in the number who wait ahead

    bool is_taken;

    // Private.
    bool is_open;
    int folder;
    uint64_t ticket; // when it came; and then a random name
    int64_t mark;    // or 0
    long ahead;
    uv_timer_t timer;
} Turn;

// Takes the turn at once if there is no cap or there is room. Otherwise the loop must run until it
// `is_taken`. The loop must also run while it is held.
bool turn_request(Turn *turn, uv_loop_t *loop, Failure *failure);
// Gives up the turn, or the place in the line. The loop must run once more.
void turn_leave(Turn *turn);
