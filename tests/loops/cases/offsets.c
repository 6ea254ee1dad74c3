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

static int flat[144], ring[256];

// Each has a part that wraps in 32 bits, and would not wrap back in a sum with a long counter.
static void wrap_back(unsigned w, unsigned row, int d) {
    // script 29: reverse([0], 1);
    for (unsigned j = 1; j < w; j++) // parallel
        out[2][j] += flat[row * w - 1 + j] + flat[row * w + d + j] + flat[j + (unsigned)d];
    // script 32: reverse([0], 1);
    for (unsigned i = 0; i < w; i++) { // parallel
        unsigned base = i * w + d;
        for (unsigned j = 1; j < w; j++)
            out[i][j] += flat[base + j];
    }
}

static void go_round(int h, int w) {
    for (int i = 0; i < h; i++)
        for (int j = 0; j < w; j++)
            ring[(unsigned char)(i * w + j)] = i; // refused: not affine
}

int main(void) {
    for (int i = 0; i < 144; i++)
        flat[i] = in[i / 12][i % 12] = i * i % 17;
    blur(12), clip(12, -2), clip(12, 3), wrap_back(12, 0, -1), go_round(32, 32);
    printf("%d %d\n", out[2][5], ring[0]);
    printf("%d %d %d %d\n", out[1][1], out[10][7], out[0][0], out[0][5]);
    return 0;
}
