#include "watch/status.h"

#include "base/memory.h"
#include "tools/json.h"

#include <time.h>

enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE,
    DAY = 24 * HOUR,
    MOMENT = 5, // seconds that count as now
};

double status_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool status_is_busy(const json_t *status) {
    return json_says(status, "state", "waiting") || json_says(status, "state", "queued") ||
           json_object_get(status, "started");
}

double status_progress(const json_t *status, double now) {
    double estimate = json_get_number(status, "estimate");
    if (estimate <= 0)
        return -1;
    double share = (now - json_get_number(status, "started")) / estimate;
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

static char *format_time(const char *before, double seconds, const char *after) {
    if (seconds < 1.5 * MINUTE)
        return string_format("%s%.0f s%s", before, seconds < 1 ? 1 : seconds, after);
    if (seconds < 1.5 * HOUR)
        return string_format("%s%.0f min%s", before, seconds / MINUTE, after);
    if (seconds < 1.5 * DAY)
        return string_format("%s%.0f h%s", before, seconds / HOUR, after);
    return string_format("%s%.0f days%s", before, seconds / DAY, after);
}

static char *describe_time(const json_t *status, double now) {
    double spent = now - json_get_number(status, "started"),
           left = json_get_number(status, "estimate") - spent;
    if (json_says(status, "state", "queued"))
        return string_format(" %s", json_get_text(status, "queue"));
    if (!json_object_get(status, "started") || (left <= 0 && spent < 2))
        return string_copy("");
    return left > 0 ? format_time(", about ", left, " left") : format_time(" for ", spent, "");
}

char *status_describe(const json_t *status, double now) {
    const char *summary = json_get_text(status, "summary");
    if (!status_is_busy(status))
        return string_copy(json_says(status, "state", "build-error") ? "build error"
                           : json_says(status, "state", "idle")      ? "not run"
                                                                     : summary);
    bool is_interim = json_get_flag(status, "interim");
    char *time = describe_time(status, now);
    char *words = string_format("%s%s%s%s", is_interim ? summary : "", is_interim ? ", " : "",
                                json_get_text(status, "state"), time);
    free(time);
    return words;
}

char *status_age(const json_t *status, double now) {
    double age = now - json_get_number(status, "finished");
    if (!json_object_get(status, "finished"))
        return string_copy("");
    return age < MOMENT ? string_copy("just now") : format_time("", age, " ago");
}
