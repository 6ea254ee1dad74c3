// Usage: sensed CALLS STEPS
// Calls `step`, which takes so many steps of a chain, and prints the seconds that all took.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

__attribute__((noinline)) static unsigned long step(unsigned long value, long steps) {
    while (steps--) {
        value = value * 6364136223846793005U + 1;
        __asm__ volatile("" : "+r"(value));
    }
    return value;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int count, char **words) {
    if (count < 3)
        return 2;
    long calls = strtol(words[1], NULL, 10), steps = strtol(words[2], NULL, 10);
    unsigned long value = 1;
    double start = now();
    for (long i = 0; i < calls; i++)
        value = step(value, steps);
    fprintf(stderr, "%.9f\n", now() - start);
    return !value;
}
