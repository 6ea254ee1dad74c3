#include <stdio.h>
#ifndef STEP
#define STEP 1
#endif
double grid[64][64];

void fill(void) {
    for (int i = 0; i < 64; i++)
        for (int j = 0; j < 64; j++)
            grid[j][i] = i + j;
}

int main(void) {
    double sum = 0;
    fill();
    for (int i = 0; i < 64; i += STEP)
        sum += grid[i][i];
    printf("%g\n", sum);
}
