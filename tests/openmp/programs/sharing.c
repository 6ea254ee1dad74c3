// False sharing by thread numbers, schedules, sections and tasks; its cures; and what only looks
// like it.
#include <omp.h>

enum {
    N = 20000
};

double in[N], cyclic[N], dynamic[N], out[N], grid[200][300];
_Alignas(64) long counts[4], guided[4], tasks[4], finals[4], rows[399];
_Alignas(64) struct { long left, right; } pair;
struct {
    long count;
    char padding[56];
} padded[4];
int histogram[1 << 14], size = N;

static double orbit(double x) {
    for (int step = 0; step < 100; step++)
        x = x * x / 2;
    return x;
}

static void shared(void) {
    _Alignas(64) long local[4] = {0};
#pragma omp parallel
    {
        int id = omp_get_thread_num();
#pragma omp for
        for (int i = 0; i < N; i++)
            counts[id]++; // shares counts[i]: reduction
#pragma omp for schedule(guided)
        for (int i = 0; i < N; i++)
            guided[id]++; // shares guided[i]
    }
#pragma omp parallel
    for (int i = 0; i < N; i++)
        local[omp_get_thread_num()] += i; // shares local[i]
#pragma omp parallel for schedule(static, 1)
    for (int i = 0; i < N; i++)
        cyclic[i] = 2 * in[i]; // shares cyclic[i]: schedule(static)
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < N; i++)
        dynamic[i] += in[i]; // shares dynamic[i]: schedule(static)
#pragma omp parallel sections
    {
#pragma omp section
        for (int i = 0; i < N; i++)
            pair.left++; // shares pair.left: different cache lines
#pragma omp section
        for (int i = 0; i < N; i++)
            pair.right++; // shares pair.right
    }
#pragma omp parallel
#pragma omp single
    for (int part = 0; part < 4; part++)
#pragma omp task
        for (int i = 0; i < N; i++)
            tasks[part]++; // shares tasks[i]
}

static void not_shared(void) {
#pragma omp parallel
    {
        int id = omp_get_thread_num();
        for (int i = 0; i < size; i++)
            padded[id].count++;
        for (int step = 0; step < 600; step++) {
            finals[id] = step;
#pragma omp barrier
        }
    }
#pragma omp parallel for
    for (int i = 0; i < N - 1; i++)
        out[i] = in[i];
#pragma omp parallel for schedule(guided)
    for (int i = 0; i < N; i++)
        out[i] = in[i];
#pragma omp parallel for schedule(dynamic, 256)
    for (int i = 0; i < N - 3; i++)
        out[i + 3] = in[i];
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < N; i++)
        out[i] = orbit(in[i]);
#pragma omp parallel for schedule(static, 1)
    for (int i = 0; i < 200; i++)
        for (int j = 0; j < 300; j++)
            grid[i][j] = in[j];
#pragma omp parallel for
    for (int row = 0; row < 399; row++)
        for (int i = 0; i < 2000; i++)
            rows[row] += i;
#pragma omp parallel for
    for (unsigned i = 0; i < N; i++)
#pragma omp atomic
        histogram[i * i * 2654435761U >> 18]++;
}

int main(void) {
    shared();
    not_shared();
}
