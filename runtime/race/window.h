// Outside a window of passes no access is checked, while order, locks and the heap are followed as
// ever.
#pragma once

#include "race/order.h"

// A thread that is created meanwhile starts with its accesses hidden.
extern PRIVATE bool window_is_shut;

// Comes before the first thread is created.
void window_watch(void);

// Returns true if the loop's next iteration goes on in the task of the last, as it may while
// nothing is checked.
INLINE bool window_skips_iteration(Region *region, uint64_t number) {
    if (!window_is_shut || !region->task_start)
        return false;
    region->iteration = number;
    return true;
}
