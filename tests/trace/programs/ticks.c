// Usage: ticks COUNT MICROSECONDS [ENDING]
// Calls `tick` so often, with a sleep after each thousand, while a second thread waits all along.
// It ends early once there is a file `stop`. ENDING is `crash` or `kill`.
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static sem_t never;

__attribute__((noinline)) static void tick(void) {
    __asm__ volatile("");
}

static void *stand_by(void *unused) {
    sem_wait(&never); // trace: standing
    return unused;
}

int main(int count, char **words) {
    pthread_t thread;
    sem_init(&never, 0, 0);
    pthread_create(&thread, NULL, stand_by, NULL);
    for (long i = 0, end = atol(words[1]), nap = atol(words[2]); i < end; i++) {
        tick();
        if (nap && i % 1000 == 0 && (usleep((unsigned)nap), access("stop", F_OK) == 0))
            break;
    }
    if (count > 3)
        raise(*words[3] == 'c' ? SIGSEGV : SIGKILL);
    return 0;
}
