// Smooths a line of values, with a barrier after each step. Alone it keeps every core busy. Beside
// a second copy, each barrier must wait for a thread that has lost its processor:
//
//     heddle trace --copies 2 relax.c
#include <stdio.h>

enum {
    POINTS = 1 << 16,
    STEPS = 400,
    ROUNDS = 24,
};

static double values[2][POINTS];

static double smooth(const double *old, int i) {
    double value = old[i];
    for (int round = 0; round < ROUNDS; round++)
        value = (old[i - 1] + 2 * value + old[i + 1]) / 4;
    return value;
}

int main(void) {
    for (int i = 0; i < POINTS; i++)
        values[0][i] = values[1][i] = i;
#pragma omp parallel
    for (int step = 0; step < STEPS; step++) {
#pragma omp for
        for (int i = 1; i < POINTS - 1; i++)
            values[1 - step % 2][i] = smooth(values[step % 2], i);
    }
    int right = values[STEPS % 2][POINTS / 2] == POINTS >> 1;
    printf("%d steps: %s\n", STEPS, right ? "right" : "WRONG");
    return !right;
}
