// Each nest has three iterations for sixteen cores.

#include <math.h>

enum {
    WIDE = 40000
};
static volatile int planes = 3;
double a[3][WIDE], b[3][WIDE], sums[3];

int main(void) {
    int n = planes;
#pragma omp parallel for // clause: collapse(2)
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < WIDE; j++) {
            double x = b[i][j] + j;
            a[i][j] = sin(x);
        }
    }
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        for (int j = 1; j < WIDE; j++) // why: may carry a dependence through 'a'
            a[i][j] = sin(a[i][j - 1]);
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        for (int j = 1; j < WIDE; j++) // why: may carry a dependence through 'sums'
            sums[i] += sin(a[i][j]);
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        for (int j = i; j < WIDE; j++) // why: bounds depend on 'i'
            b[i][j] = sin(a[i][j]);
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < WIDE; j++) // why: not perfectly nested
            b[i][j] = cos(a[i][j]);
        sums[i] = 0;
    }
}
