// Holds up its parent, which is the recorder, until it has made a million events.
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

int main(void) {
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    kill(getppid(), SIGSTOP);
    for (int i = 0; i < 500000; i++) {
        pthread_mutex_lock(&mutex);
        pthread_mutex_unlock(&mutex);
    }
    return kill(getppid(), SIGCONT);
}
