// The calls of cilk_api.h that concern the scheduler, answered for a program that has none.
#include "events/events.h"
#include "events/steals.h"

#include <cilk/cilk_api.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WORKERS = 4096
};

static unsigned workers;
static uint64_t random_state;

// Returns 0 if the text is no count of workers.
static unsigned parse_workers(const char *text) {
    if (!text)
        return 0;
    int saved = errno;
    char *end;
    unsigned long count = strtoul(text, &end, 10);
    errno = saved;
    return *end || count > MAX_WORKERS ? 0 : (unsigned)count;
}

int __cilkrts_get_nworkers(void) {
    if (!workers)
        workers = parse_workers(getenv("CILK_NWORKERS"));
    if (!workers)
        workers = listener_traits.workers;
    return (int)workers;
}

int __cilkrts_get_worker_number(void) {
    return listener_traits.plays_steals ? (int)steals_worker((unsigned)__cilkrts_get_nworkers())
                                        : 0;
}

int __cilkrts_set_param(const char *name, const char *value) {
    if (name && strcmp(name, "stack size") == 0)
        return __CILKRTS_SET_PARAM_SUCCESS;
    if (!name || strcmp(name, "nworkers") != 0)
        return __CILKRTS_SET_PARAM_UNIMP;
    if (steals_in_region())
        return __CILKRTS_SET_PARAM_LATE;
    if (!value || !value[0] || value[strspn(value, "0123456789")])
        return __CILKRTS_SET_PARAM_INVALID;
    bool wants_all = !value[strspn(value, "0")];
    unsigned count = wants_all ? listener_traits.workers : parse_workers(value);
    if (!count)
        return __CILKRTS_SET_PARAM_XRANGE;
    workers = count;
    return __CILKRTS_SET_PARAM_SUCCESS;
}

void __cilkrts_end_cilk(void) {}

int __cilkrts_is_initialized(void) {
    return 1;
}

int __cilkrts_running_on_workers(void) {
    return !listener_traits.plays_steals || steals_in_region();
}

void __cilkrts_dprand_set_seed(uint64_t seed) {
    random_state = seed;
}

// SplitMix64. Strands run in a fixed order here, so one sequence is deterministic.
uint64_t __cilkrts_get_dprand(void) {
    uint64_t bits = random_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}
