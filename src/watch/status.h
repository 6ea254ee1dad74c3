// A tool's status on the board, in the words that every face uses.
#pragma once

#include <jansson.h>
#include <stdbool.h>

// Seconds since 1970, as the board counts them.
double status_now(void);

// Whether it is waiting, queued, building or running.
bool status_is_busy(const json_t *status);
// From 0 to 1, of the time that its earlier runs took; below 0 if there is no estimate.
double status_progress(const json_t *status, double now);

// The caller frees these.
// "running, about 3 s left", "1 race so far, running", "2 races" or "build error"
char *status_describe(const json_t *status, double now);
// "just now", "40 s ago" or "5 min ago"; empty if the tool has no result.
char *status_age(const json_t *status, double now);
