// Which sensors are on. Rules are lines of `+PATTERN` or `-PATTERN`, and the last that matches
// holds. A pattern is a name such as `sort/loop1`, where `*` and `?` match no slash; or it is
// FILE:LINE.
#pragma once

#include <fnmatch.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *file;
    unsigned line;
} SensorName;

static inline bool sensor_matches(const char *pattern, SensorName sensor) {
    const char *colon = strrchr(pattern, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return fnmatch(pattern, sensor.name, FNM_PATHNAME) == 0;
    // The compiler may have been given the file from any folder.
    size_t given = (size_t)(colon - pattern), own = strlen(sensor.file);
    size_t common = given < own ? given : own;
    const char *longer = given < own ? sensor.file + own - common : colon - common;
    return strtoul(colon + 1, NULL, 10) == sensor.line &&
           memcmp(colon - common, sensor.file + own - common, common) == 0 &&
           (given == own || longer[-1] == '/');
}

// Returns the sign of the last rule that matches, or 0.
static inline char sensor_rule(const char *rules, SensorName sensor) {
    char sign = 0, pattern[1024];
    for (size_t length; *rules; rules += length + (rules[length] == '\n')) {
        length = strcspn(rules, "\n");
        if (length < 2 || length > sizeof pattern)
            continue;
        memcpy(pattern, rules + 1, length - 1);
        pattern[length - 1] = 0;
        if (sensor_matches(pattern, sensor))
            sign = *rules;
    }
    return sign;
}
