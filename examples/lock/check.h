// The matrices that both versions multiply, and a check of the product.
#include <stdio.h>
#include <stdlib.h>

enum {
    N = 640
};

static double a[N][N], b[N][N], c[N][N];

static void fill(void) {
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            a[i][j] = i + 1;
            b[i][j] = j + 1;
        }
}

static double row_times_column(int row, int column) {
    double sum = 0;
    for (int k = 0; k < N; k++)
        sum += a[row][k] * b[k][column];
    return sum;
}

static int check(void) {
    int wrong = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            wrong += c[i][j] != (double)N * (i + 1) * (j + 1);
    printf("%d by %d: %s\n", N, N, wrong ? "WRONG" : "right");
    return wrong != 0;
}
