// In C++, a lock or a wait is called by the library, and the user's line is further up the stack.
#pragma once

// Returns `address` unless that is in one of the library's functions for threads. `frame` is that
// of the call which returns there, or NULL.
const void *callers_find_user(const void *address, void *const *frame);
