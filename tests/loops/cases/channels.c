// Flat subscripts whose rows are a multiple of a size, as in an image with three channels.
#include <stdio.h>

typedef struct {
    int x, y;
} Pair;

static int pixels[400];
static Pair pairs[40];

static void flip(int w, int h, const int *in, int *out) {
    // script 13: reverse([0], 1);
    for (int y = 0; y < h; y++) // parallel
        for (int x = 0; x < w; x++) // parallel
            for (int c = 0; c < 3; c++) // parallel
                out[(y * w + x) * 3 + c] = in[y * w * 3 + 3 * (w - 1 - x) + c] + y + c;
}

static void smear(int w, int h, int *image) {
    // script 21: interchange([0], 1, 2);
    for (int y = 1; y < h; y++) // serial: reads what
        for (int x = 0; x < w; x++) // parallel
            image[4 * (y * w + x) + 1] += image[4 * (y * w + x) + 1 - 4 * w];
}

static void fields(int n, int m, Pair *out, const int *in) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 2; j++) {
            out[i * n + j].x = in[j];
            out[i * m + j].y = in[j]; // refused: no test can show
        }
}

int main(void) {
    flip(5, 4, pixels, pixels + 100), flip(5, 4, pixels + 100, pixels + 159);
    flip(1, 1, pixels + 130, pixels), flip(0, 3, pixels, pixels), smear(7, 9, pixels);
    fields(9, 2, pairs, pixels);
    unsigned digest = 0;
    for (int i = 0; i < 400; i++)
        digest = digest * 31 + (unsigned)pixels[i];
    printf("%u\n", digest);
    return 0;
}
