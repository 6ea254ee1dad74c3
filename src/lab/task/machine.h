// The machine that a task runs on, and which of its processors a run gets.
#pragma once

#include <jansson.h>
#include <sched.h>
#include <stdbool.h>

// "name", "processor", "cores", "memory", "kernel", "governor", "boost" and "huge_pages"
json_t *machine_describe(void);
// Of the processors that this thread may use, since the machine started.
double machine_busy_seconds(void);

typedef struct {
    cpu_set_t before;
    bool is_set;
    char *description; // such as "close: 0,1"; the caller frees it
} Pinning;

// Confines this thread, and so what it starts, to a processor for each worker; or to all, for 0.
// `policy` is "close", "spread" or "none".
Pinning pinning_begin(const char *policy, unsigned workers);
void pinning_end(const Pinning *pinning);
