// A triangle needs a dynamic schedule, and light even iterations are better without one.
enum {
    SIDE = 2048,
    CELLS = 200000
};
double a[SIDE], b[CELLS];

int main(void) {
#pragma omp parallel for // clause: schedule(dynamic)
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < i; j++)
            a[i] += 1.0 / (i + j);
#pragma omp parallel for schedule(dynamic) // clause: schedule(static)
    for (int i = 0; i < CELLS; i++)
        b[i] = 1.0 / (i + 1);
#pragma omp parallel for
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE / 4; j++)
            a[i] += 1.0 / (i + j + 1);
}
