// Macros stay as they are written, and may hide a counter.
#include <stdio.h>

#define N 6 + 2
#define STEP 2
#define AT(i, j) grid[(i) * (N + 2) + (j)]
#define HERE AT(i, j)
#define BOUND(n) n
#define SIZE BOUND(size)
#define SWAP(p, q) do { int kept = p; p = q; q = kept; } while (0)

static int grid[100];

static void nests(int size) {
    int scale;
    // script 18: skew([0], 2, 1, -1); interchange([0], 1, 2);
    // has: HERE = AT\(i, j \+ 1\)
    for (int i = 0; i < N; i += STEP) // parallel
        for (int j = 0; j < N; j++) // serial: overwrites what 'AT\(i, j \+ 1\)' read
            HERE = AT(i, j + 1) + i * j;
    // script 23: reverse([1], 1);
    // has: scale = 3 \* \(int\)SIZE;
#pragma scop
    scale = 3 * (int)SIZE;
    for (int i = 0; i < SIZE; i++) // parallel
        SWAP(grid[i], grid[i + SIZE]);
#pragma endscop
    printf("%d %d %d %d\n", grid[22], grid[53], grid[65], scale);
}

int main(void) {
    nests(30), nests(40);
    return 0;
}
