// A window is the part of a run that a tool analyses: its first seconds, or some passes of a loop
// or a region. This is what an analysis and the program's runtime agree on.
#pragma once

// For the build and the run: the loop, as front/outline.h names it or as FILE:LINE; or else a
// region's name.
#define WINDOW_VARIABLE "HEDDLE_WINDOW"
// For the run: FIRST-LAST, from 1. The program ends itself after the last pass.
#define WINDOW_PASSES_VARIABLE "HEDDLE_WINDOW_PASSES"
// For the run: if this is set, SIGTERM closes the window, and the records are then complete.
#define WINDOW_TIMED_VARIABLE "HEDDLE_WINDOW_TIMED"

// Each process appends these letters to a file named as the records, with this suffix.
#define WINDOW_SUFFIX "-window"
#define WINDOW_OPENED 'o'
#define WINDOW_FINISHED 'f' // its last pass is over, and its records are complete
#define WINDOW_WENT_ON 'g'  // it runs on unwatched, in case other ranks need it
#define WINDOW_CLOSED 'c'   // it ends itself
