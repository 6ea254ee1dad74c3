// The data of the programs that generate.c prints.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

unsigned x[SIZE][SIZE], y[SIZE][SIZE], out[3][SIZE][SIZE], kept[3][SIZE][SIZE];
unsigned zero, result, kept_result, order[SIZE];

static unsigned mix(unsigned a, unsigned b) { return 31 * a + b; }

APART static void fill(void) {
    for (unsigned i = 0; i < SIZE * SIZE; i++) {
        x[i / SIZE][i % SIZE] = i * 2654435761u >> 26;
        y[i / SIZE][i % SIZE] = i * 40503u % 11;
        order[i % SIZE] = i * 7 % SIZE;
    }
}

APART static void reset(void) {
    memset(out, 1, sizeof out);
    result = 0;
}

APART static void keep(void) {
    memcpy(kept, out, sizeof out);
    kept_result = result;
    reset();
}

APART static void compare(int number) {
    if (result != kept_result || memcmp(kept, out, sizeof out) != 0) {
        fprintf(stderr, "case %d differs from its loops\n", number);
        exit(1);
    }
}
