// Usage: unfair imbalance|starvation|migration
// Two threads, with that fault between them.
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <time.h>

static char fault;
static volatile int is_over;
static int processors[2];

static void work(double seconds) {
    struct timespec now;
    do
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while ((double)now.tv_sec + (double)now.tv_nsec / 1e9 < seconds && !is_over);
}

static void pin(int processor) {
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET(processors[processor], &set);
    sched_setaffinity(0, sizeof set, &set);
}

static void *run(void *is_first) { // trace: routine
    pin(fault == 's' || is_first);
    if (fault == 's' && !is_first)
        sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    for (int i = 0; fault == 'm' && i < 500; i++)
        pin(i % 2);
    work(fault == 'm' ? 0 : is_first || fault == 's' ? 0.4 : 0.05);
    is_over = fault == 's';
    return NULL;
}

int main(int count, char **words) {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int i = 0, found = 0; i < CPU_SETSIZE && found < 2; i++)
        if (CPU_ISSET(i, &allowed))
            processors[found++] = i;
    fault = *words[count - 1];
    pthread_t threads[2];
    pthread_create(&threads[0], NULL, run, words);
    pthread_create(&threads[1], NULL, run, NULL);
    return pthread_join(threads[0], NULL) || pthread_join(threads[1], NULL);
}
