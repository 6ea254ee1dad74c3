// The libc functions that give a time, or a part of a number, through a pointer.
#include "race/hooks_libc.h"

#include "events/threads/clock.h"

void on_clock_stored(const void *time, size_t size, uintptr_t pc) {
    check_call(time, size, VERB_WRITE, pc);
}

WRAP(struct tm *, gmtime_r, const time_t *time, struct tm *parts) {
    READS(time, sizeof *time);
    WRITES(parts, sizeof *parts);
    return __real_gmtime_r(time, parts);
}

WRAP(struct tm *, localtime_r, const time_t *time, struct tm *parts) {
    READS(time, sizeof *time);
    WRITES(parts, sizeof *parts);
    return __real_localtime_r(time, parts);
}

WRAP(double, modf, double number, double *whole) {
    WRITES(whole, sizeof *whole);
    return __real_modf(number, whole);
}

WRAP(double, frexp, double number, int *exponent) {
    WRITES(exponent, sizeof *exponent);
    return __real_frexp(number, exponent);
}

WRAP(float, modff, float number, float *whole) {
    WRITES(whole, sizeof *whole);
    return __real_modff(number, whole);
}

WRAP(float, frexpf, float number, int *exponent) {
    WRITES(exponent, sizeof *exponent);
    return __real_frexpf(number, exponent);
}
