// Two levels are not enough here, and a nest that has its clause gets no more.
#include <math.h>

enum {
    WIDE = 40000
};
static volatile int few = 2;
double a[2][2][WIDE];

int main(void) {
    int n = few;
#pragma omp parallel for // clause: collapse(3)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < WIDE; k++)
                a[i][j][k] = sin(i + j + k);
#pragma omp parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int k = 0; k < WIDE; k++)
            a[i][0][k] /= k + 1;
}
