// Multiplies two polynomials. Many iterations add to each z[k], so neither loop is parallel until
// a skew gathers those into one iteration of the outer loop.
#include <stdio.h>

#define N 20000

static double x[N], y[N], z[2 * N - 1];

static void multiply(int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            z[i + j] += x[i] * y[j];
}

int main(void) {
    for (int i = 0; i < N; i++) {
        x[i] = i % 7;
        y[i] = i % 11;
    }
    multiply(N);
    double sum = 0;
    for (int k = 0; k < 2 * N - 1; k++)
        sum += z[k] * (k % 5);
    printf("%.17g\n", sum);
    return 0;
}
