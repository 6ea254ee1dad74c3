// Forks while another thread has the loader's lock.
#define _GNU_SOURCE
#include <link.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

static sem_t is_inside, may_leave;

static int linger(struct dl_phdr_info *info, size_t size, void *unused) {
    (void)info, (void)size, (void)unused;
    sem_post(&is_inside);
    sem_wait(&may_leave);
    return 1;
}

static void *walk(void *unused) {
    dl_iterate_phdr(linger, NULL);
    return unused;
}

int main(void) {
    pthread_t thread;
    sem_init(&is_inside, 0, 0);
    sem_init(&may_leave, 0, 0);
    pthread_create(&thread, NULL, walk, NULL);
    sem_wait(&is_inside);
    if (!fork()) {
        sem_post(&is_inside);
        sem_wait(&is_inside); // trace: child
        _exit(0);
    }
    wait(NULL);
    sem_post(&may_leave);
    return pthread_join(thread, NULL);
}
