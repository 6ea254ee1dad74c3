// Profiles a part of a run: some passes, or all up to a SIGTERM.
#pragma once

// Comes after the profile has begun and crash_watch.
void window_watch(void);
// Comes first at the end of the run, within a hook.
void window_finish(void);
