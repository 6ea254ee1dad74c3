// The same loops over large arrays and small ones. Only a loop that is marked may be flagged.
#include <stdlib.h>

enum {
    LARGE = 3 << 20,
    SMALL = 4096,
    SIDE = 1700,
    SMALL_SIDE = 100
};

static __attribute__((noinline)) void triad(double *a, const double *b, const double *c, long n) {
#pragma omp parallel for // memory-bound
    for (long i = 0; i < n; i++)
        a[i] = b[i] + 3 * c[i];
}

static __attribute__((noinline)) void small_triads(double *a, const double *b, const double *c) {
    for (int round = 0; round < 1000; round++)
        for (int i = 0; i < SMALL; i++)
            a[i] += b[i] + round * c[i];
}

static __attribute__((noinline)) void stencil(int n, double next[n][n], double now[n][n]) {
#pragma omp parallel for // memory-bound
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            next[i][j] = (now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1]) / 4;
}

static __attribute__((noinline)) void small_stencils(int n, double grid[2][n][n]) {
    for (int step = 0; step < 500; step++)
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                grid[step % 2][i][j] =
                    grid[(step + 1) % 2][i - 1][j] + grid[(step + 1) % 2][i + 1][j];
}

static __attribute__((noinline)) void heavy(double *a, const double *b, long n) {
#pragma omp parallel for
    for (long i = 0; i < n; i++) {
        double x = b[i];
        for (int term = 0; term < 20; term++)
            x = x * x * 0.25 + term % 3;
        a[i] = x;
    }
}

static __attribute__((noinline)) long look_up(const char *table, long n) {
    long sum = 0;
    for (long i = 0; i < n; i++)
        sum += table[i * 7 % SMALL];
    return sum;
}

int main(int count, char **words) {
    (void)words;
    long n = (long)LARGE * count;
    double *a = malloc(n * sizeof *a), *b = malloc(n * sizeof *b), *c = malloc(n * sizeof *c);
    for (long i = 0; i < n; i++) // memory-bound
        a[i] = b[i] = c[i] = 1;
    triad(a, b, c, n);
    small_triads(a, b, c);
    stencil(SIDE * count, (void *)a, (void *)b);
    small_stencils(SMALL_SIDE * count, (void *)a);
    heavy(a, b, n);
    return look_up((char *)c, n) == 1;
}
