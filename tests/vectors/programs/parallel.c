// Sections among Cilk's keywords and OpenMP's constructs.
#include "check.h"

#include <cilk/cilk.h>
#include <cilk/reducers.h>

#define GRAIN 2
enum { ROWS = 16, N = 40 };
int grid[ROWS][N], up[N];

static int same(int x) { return x; }

static void with_cilk(int n) {
    int local[n], copy[N];
    cilk_sum(long) total = 0;
    for (int r = 0; r < ROWS; r++)
        cilk_spawn grid[r][0:n] = up[0:n] + r;
    int sum = cilk_spawn same(__sec_reduce_add(up[:]));
    cilk_spawn local[:] = same(up[0:n]);
    cilk_spawn { if (up[:] % 2) copy[:] = 1; else copy[:] = 0; }
    EXPECT(__sec_reduce_all_zero(up[0:1]));
    cilk_sync;
    EACH(ROWS, grid[i][5] == 5 + i && local[i] == i && copy[i] == i % 2 && sum == 780);
#pragma cilk grainsize GRAIN
    cilk_for (int r = 0; r < __sec_reduce_max(up[0:ROWS + 1]); r++) {
        grid[r][:] -= local[:];
        total += __sec_reduce_add(grid[r][:] * copy[:]) + __sec_reduce_min(local[:]);
    }
    EXPECT(total == 120 * N / 2);
    copy[:] = total + up[:];                EACH(N, copy[i] == 2400 + i);
#pragma simd vectorlength(4)
    cilk_for (int i = 0; i < n; i++)
        local[i] = -i;
    EACH(n, local[i] == -i);
}

static void with_openmp(int n) {
    int total = 0;
#pragma omp parallel for reduction(+ : total) default(none) shared(grid, up, n) num_threads(2)
    for (int r = 0; r < ROWS; r++) {
        grid[r][0:n] = up[:] * r;
        total += __sec_reduce_max(grid[r][:]);
    }
    EXPECT(total == 120 * (N - 1));
#pragma omp parallel num_threads(2)
#pragma omp single
    {
#pragma omp task depend(out : grid[0][0:n])
        grid[0][0:n] = 1;
#pragma omp task depend(in : grid[0][0:n])
        if (grid[0][:]) grid[1][:] = 2;
#pragma omp atomic
        total += __sec_reduce_add(up[0:3]);
    }
    EACH(N, grid[1][i] == 2 && total == 120 * (N - 1) + 3);
}

int main(void) {
    up[:] = __sec_implicit_index(0);
    with_cilk(N);
    with_openmp(N);
    return 0;
}
