// A Gauss-Seidel sweep. Each cell needs the new values above it and to its left, so no loop is
// parallel, but the cells of one diagonal are: a wavefront.
#include <stdio.h>

#define N 2000

static double u[N][N];

static void sweep(int n) {
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            u[i][j] = (u[i - 1][j] + u[i][j - 1] + u[i][j + 1] + u[i + 1][j]) / 4;
}

int main(void) {
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            u[i][j] = i * j % 17;
    sweep(N);
    printf("%.17g %.17g\n", u[N / 2][N / 3], u[N - 2][N - 2]);
    return 0;
}
