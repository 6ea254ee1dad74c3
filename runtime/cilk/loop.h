// What the scheduler tells a tool about a cilk_for.
#pragma once

#include "cilk/worker.h"

// Where a continuation stands; or, if that is within the code that splits a cilk_for, where the
// loop is.
const void *loop_users_site(const Context *context);
