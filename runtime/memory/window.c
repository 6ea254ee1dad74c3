// The sanitizers check from the start, so all that a window does here is to end the run.
#include "window/passes.h"

#include <time.h>

enum {
    WAIT_NANOSECONDS = 40000000
};

__attribute__((constructor(101))) static void start_window(void) {
    window_start();
}

void on_window_open(void) {}
void on_window_pause(void) {}
void on_window_resume(void) {}
void on_window_close(void) {}

void on_window_wait(void) {
    nanosleep(&(struct timespec){.tv_nsec = WAIT_NANOSECONDS}, NULL);
}
