// Counters of any type and stride, and the values that they are left with.
#include <stddef.h>
#include <stdio.h>

static int a[64], b[8][8];

static void sizes(size_t n) {
    size_t i = 99;
    // script 11: shift([0], 1, [], 5);
    // has: n < 1UL << 40
    for (i = 1; i < n; i += 2) // parallel
        a[i] = a[i - 1] + (int)(i - 2 > 5);
    printf("%zu\n", i);
}

static void downwards(int n) {
    int i = -7, j = -7;
    // script 20: interchange([0], 1, 2);
    // has: i >.*; i--
    for (i = n - 1; i > 0; i--) // serial: 'b\[i\]\[j\]' at i = [0-9]+, j = 0 reads what 'b\[i - 1\]\[j\]' wrote
        for (j = 0; j <= i; j = j + 3) // parallel
            b[i - 1][j] = b[i][j] + i;
    printf("%d %d\n", i, j);
}

static void narrow(int limit) {
    // script 28: reverse([0], 1);
    for (unsigned char c = 0; c < (unsigned)limit; c += 5) // parallel
        a[c / 5] += c;
}

int main(void) {
    for (int n = 0; n < 9; n += 1 + n / 4) // refused: does not add a constant
        sizes((size_t)n), downwards(n), narrow(30 * n);
    printf("%d %d %d %d\n", a[1], a[7], b[0][0], b[3][3]);
    return 0;
}
