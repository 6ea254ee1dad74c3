// Counts the passes of a window's loop or region, and tells the tool's runtime where they are.
//
// pass    One iteration of the loop, or one visit to the region. Each thread counts its own, over
//         all the times that it comes there. Those within another, by recursion, do not count.
// window  Opens when any thread begins the first pass that is wanted, and closes when every thread
//         that makes passes has ended the last.
#pragma once

#include <stdbool.h>

// Reads the settings. Returns false if the run has no window of passes.
bool window_start(void);

// These have no effect unless the name is the window's.
void window_begin_region(const char *name);
void window_end_region(const char *name);

// The tool's runtime defines the rest.

void on_window_open(void);
// Within the open window: no thread is in a pass that is wanted, and one is again.
void on_window_pause(void);
void on_window_resume(void);
// Completes the records. The program may run on for a while.
void on_window_close(void);
// Gives any other threads a moment to catch up.
void on_window_wait(void);
