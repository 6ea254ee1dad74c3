// A negative offset from an unsigned counter wraps around and back.
#include <stddef.h>
#include <stdio.h>

static int in[12][12], out[12][12];

static void blur(size_t n) {
    // script 9: interchange([0], 1, 2);
    for (size_t i = 1; i < n - 1; i++)     // parallel
        for (size_t j = 1; j < n - 1; j++) // parallel
            for (int a = -1; a <= 1; a++)
                for (int b = -1; b <= 1; b++)
                    out[i][j] += in[i + a][j - b] * (a + 2);
}

// The sum itself wraps at the edge, so the original loops must run.
static void clip(unsigned n, int shift) {
    // script 19: reverse([0], 1);
    for (unsigned i = 0; i < n; i++) // parallel
        if (i + shift < n)
            out[0][i] += 1 + (int)i;
}

int main(void) {
    for (int i = 0; i < 144; i++)
        in[i / 12][i % 12] = i * i % 17;
    blur(12), clip(12, -2), clip(12, 3);
    printf("%d %d %d %d\n", out[1][1], out[10][7], out[0][0], out[0][5]);
    return 0;
}
