// Matrix multiplication by two threads, each with its own rows. No element is written twice, so
// they need no lock.
#include "check.h"

#include <pthread.h>

enum {
    THREADS = 2
};

static void *multiply(void *first) {
    for (int i = *(int *)first; i < *(int *)first + N / THREADS; i++)
        for (int j = 0; j < N; j++)
            c[i][j] = row_times_column(i, j);
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    int firsts[THREADS];
    fill();
    for (int i = 0; i < THREADS; i++) {
        firsts[i] = i * (N / THREADS);
        pthread_create(&threads[i], NULL, multiply, &firsts[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return check();
}
