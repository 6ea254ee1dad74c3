// A pointer that is computed from a `restrict` one may overlap it.
#include <stdio.h>

static int *kept;

static void local(int n, int *restrict x) {
    int *next = x + 1;
    // script 9: reverse([0], 1);
    for (int i = 0; i < n; i++)
        next[i] = 2 * x[i] + 1;
}

static void global(int n, int *restrict x) {
    kept = x + 1;
    // script 16: reverse([0], 1);
    for (int i = 0; i < n; i++)
        kept[i] = 3 * x[i] + 1;
}

static void reassigned(int n, int *restrict x, int *next) {
    next = x + 1;
    // script 23: reverse([0], 1);
    for (int i = 0; i < n; i++)
        next[i] = x[i] + 5;
}

// No test could bound `from`, and none is needed.
static void gather(int n, int *restrict to, const int *from, const int *where) {
    for (int i = 0; i < n; i++) // parallel
        to[i] = from[where[i]];
}

int main(void) {
    int x[40] = {1}, picked[3];
    local(8, x), global(8, x + 10), reassigned(8, x + 20, 0);
    gather(3, picked, x, (int[]){8, 18, 28});
    printf("%d %d %d\n", picked[0], picked[1], picked[2]);
    return 0;
}
