// A blocked product goes over large matrices too, but does much with each block. A product with a
// vector uses each element once.
#include <cilk/cilk.h>
#include <stdlib.h>

enum {
    SIDE = 2560,
    BLOCK = 32,
};

static __attribute__((noinline)) void multiply(int rows, int n, double *c, const double *a,
                                               const double *b) {
    cilk_for (int ii = 0; ii < rows; ii += BLOCK)
        for (int kk = 0; kk < n; kk += BLOCK)
            for (int jj = 0; jj < n; jj += BLOCK)
                for (int i = ii; i < ii + BLOCK; i++)
                    for (int k = kk; k < kk + BLOCK; k++)
                        for (int j = jj; j < jj + BLOCK; j++)
                            c[i * n + j] += a[i * n + k] * b[k * n + j];
}

static __attribute__((noinline)) void apply(int n, double *y, const double *matrix,
                                            const double *x) {
    cilk_for (int i = 0; i < n; i++) { // memory-bound
        const double *row = matrix + (long)i * n;
        double sum = 0;
        for (int j = 0; j < n; j++)
            sum += row[j] * x[j];
        y[i] = sum;
    }
}

int main(int count, char **words) {
    (void)words;
    int n = SIDE * count;
    double *a = calloc((size_t)n * BLOCK, sizeof *a), *c = calloc((size_t)n * BLOCK, sizeof *c);
    double *b = malloc(sizeof *b * n * n);
    for (long i = 0; i < (long)n * n; i++) // memory-bound
        b[i] = 1;
    multiply(BLOCK * count, n, c, a, b);
    apply(n, c, b, a);
    return c[0] > 0;
}
