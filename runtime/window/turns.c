// Waiting at a window's edge, for the tools whose threads take turns.
#include "events/threads/scheduler.h"
#include "window/passes.h"

enum {
    WAIT_NANOSECONDS = 200000000 // counted, so it is over at once if no other thread can run
};

void on_window_wait(void) {
    static const char edge;
    if (thread_self() && thread_has_busy_company())
        thread_wait(WAIT_IDLE, &edge, WAIT_NANOSECONDS, 0);
}
