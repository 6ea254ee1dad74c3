// The second statement reads what the first wrote a row earlier, so the rows are serial until it is
// shifted back by one.
#include <stdio.h>

#define N 1500

static double a[N][N], b[N][N];

static void smooth(int n) {
    for (int i = 1; i < n; i++)
        for (int j = 1; j < n; j++) {
            a[i][j] = a[i][j - 1] / 2 + i;
            b[i][j] = b[i][j - 1] / 3 + a[i - 1][j];
        }
}

int main(void) {
    smooth(N);
    printf("%.17g %.17g\n", a[N - 1][N - 1], b[N - 1][N - 1] + b[1][9]);
    return 0;
}
