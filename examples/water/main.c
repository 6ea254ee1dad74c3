// Lets the molecules move for a while, and prints their energy.
#include "water.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    STEPS = 20
};

static void fill(Box *box, double *memory) {
    double **arrays[] = {&box->x,  &box->y,  &box->z,  &box->vx, &box->vy,
                         &box->vz, &box->fx, &box->fy, &box->fz};
    int side = (int)ceil(cbrt(box->count));
    for (long i = 0; i < 9; i++)
        *arrays[i] = memory + i * box->count;
    for (int i = 0; i < box->count; i++) {
        int row = i / side, layer = row / side;
        box->x[i] = i % side + 0.05 * sin(i);
        box->y[i] = row % side + 0.05 * sin(2 * i);
        box->z[i] = layer + 0.05 * sin(3 * i);
    }
}

int main(int count, char **arguments) {
    Box box = {.count = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 300};
    double *memory = calloc(9 * (size_t)box.count, sizeof *memory);
    if (!memory)
        return 1;
    fill(&box, memory);
    for (int step = 1; step <= STEPS; step++) {
        find_forces(&box);
        advance(&box, 0.002);
        if (step % 5 == 0)
            printf("step %d: potential %.9g, kinetic %.9g\n", step, potential_energy(&box),
                   kinetic_energy(&box));
    }
    free(memory);
    return 0;
}
