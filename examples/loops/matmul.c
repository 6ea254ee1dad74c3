// The textbook product, whose inner loop walks down a column of b. An interchange makes it walk
// along rows, and tiles keep those in the cache.
#include <stdio.h>

#define N 600

static double a[N][N], b[N][N], c[N][N];

static void multiply(int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i][j] += a[i][k] * b[k][j];
}

int main(void) {
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            a[i][j] = (i + 2 * j) % 13;
            b[i][j] = (3 * i + j) % 7;
        }
    multiply(N);
    double sum = 0;
    for (int i = 0; i < N; i++)
        sum += c[i][i * 7 % N];
    printf("%.17g\n", sum);
    return 0;
}
