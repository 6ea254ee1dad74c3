// One loop holds two statements that should be apart, since only the first is serial. The second
// belongs with the loop that follows.
#include <stdio.h>

#define N 2000000

static double total[N], mean[N], error[N];

static void average(int n) {
#pragma scop
    for (int i = 1; i < n; i++) {
        total[i] = total[i - 1] + i % 9;
        mean[i] = total[i] / i;
    }
    for (int i = 1; i < n; i++)
        error[i] = (mean[i] - 4) * (mean[i] - 4);
#pragma endscop
}

int main(void) {
    average(N);
    printf("%.17g %.17g\n", mean[N - 1], error[N / 2]);
    return 0;
}
