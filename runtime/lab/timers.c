// Sensors and named regions as timers. It allocates nothing, takes no lock, and does nothing in a
// program that the lab did not start.
#define __HEDDLE_EXPORT
#define __HEDDLE_TRACE__
#include "lab/format.h"

#include <errno.h>
#include <fcntl.h>
#include <heddle.h>
#include <heddle/sensors.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static Timers *shared;
// The entries that this process has open. A child of fork must not close its parent's.
static _Atomic uint32_t own_entries[MOST_TIMERS];

static void forget_entries(void) {
    for (size_t i = 0; i < MOST_TIMERS; i++)
        atomic_store_explicit(&own_entries[i], 0, memory_order_relaxed);
}

__attribute__((constructor(101))) static void attach(void) {
    int saved = errno;
    const char *path = getenv(TIMERS_VARIABLE);
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file >= 0 && lseek(file, 0, SEEK_END) == sizeof *shared) {
        void *mapped = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        shared = mapped == MAP_FAILED ? NULL : mapped;
    }
    if (shared)
        pthread_atfork(NULL, NULL, forget_entries);
    if (file >= 0)
        close(file);
    errno = saved;
}

static uint64_t hash(uint64_t value, const char *text) {
    while (*text)
        value = (value ^ (unsigned char)*text++) * 0x100000001b3;
    return value;
}

// With no file, it only looks.
static Timer *find(uint64_t key, const char *name, const char *file, unsigned line) {
    key |= UINT64_C(1) << 63;
    for (size_t probe = 0; shared && probe < MOST_TIMERS; probe++) {
        Timer *timer = &shared->timers[(key + probe) % MOST_TIMERS];
        uint64_t held = timer->key;
        if (!held && !file)
            return NULL;
        if (!held && atomic_compare_exchange_strong(&timer->key, &held, key)) {
            size_t length = strlen(file), room = sizeof timer->file - 1;
            memccpy(timer->name, name, 0, sizeof timer->name - 1);
            memccpy(timer->file, file + (length > room ? length - room : 0), 0, room);
            timer->line = line;
            return timer;
        }
        if (held == key)
            return timer;
    }
    if (shared)
        shared->is_full = true;
    return NULL;
}

// Returns false if the timer has stopped.
static bool enter(Timer *timer) {
    if (timer->has_stopped)
        return false;
    uint64_t entries = ++timer->entries, state = timer->state;
    if ((state & OPEN_MASK) == OPEN_MASK ||
        (entries % TRIAL_ENTRIES == 0 &&
         timer_elapsed(state, timers_clock()) < entries * SHORTEST_ENTRY_NS)) {
        timer->has_stopped = true;
        return false;
    }
    while (!atomic_compare_exchange_weak(
        &timer->state, &state, state + 1 - (state & OPEN_MASK ? 0 : timers_clock() << OPEN_BITS)))
        continue;
    own_entries[timer - shared->timers]++;
    return true;
}

static void leave(Timer *timer) {
    _Atomic uint32_t *own = &own_entries[timer - shared->timers];
    uint32_t open = *own;
    while (open && !atomic_compare_exchange_weak(own, &open, open - 1))
        continue;
    if (!open)
        return;
    uint64_t state = timer->state;
    while (state & OPEN_MASK &&
           !atomic_compare_exchange_weak(
               &timer->state, &state,
               state - 1 + ((state & OPEN_MASK) == 1 ? timers_clock() << OPEN_BITS : 0)))
        continue;
}

__attribute__((destructor(101))) static void leave_all(void) {
    for (size_t i = 0; shared && i < MOST_TIMERS; i++)
        for (uint32_t open = own_entries[i]; open; open--)
            leave(&shared->timers[i]);
}

// A header's function is one interval, by whichever path each source includes it.
unsigned __heddle_sensor_begin(struct __heddle_sensor *sensor) {
    static const unsigned char off = 0;
    unsigned number = __atomic_load_n(&sensor->__number, __ATOMIC_RELAXED);
    if (!number) {
        Timer *timer = find(hash(hash(1, sensor->__name), basename(sensor->__file)), sensor->__name,
                            sensor->__file, sensor->__line);
        number = timer ? (unsigned)(timer - shared->timers) + 1 : 0;
        __atomic_store_n(&sensor->__number, number, __ATOMIC_RELAXED);
    }
    if (number && enter(&shared->timers[number - 1]))
        return number;
    __atomic_store_n(&sensor->__is_on, &off, __ATOMIC_RELAXED);
    return 0;
}

void __heddle_sensor_end(unsigned number) {
    leave(&shared->timers[number - 1]);
}

void __heddle_on_named_begin(const char *name, const char *file, unsigned line,
                             const char *function) {
    (void)function;
    Timer *timer = name ? find(hash(2, name), name, file, line) : NULL;
    if (timer)
        enter(timer);
}

void __heddle_on_named_end(const char *name) {
    Timer *timer = name ? find(hash(2, name), name, NULL, 0) : NULL;
    if (timer && !timer->has_stopped)
        leave(timer);
}
