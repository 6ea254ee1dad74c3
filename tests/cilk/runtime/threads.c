// Several threads enter Cilk at once, and each leaves on its own thread. So does a forked child.
#include "../steal.h"

#include <cilk/reducers.h>
#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static long fib(int n) {
    if (n < 2)
        return n;
    long x = cilk_spawn fib(n - 1), y = fib(n - 2);
    cilk_sync;
    return x + y;
}

static void *work(void *mode) {
    pid_t thread = gettid();
    cilk_sum(long) faults = 0;
    fesetround(*(int *)mode);
    for (int pass = 0; pass < 20; pass++) {
        STEAL();
        faults += fib(15) != 610 || fegetround() != *(int *)mode;
        cilk_sync;
        faults += gettid() != thread;
    }
    return (void *)faults;
}

int main(void) {
    int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}, status;
    long faults = 0;
    for (int round = 0; round < 3; round++) {
        pthread_t threads[4];
        for (int i = 0; i < 4; i++)
            pthread_create(&threads[i], NULL, work, &modes[i]);
        for (int i = 0; i < 4; i++) {
            void *result;
            pthread_join(threads[i], &result);
            faults += (long)result;
        }
    }
    faults += (long)work(modes);
    if (fork() == 0) // QEMU 7.2 fails if such a child starts a thread
        _exit(!getenv("IS_EMULATED") && work(modes) != NULL);
    wait(&status);
    printf("%ld faults, child %d", faults, status);
    fflush(stdout);
    pthread_exit(NULL);
}
