// The macros of math.h expand to the compiler's builtins, which are read as calls.
#include <math.h>
#include <stdio.h>

static double a[9];

int main(void) {
    // script 9: reverse([0], 1);
    for (int i = 0; i < 9; i++) // parallel
        a[i] = __builtin_expect(i == 3, 0) ? INFINITY : i == 4 ? HUGE_VAL : __builtin_sqrt(i);
    for (int i = 0; i < 9; i++) // parallel
        a[i] = isnan(a[i]) || isinf(a[i]) || !isfinite(a[i]) ? -1 : a[i];
    for (int i = 0; i < 9; i++)
        __builtin_memset(a, 0, 1); // refused: may have effects
    printf("%g %g %g\n", a[3], a[4], a[8]);
    return 0;
}
