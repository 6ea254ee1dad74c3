// The threads that finish the first triangle early have most of the second.
enum {
    SIDE = 1024
};
double a[SIDE], b[SIDE];

int main(void) {
#pragma omp parallel
    {
#pragma omp for // clause: nowait
        for (int i = 0; i < SIDE; i++)
            for (int j = 0; j < i; j++)
                a[i] += 1.0 / (i + j);
#pragma omp for
        for (int i = 0; i < SIDE; i++)
            for (int j = i; j < SIDE; j++)
                b[i] += 1.0 / (i + j + 1);
    }
}
