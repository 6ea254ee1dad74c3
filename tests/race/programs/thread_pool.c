// One worker could empty a queue of small jobs in its first turn, and would then precede the rest.
#include <pthread.h>
#include <stddef.h>

struct job {
    struct job *next;
    int result;
} jobs[12], *queue;
pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
_Atomic int tickets;
int done, drawn;

static struct job *take(void) {
    pthread_mutex_lock(&mutex);
    struct job *job = queue;
    if (job)
        queue = job->next;
    pthread_mutex_unlock(&mutex);
    return job;
}

static void *work(void *unused) {
    for (struct job *job; (job = take());) {
        job->result = 1;
        done++; // race done: read write
    }
    return unused;
}

static void *draw(void *unused) {
    while (tickets++ < 12)
        drawn++; // race drawn: read write
    return unused;
}

static void run_pool(void *(*routine)(void *)) {
    pthread_t workers[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&workers[i], NULL, routine, NULL);
    for (int i = 0; i < 3; i++)
        pthread_join(workers[i], NULL);
}

int main(void) {
    for (int i = 0; i < 12; i++) {
        jobs[i].next = queue;
        queue = &jobs[i];
    }
    run_pool(work);
    run_pool(draw);
}
