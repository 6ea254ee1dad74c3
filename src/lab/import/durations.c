#include "lab/import/durations.h"

#include "base/memory.h"
#include "base/strings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

double unit_named(const char *name, size_t length) {
    static const struct {
        const char *names;
        double seconds;
    } units[] = {
        {"s sec secs second seconds", 1},
        {"ms msec msecs millis millisecond milliseconds", 1e-3},
        {"us µs μs usec usecs micros microsecond microseconds", 1e-6},
        {"ns nsec nsecs nanos nanosecond nanoseconds", 1e-9},
        {"min mins minute minutes", 60},
        {"h hour hours", 3600},
    };
    for (size_t i = 0; i < COUNT_OF(units); i++)
        for (const char *at = units[i].names; *at; at += strcspn(at, " "), at += *at == ' ')
            if (strcspn(at, " ") == length && strncasecmp(at, name, length) == 0)
                return units[i].seconds;
    return 0;
}

char duration_decimal_mark(const char *text) {
    const char *first = strpbrk(text, ".,"), *last = first;
    if (!first)
        return 0;
    while (strpbrk(last + 1, ".,"))
        last = strpbrk(last + 1, ".,");
    if (last != first && *last == *first)
        return *last == '.' ? ',' : '.';
    size_t before = strspn(text, DIGITS), after = strspn(last + 1, DIGITS);
    bool could_group = text + before == last && before >= 1 && before <= 3 && *text != '0' &&
                       after == 3 && last[4] != 'e' && last[4] != 'E';
    if (could_group)
        return 0;
    return *last;
}

// The length of a mark that three digits follow, and no more; or 0.
static size_t group_mark_length(const char *at, char decimal_mark) {
    const char *const marks[] = {decimal_mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (string_starts(at, marks[i]) && strspn(at + strlen(marks[i]), DIGITS) == 3)
            return strlen(marks[i]);
    return 0;
}

// Returns what follows the number; or NULL.
static const char *read_number(const char *at, char decimal_mark, double *number) {
    char plain[64] = "", *end;
    size_t length = 0;
    bool may_group = *at != '0' && strspn(at, DIGITS) <= 3;
    for (; length + 1 < sizeof plain; at++) {
        at += may_group && length ? group_mark_length(at, decimal_mark) : 0;
        bool is_sign = length && (*at == '-' || *at == '+') && (at[-1] == 'e' || at[-1] == 'E');
        if (*at != decimal_mark && !is_sign && (!*at || !strchr(DIGITS "eE", *at)))
            break;
        may_group &= *at >= '0' && *at <= '9';
        plain[length++] = (char)(*at == decimal_mark ? '.' : *at);
    }
    *number = strtod(plain, &end);
    return length && !*end && isfinite(*number) ? at : NULL;
}

bool duration_parse(const char *text, char decimal_mark, double *amount, double *unit) {
    const char *at = read_number(text, decimal_mark, amount);
    *unit = 0;
    for (int i = 0; i < 2 && at && (*at == ':' || *at == 'm') && at[1] >= '0' && at[1] <= '9';
         i++) {
        double part;
        at = read_number(at + 1, decimal_mark, &part);
        *amount = *amount * 60 + part;
        *unit = 1;
    }
    if (!at)
        return false;
    at += strncmp(at, "\u00a0", 2) == 0 ? 2 : strspn(at, " \t");
    if (!*at)
        return true;
    double named = unit_named(at, strlen(at));
    bool fits = named && (!*unit || named == *unit);
    *unit = named;
    return fits;
}
