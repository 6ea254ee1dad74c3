// Matrix multiplication by two threads, each with its own rows. The lock on the result is needless,
// since no element is written twice, and it lets only one of them work at a time.
#include "check.h"

#include <pthread.h>

enum {
    THREADS = 2
};

static pthread_mutex_t result_lock = PTHREAD_MUTEX_INITIALIZER;

static void *multiply(void *first) {
    for (int i = *(int *)first; i < *(int *)first + N / THREADS; i++)
        for (int j = 0; j < N; j++) {
            pthread_mutex_lock(&result_lock); // trace: lock-convoy
            c[i][j] = row_times_column(i, j);
            pthread_mutex_unlock(&result_lock);
        }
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
