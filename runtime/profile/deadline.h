// Ends the profile of a timed window, when SIGTERM comes.
#pragma once

// Does nothing unless the window is timed.
void deadline_watch(void);
