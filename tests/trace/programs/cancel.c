// A thread is cancelled in a wait, and then takes long to clean up.
#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;

static void clean_up(void *unused) {
    (void)unused;
    usleep(200000);
    pthread_mutex_unlock(&mutex);
}

static void *stand_by(void *unused) {
    pthread_mutex_lock(&mutex);
    pthread_cleanup_push(clean_up, NULL);
    for (;;)
        pthread_cond_wait(&never, &mutex); // trace: condition
    pthread_cleanup_pop(0);
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, stand_by, NULL);
    pthread_cancel(thread);
    return pthread_join(thread, NULL);
}
