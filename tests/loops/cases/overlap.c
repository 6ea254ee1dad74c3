// Pointers that overlap, and rows that run into each other, must get the original loops.
#include <stdio.h>

static void copy(int n, int *to, const int *from) {
    // script 7: reverse([0], 1);
    // has: LOOP_APART\(.*from, from \+ n
    for (int i = 0; i < n; i++) // parallel
        to[i] = from[i] + 1;
}

static void flat(int rows, int columns, int stride, int *restrict grid) {
    // script 14: interchange([0], 1, 2);
    // has: as they were written
    for (int i = 0; i < rows; i++) // parallel
        for (int j = 0; j < columns; j++) // parallel
            grid[i * stride + j] = grid[i * stride + j] * 3 + i;
}

static int limit = 6;

static void through_bound(int *p) {
    // script 23: reverse([0], 1);
    for (int i = 0; i < limit; i++) // parallel
        p[i] = 1;
}

static void rows(int n, int **m) {
    for (int i = 0; i < n; i++)
        m[i][0] = i; // refused: a pointer for each row.*--disjoint
}

int main(void) {
    int x[64] = {1, 2, 3, 4}, *m[] = {x + 60, x + 60};
    copy(8, x + 1, x), copy(8, x + 20, x), copy(0, x, x), copy(4, x, x + 3);
    flat(4, 5, 5, x), flat(4, 7, 5, x), flat(3, 3, 0, x);
    through_bound(x + 40), through_bound(&limit), rows(2, m);
    unsigned digest = 0;
    for (int i = 0; i < 64; i++) // serial: 'digest'
        digest = digest * 31 + (unsigned)x[i];
    printf("%u %d\n", digest, limit);
    return 0;
}
