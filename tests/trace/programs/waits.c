// Each kind of wait of pthreads, once, for a time that a sleep makes certain.
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t table = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static sem_t ready;
static int is_done;

static void *slow(void *unused) {
    pthread_mutex_lock(&mutex); // trace: holder
    pthread_rwlock_wrlock(&table);
    usleep(100000);
    sem_post(&ready);
    usleep(300000);
    pthread_mutex_unlock(&mutex);
    usleep(100000);
    pthread_rwlock_unlock(&table);
    usleep(100000);
    pthread_mutex_lock(&mutex);
    is_done = 1;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&mutex);
    usleep(100000);
    pthread_barrier_wait(&barrier);
    usleep(100000);
    return unused;
}

int main(void) {
    pthread_t thread;
    sem_init(&ready, 0, 0);
    pthread_barrier_init(&barrier, NULL, 2);
    pthread_create(&thread, NULL, slow, NULL);
    sem_wait(&ready);              // trace: semaphore
    pthread_mutex_lock(&mutex);    // trace: mutex
    pthread_rwlock_rdlock(&table); // trace: rwlock
    while (!is_done)
        pthread_cond_wait(&changed, &mutex); // trace: condition
    pthread_barrier_wait(&barrier);          // trace: barrier
    pthread_join(thread, NULL);              // trace: join
    return 0;
}
