// The program of threads.htrace: each kind of wait, in pthreads and OpenMP.
#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static int turns;

static void *take_turn(void *unused) {
    pthread_barrier_wait(&barrier);
    pthread_mutex_lock(&lock);
    usleep(3000);
    turns++;
    pthread_cond_broadcast(&changed);
    while (turns < 2)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
    return unused;
}

int main(void) {
    pthread_t threads[2];
    pthread_barrier_init(&barrier, NULL, 2);
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, take_turn, NULL);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
#pragma omp parallel for schedule(dynamic) num_threads(2)
    for (int i = 0; i < 4; i++) {
#pragma omp critical
        usleep(1000);
#pragma omp task
        usleep(500);
    }
}
