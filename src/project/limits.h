// What a run may use, and the sizes and times that say so as people write them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double seconds;  // on the wall clock
    uint64_t memory; // resident bytes, summed over all its processes
    uint64_t output; // bytes, on standard output and standard error together
} Limits;

// For the reader of the site's file. Every run's limits come through the next two functions, so the
// cap holds for all of this process's. 0 is none.
void limits_follow_site(Limits defaults, uint64_t most_memory);
// The site's; or a minute, half of the memory of the machine or the control group, and 64 MiB.
Limits limits_default(void);
// Takes from `more` each limit that is 0, and holds them to the site's cap.
void limits_complete(Limits *limits, Limits more);
// The processors that this process may use.
unsigned limits_own_cores(void);

// "1.5"; and "500M", with K, M, G or T for powers of 1024. Both refuse zero.
bool limits_parse_seconds(const char *word, double *seconds);
bool limits_parse_size(const char *word, uint64_t *bytes);
// "1.5 GiB". The caller frees it.
char *limits_format_size(uint64_t bytes);
