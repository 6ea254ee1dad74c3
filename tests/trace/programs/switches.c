// Threads that sleep and yield, and then the kernel's own count of their switches.
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    THREADS = 5
};

static void *fidget(void *unused) {
    for (int i = 0; i < 2000; i++) {
        usleep(1);
        sched_yield();
    }
    return unused;
}

int main(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, fidget, NULL);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("{\"all\": %ld, \"preempted\": %ld}\n", usage.ru_nvcsw + usage.ru_nivcsw,
           usage.ru_nivcsw);
    return 0;
}
