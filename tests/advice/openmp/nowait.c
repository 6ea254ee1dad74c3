// Barriers are most of the time of these short loops, but only some can go.
enum {
    CELLS = 1024,
    STEPS = 200
};
double a[CELLS + 1], b[CELLS + 1], c[CELLS + 1], total;

static void apart(void) {
#pragma omp for // clause: nowait // why: run 'heddle race'
    for (int i = 0; i < CELLS; i++)
        a[i] = c[i] / (i + 1);
#pragma omp for
    for (int i = 0; i < CELLS; i++)
        b[i] = c[i + 1] / (i + 1);
}

static void in_step(void) {
#pragma omp for // clause: nowait // why: both must say schedule(static)
    for (int i = 0; i < CELLS; i++)
        a[i] = c[i] / (i + 2);
#pragma omp for
    for (int i = 0; i < CELLS; i++)
        b[i] = a[i] / (i + 2);
}

static void needed(void) {
#pragma omp for
    for (int i = 0; i < CELLS; i++)
        a[i] = c[i] / (i + 3);
#pragma omp for reduction(+ : total)
    for (int i = 0; i < CELLS; i++)
        total += a[i + 1] / (i + 3);
#pragma omp for
    for (int i = 0; i < CELLS; i++)
        b[i] = total / (i + 3);
}

static void hidden(void) {
#pragma omp for
    for (int i = 0; i < CELLS; i++) {
        double *rest = a + i;
        rest[1] = c[i] / (i + 4);
    }
#pragma omp for
    for (int i = 0; i < CELLS; i++)
        b[i] = a[i] / (i + 4);
}

int main(void) {
#pragma omp parallel
    for (int step = 0; step < STEPS; step++) {
        apart();
        in_step();
        needed();
        hidden();
    }
}
