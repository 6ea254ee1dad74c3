// Default limits, and reading and writing their values.
#include "project/limits.h"

#include "base/memory.h"
#include "base/strings.h"

#include <ctype.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static const char prefixes[] = "KMGT";
static const double most_seconds = 1e9, most_bytes = 1e18;

static Limits site_defaults;
static uint64_t memory_cap;

void limits_follow_site(Limits defaults, uint64_t most_memory) {
    site_defaults = defaults;
    memory_cap = most_memory;
}

Limits limits_default(void) {
    uint64_t memory = uv_get_total_memory(), allowed = uv_get_constrained_memory();
    if (allowed && allowed < memory)
        memory = allowed;
    Limits limits = site_defaults;
    limits_complete(&limits,
                    (Limits){.seconds = 60, .memory = memory / 2, .output = (uint64_t)64 << 20});
    return limits;
}

void limits_complete(Limits *limits, Limits more) {
    limits->seconds = limits->seconds > 0 ? limits->seconds : more.seconds;
    limits->memory = limits->memory ? limits->memory : more.memory;
    limits->output = limits->output ? limits->output : more.output;
    if (memory_cap && limits->memory > memory_cap)
        limits->memory = memory_cap;
}

unsigned limits_own_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

bool limits_parse_seconds(const char *word, double *seconds) {
    char *unit;
    *seconds = strtod(word, &unit);
    return (!*unit || strcmp(unit, "s") == 0) && *seconds > 0 && *seconds <= most_seconds;
}

bool limits_parse_size(const char *word, uint64_t *bytes) {
    char *unit;
    double size = strtod(word, &unit);
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        size *= (double)((uint64_t)1 << 10 * (prefix - prefixes + 1));
        unit += unit[1] == 'i' ? 2 : 1;
    }
    if ((*unit && strcasecmp(unit, "B") != 0) || !(size >= 1 && size <= most_bytes))
        return false;
    *bytes = (uint64_t)size;
    return true;
}

char *limits_format_size(uint64_t bytes) {
    if (bytes < 1024)
        return string_format("%u byte%s", (unsigned)bytes, plural(bytes));
    double size = (double)bytes / 1024;
    const char *prefix = prefixes;
    for (; size >= 1024 && prefix[1]; prefix++)
        size /= 1024;
    return string_format("%.*g %ciB", size < 999 ? 3 : 4, size, *prefix);
}
