#include "cilk/exceptions.h"

#include "cilk/worker.h"

typedef struct {
    void *caught;
    unsigned uncaught;
} Globals;

__HEDDLE_EXPORT Globals *__cxa_get_globals(void) __attribute__((weak));

void exceptions_take(Exceptions *exceptions) {
    if (!__cxa_get_globals)
        return;
    Globals *globals = __cxa_get_globals();
    exceptions_merge(exceptions, (Exceptions){globals->caught, globals->uncaught, NULL});
    *globals = (Globals){0};
}

// Only the first child has the handlers that its frame was in. A handler that spawns has a region
// of its own, so no later strand is in one when it ends, unless it syncs there.
void exceptions_merge(Exceptions *left, Exceptions right) {
    left->caught = right.caught ? right.caught : left->caught;
    left->uncaught += right.uncaught;
    struct __heddle_thrown **end = &left->thrown;
    while (right.thrown && *end)
        end = &(*end)->__next;
    if (right.thrown)
        *end = right.thrown;
}

void exceptions_give(Exceptions exceptions) {
    thread_self()->thrown = exceptions.thrown;
    if (__cxa_get_globals)
        *__cxa_get_globals() = (Globals){exceptions.caught, exceptions.uncaught};
}

void __heddle_child_threw(struct __heddle_thrown *thrown) {
    worker_self()->strand.child->exceptions.thrown = thrown;
}

struct __heddle_thrown *__heddle_take_thrown(void) {
    Thread *thread = thread_self();
    struct __heddle_thrown *thrown = thread->thrown;
    thread->thrown = NULL;
    return thrown;
}
