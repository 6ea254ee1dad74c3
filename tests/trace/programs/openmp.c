// Each construct of OpenMP that the tracer knows.
#include <omp.h>
#include <unistd.h>

static int total;

int main(void) {
    omp_lock_t lock;
    omp_init_lock(&lock);
#pragma omp parallel num_threads(2)
    {
#pragma omp for schedule(dynamic)
        for (int i = 0; i < 2; i++)
            usleep(i ? 200000 : 50000);
#pragma omp critical
        usleep(100000);
#pragma omp barrier
        omp_set_lock(&lock); // trace: lock
        usleep(100000);
        omp_unset_lock(&lock);
#pragma omp single
        for (int i = 0; i < 7; i++) {
#pragma omp task
#pragma omp atomic
            total++;
        }
    }
    usleep(200000);
    return total != 7;
}
