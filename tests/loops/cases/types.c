// sizeof and typeof see the types that they saw, though the new counters are long.
#include <stdio.h>

#define WIDTH(x) sizeof(x)

static int a[8][8], b[8];

int main(void) {
    short j;
    // script 11: interchange([0], 1, 2); unroll([0,0], 8);
    for (unsigned i = 0; i < 8; i++) // parallel
        for (j = 0; j < 8; j++)
            a[i][j] = (int)(sizeof i + 10 * WIDTH(j) + sizeof b[j] + i);
    // script 15: unroll([0], 8);
    for (int i = 0; i < 8; i++) { // parallel
        __typeof__(i) half = a[i][1] / 2;
        b[i] = half + (int)sizeof half;
    }
    printf("%d %d\n", a[3][2], b[5]);
    return 0;
}
