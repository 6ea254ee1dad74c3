#include "lab/task/timers.h"

#include "base/file.h"
#include "base/memory.h"
#include "lab/format.h"
#include "tools/json.h"
#include "trace/rules.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

// Its room is taken now, since a program that found the disk full would get SIGBUS.
bool timers_reset(const char *path, Failure *failure) {
    int file = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int error = file < 0 ? errno : posix_fallocate(file, 0, sizeof(Timers));
    if (file >= 0)
        close(file);
    return !error ||
           failure_set(failure, FAILURE_SYSTEM, "cannot write %s: %s", path, strerror(error));
}

// Static functions of two files may share a name.
static json_t *interval_name(const Timers *all, const Timer *timer) {
    bool is_shared = strcmp(timer->name, TOTAL_INTERVAL) == 0;
    for (size_t i = 0; i < MOST_TIMERS; i++)
        is_shared |= all->timers[i].key && &all->timers[i] != timer &&
                     strcmp(all->timers[i].name, timer->name) == 0;
    char *name = is_shared ? string_format("%s:%s", basename(timer->file), timer->name)
                           : string_copy(timer->name);
    json_t *text = json_text(name);
    free(name);
    return text;
}

static json_t *describe(const Timers *all, const Timer *timer, uint64_t now) {
    return json_pack(
        "{so so so si so sI sb}", "interval", interval_name(all, timer), "sensor",
        json_text(timer->name), "file", json_text(timer->file), "line", (int)timer->line, "seconds",
        timer->has_stopped ? json_null()
                           : json_real((double)timer_elapsed(timer->state, now) * 1e-9),
        "entries", (json_int_t)timer->entries, "stopped", (int)timer->has_stopped);
}

static bool has_sensor(json_t *timings, const char *name) {
    JSON_EACH (timing, timings)
        if (json_says(timing, "sensor", name))
            return true;
    return false;
}

json_t *timers_read(const char *path, const char *rules, const Arguments *too_short) {
    uint64_t now = timers_clock();
    json_t *timings = json_array();
    Timers *all = aligned_alloc(_Alignof(Timers), sizeof *all);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_whole = all && file >= 0 && read(file, all, sizeof *all) == sizeof *all;
    for (size_t i = 0; is_whole && i < MOST_TIMERS; i++) {
        Timer *timer = &all->timers[i];
        timer->name[sizeof timer->name - 1] = timer->file[sizeof timer->file - 1] = 0;
    }
    for (size_t i = 0; is_whole && i < MOST_TIMERS; i++) {
        const Timer *timer = &all->timers[i];
        if (timer->key &&
            sensor_rule(rules, (SensorName){timer->name, timer->file, timer->line}) != '-')
            json_array_append_new(timings, describe(all, timer, now));
    }
    LIST_EACH (name, too_short)
        if (!has_sensor(timings, *name))
            json_array_append_new(timings, json_pack("{so so}", "interval", json_text(*name),
                                                     "sensor", json_text(*name)));
    if (file >= 0)
        close(file);
    free(all);
    return timings;
}
