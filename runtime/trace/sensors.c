// Sensors that the compiler has added, and the named regions of heddle.h.
#include "trace/sensors.h"

#define __HEDDLE_TRACE__
#include "heddle/abi.h"
#include "trace/log.h"
#include "trace/rules.h"

#include <errno.h>
#include <stdio.h>

enum {
    MOST_NAMES = 1 << 12,
    LONGEST_NAME = 96,
};

typedef struct __heddle_sensor Sensor;

typedef struct {
    enum {
        NAMED_FREE,
        NAMED_TAKEN,
        NAMED_READY
    } _Atomic state;
    char name[LONGEST_NAME];
    Sensor sensor;
} Named;

bool runs_cilk;

static Named names[MOST_NAMES];
static const unsigned char never;

// Two threads may do this at once, and the recorder then knows the sensor by two numbers.
__attribute__((noinline)) static unsigned enrol(Sensor *sensor) {
    unsigned number = shared && shared->sensors < MOST_SENSORS - 1 ? ++shared->sensors : 0;
    if (!number || number >= MOST_SENSORS) {
        sensor->__is_on = &never;
        return 0;
    }
    int saved_errno = errno;
    SensorName name = {sensor->__name, sensor->__file, sensor->__line};
    shared->switches[number] = sensor_rule(shared->rules, name) != '-';
    errno = saved_errno;
    log_text(OP_SENSOR, number, "%u %u %s\n%s", sensor->__kind, name.line, name.name, name.file);
    __atomic_store_n(&sensor->__number, number, __ATOMIC_RELEASE);
    __atomic_store_n(&sensor->__is_on, &shared->switches[number], __ATOMIC_RELEASE);
    return shared->switches[number] ? number : 0;
}

// `sp` is the caller's stack pointer, by which a thief tells whether the interval goes with it. One
// that began before the first spawn always does.
static inline unsigned begin(Sensor *sensor, const void *sp) {
    unsigned number = __atomic_load_n(&sensor->__number, __ATOMIC_RELAXED);
    if (__builtin_expect(!number, false) && !(number = enrol(sensor)))
        return 0;
    log_put(OP_ENTER, KIND_NONE,
            number | (runs_cilk ? (uintptr_t)sp / FRAME_UNIT * MOST_SENSORS : 0));
    return number;
}

unsigned __heddle_sensor_begin(Sensor *sensor) {
    return begin(sensor, __builtin_dwarf_cfa());
}

void __heddle_sensor_end(unsigned number) {
    log_put(OP_LEAVE, KIND_NONE, number);
}

void sensors_fire_trial(bool is_sensed, unsigned steps) {
    static Sensor trial = {.__number = 1};
    unsigned long value = 3;
    for (int i = 0; i < TRIAL_EVENTS / 2; i++) {
        unsigned number = is_sensed ? __heddle_sensor_begin(&trial) : 0;
        for (unsigned step = 0; step < steps; step++)
            __asm__ volatile("" : "=r"(value) : "0"(value * value + 1));
        if (number)
            __heddle_sensor_end(number);
    }
}

// With a place, it adds a name that is new. Returns NULL if the name is not there.
static Sensor *find_named(const char *name, const char *file, unsigned line) {
    unsigned hash = 0;
    for (size_t i = 0; name[i] && i < LONGEST_NAME - 1; i++)
        hash = hash * 31 + (unsigned char)name[i];
    for (unsigned step = 0; step < MOST_NAMES; step++) {
        Named *named = &names[(hash + step) % MOST_NAMES];
        __typeof__(+named->state) state = named->state;
        if (state == NAMED_FREE && !file)
            return NULL;
        if (state == NAMED_FREE &&
            atomic_compare_exchange_strong(&named->state, &state, NAMED_TAKEN)) {
            snprintf(named->name, sizeof named->name, "%s", name);
            named->sensor = (Sensor){&never, named->name, file, line, KIND_NAMED, 0};
            enrol(&named->sensor);
            named->state = NAMED_READY;
        }
        while (named->state != NAMED_READY)
            continue;
        if (strncmp(named->name, name, LONGEST_NAME - 1) == 0)
            return &named->sensor;
    }
    return NULL;
}

EXPORT void __heddle_on_named_begin(const char *name, const char *file, unsigned line,
                                    const char *function);
EXPORT void __heddle_on_named_end(const char *name);

void __heddle_on_named_begin(const char *name, const char *file, unsigned line,
                             const char *function) {
    (void)function;
    Sensor *sensor = shared && name ? find_named(name, file, line) : NULL;
    if (sensor && *sensor->__is_on)
        begin(sensor, __builtin_dwarf_cfa());
}

// Whether or not it is on now, it may have been when it began.
void __heddle_on_named_end(const char *name) {
    Sensor *sensor = shared && name ? find_named(name, NULL, 0) : NULL;
    if (sensor && sensor->__number)
        __heddle_sensor_end(sensor->__number);
}
