// Stands for the reader's own program.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static double cells[4096];

void forces(void) {
#pragma omp parallel for
    for (int i = 0; i < 4096; i++)
        cells[i] += i;
}

void step(void) {
    forces();
    usleep(10000);
}

int main(void) {
    for (int i = 0; i < atoi(getenv("STEPS") ?: "20"); i++)
        step();
    printf("%g\n", cells[7]);
}
