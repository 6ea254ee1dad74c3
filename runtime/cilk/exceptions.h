// C++ exceptions, as the scheduler sees them. The C++ library keeps those in flight for each
// thread, but they belong to a strand, so they are carried from one thread to another like its
// views.
#pragma once

#include <heddle/abi.h>

typedef struct {
    void *caught; // these two are the library's __cxa_eh_globals
    unsigned uncaught;
    struct __heddle_thrown *thrown; // that have ended children, in serial order
} Exceptions;

// Adds this thread's, and leaves it with none.
void exceptions_take(Exceptions *exceptions);
// `right` is later in serial order.
void exceptions_merge(Exceptions *left, Exceptions right);
void exceptions_give(Exceptions exceptions);
