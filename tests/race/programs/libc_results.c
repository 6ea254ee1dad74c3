// What libc stores through a pointer is a write, at the line of the call.
#include <cilk/cilk.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

union {
    struct timespec fine;
    struct timeval coarse;
    struct tm parts;
} now, day, utc, local;
time_t seconds;
double whole;
int exponent;
char *line;
size_t room = 64;

static void use_shared(FILE *file) {
    time_t start = 0;
    clock_gettime(CLOCK_MONOTONIC, &now.fine); // race now: write
    gettimeofday(&day.coarse, NULL); // race day: write
    time(&seconds); // race seconds: write
    gmtime_r(&start, &utc.parts); // race utc: write
    localtime_r(&start, &local.parts); // race local: write
    modf(1.5, &whole); // race whole: write
    frexp(1.5, &exponent); // race exponent: write
    getline(&line, &room, file); // race text: write
    getdelim(&line, &room, ',', file); // race text: write
}

static void use_own(FILE *file) {
    struct timespec fine;
    struct tm parts;
    double own_whole;
    char *own_line = NULL;
    size_t own_room = 0;
    clock_gettime(CLOCK_REALTIME, &fine);
    gmtime_r(&fine.tv_sec, &parts);
    if (modf(1.5, &own_whole) != 0.5 || getline(&own_line, &own_room, file) != 4)
        abort();
    free(own_line);
}

int main(void) {
    FILE *file = tmpfile();
    for (int i = 0; i < 16; i++)
        fputs("a,b\n", file);
    rewind(file);
    cilk_for (int i = 0; i < 4; i++)
        use_own(file);
    line = malloc(room); // block text
    cilk_for (int i = 0; i < 2; i++)
        use_shared(file);
}
