// Reads the few environment variables that a program may rely on.
#include "events/openmp/settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Instrumented frames are several times the size of optimised ones.
#define LEAST_STACK_SIZE (128UL << 20)
#define STACK_FACTOR 4

// The number that a text starts with; or 0, also for NULL. `*rest` is what follows it.
static unsigned long read_number(const char *text, const char **rest) {
    int saved = errno;
    char *end = NULL;
    long number = text ? strtol(text, &end, 10) : 0;
    errno = saved;
    *rest = end ? end + strspn(end, " \t") : "";
    return number > 0 ? (unsigned long)number : 0;
}

static unsigned count_in(const char *text, unsigned usual, unsigned most) {
    const char *rest;
    unsigned long number = read_number(text, &rest);
    return !number ? usual : number < most ? (unsigned)number : most;
}

static unsigned read_count(const char *variable, unsigned usual, unsigned most) {
    return count_in(getenv(variable), usual, most);
}

static bool nests(void) {
    const char *nested = getenv("OMP_NESTED"), *threads = getenv("OMP_NUM_THREADS");
    return nested ? strcasecmp(nested, "true") == 0 : threads && strchr(threads, ',');
}

// One thread would hide whatever races between two. The program sees the change too.
static __attribute__((constructor(101))) void insist_on_a_team(void) {
    const char *threads = getenv("OMP_NUM_THREADS");
    if (threads && strcmp(threads, "1") == 0)
        setenv("OMP_NUM_THREADS", "4", true);
}

Settings settings_initial(void) {
    return (Settings){
        .threads = read_count("OMP_NUM_THREADS", DEFAULT_THREADS, MOST_THREADS),
        .thread_limit = read_count("OMP_THREAD_LIMIT", MOST_THREADS, MOST_THREADS),
        .max_active_levels = read_count("OMP_MAX_ACTIVE_LEVELS", nests() ? MOST_ACTIVE_LEVELS : 1,
                                        MOST_ACTIVE_LEVELS),
        .schedule = SCHEDULE_DYNAMIC,
        .chunk = 1,
    };
}

// OMP_NUM_THREADS may be a list, with a number for each level of nesting.
void settings_enter_level(Settings *settings, unsigned level) {
    const char *rest = getenv("OMP_NUM_THREADS");
    for (; rest && level; level--)
        rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL;
    settings->threads = count_in(rest, settings->threads, MOST_THREADS);
}

size_t settings_stack_size(void) {
    const char *unit;
    size_t size = read_number(getenv("OMP_STACKSIZE"), &unit);
    int letter = *unit | ' ';
    size <<= letter == 'b' ? 0 : letter == 'm' ? 20 : letter == 'g' ? 30 : 10;
    return size > LEAST_STACK_SIZE / STACK_FACTOR ? size * STACK_FACTOR : LEAST_STACK_SIZE;
}
