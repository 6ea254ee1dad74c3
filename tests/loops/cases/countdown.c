// The way to count down with an unsigned counter.
#include <stddef.h>
#include <stdio.h>

static int b[9][9];

static void down(size_t n, unsigned low) {
    size_t i = 77;
    unsigned char j = 77;
    // script 11: interchange([0], 1, 2);
    for (i = n; i-- > low;) // serial: reads what
        for (j = 8; j--;) // parallel
            b[i][j] += b[i + 1][j] + (int)i * j;
    printf("%zu %d %d %d\n", i, j, b[0][1], b[2][7]);
}

int main(void) {
    down(0, 0), down(1, 0), down(8, 0), down(7, 2), down(2, 5);
    for (int i = 8; --i > 0;) // refused: does not start, test and step
        b[i][0]++;
    return 0;
}
