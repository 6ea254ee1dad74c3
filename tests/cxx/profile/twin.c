// Both C and C++, and its profile is the same in each.
#include <cilk/cilk.h>
#include <stdlib.h>

static double cells[1 << 14];

static long fib(int n) {
    if (n < 2)
        return n;
    long x = cilk_spawn fib(n - 1);
    long y = fib(n - 2);
    cilk_sync;
    return x + y;
}

__attribute__((noinline)) static double relax(double x, int steps) {
    for (int i = 0; i < steps; i++)
        x = x * 0.5 + 1;
    return x;
}

__attribute__((noinline)) static void smooth(int first, int end) {
    for (int i = first; i < end; i++)
        cells[i] = relax(cells[i], 50);
}

int main(int count, char **words) {
    (void)words;
    cilk_for (int i = 0; i < 1 << 14; i++)
        cells[i] = relax(i, 200 * count);
    cilk_spawn smooth(0, 1 << 13);
    cilk_spawn {
        for (int i = 0; i < 100; i++)
            cells[9000 + i] = relax(i, 2000);
    }
    cells[10000] = 1;
    cilk_sync;
    return fib(17 + count) + cells[5] < 0;
}
