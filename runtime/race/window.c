// The window opens once and for all threads, and has no gaps. Otherwise a hand-over under a lock
// could go unseen between two accesses that are checked, and they would seem to race.
#include "race/window.h"

#include "race/threads.h"
#include "window/passes.h"

bool window_is_shut;

void window_watch(void) {
    window_is_shut = window_start();
}

static void set_shut(bool is_shut) {
    streams_flush();
    window_is_shut = is_shut;
    for (ThreadState *thread = threads.all; thread; thread = thread->next) {
        Strand *own = thread == threads.running ? &strand : &thread->strand;
        own->hidden = is_shut ? own->hidden + 1 : own->hidden - 1;
        own->context = own->hidden ? own->context | STRAND_HIDDEN : own->context & ~STRAND_HIDDEN;
    }
}

// What a critical section has written so far is unknown, so it may hand over to any later one.
void on_window_open(void) {
    set_shut(false);
    for (ThreadState *thread = threads.all; thread; thread = thread->next)
        for (unsigned i = 0; i < thread->sections.count; i++)
            thread->sections.open[i].crossed = true;
}

void on_window_pause(void) {}
void on_window_resume(void) {}

void on_window_close(void) {
    set_shut(true);
}
