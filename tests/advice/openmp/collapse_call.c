// What the inner loop calls is not looked into, and the advice says so.
#include "../../profile/burn.h"

static volatile int rows = 2, columns = 32;

int main(void) {
    int n = rows, m = columns;
#pragma omp parallel for // clause: collapse(2) // why: may carry a dependence through burn
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            burn(1);
}
