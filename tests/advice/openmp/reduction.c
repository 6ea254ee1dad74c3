// A critical section is a reduction only if the loop does nothing else with its variables.
enum {
    CELLS = 20000
};
double a[CELLS], b[CELLS];

int main(void) {
    double sum = 0, most = 0;
    long count = 0, where = 0;
#pragma omp parallel for
    for (int i = 0; i < CELLS; i++) {
#pragma omp critical // clause: reduction(+:sum) reduction(+:count)
        {
            sum += a[i] * b[i];
            count++;
        }
    }
#pragma omp parallel for
    for (int i = 0; i < CELLS; i++) {
#pragma omp critical // clause: reduction(max:most)
        if (a[i] > most)
            most = a[i];
    }
#pragma omp parallel for
    for (int i = 0; i < CELLS; i++) {
#pragma omp critical
        if (b[i] > most) {
            most = b[i];
            where = i;
        }
    }
#pragma omp parallel for
    for (int i = 0; i < CELLS; i++) {
#pragma omp critical
        {
            sum += a[i];
            b[i] = sum;
        }
    }
#pragma omp parallel for
    for (int i = 0; i < CELLS; i++) {
#pragma omp critical
        sum = sum * 0.5 + a[i];
    }
#pragma omp parallel for
    for (int i = 0; i < CELLS; i++) {
#pragma omp critical
        sum += a[where++ % CELLS];
    }
    return sum + most + count + where < 0;
}
