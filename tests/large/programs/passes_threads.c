// Two threads that never wait for each other. Their fourth passes race, and the slower one's has an
// overflow.
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

long shared;

static void *run(void *block) {
    for (int pass = 1;; pass++) {
        if (block)
            usleep(20000);
        if (pass == 4)
            shared += block ? ((char *)block)[1] : 1;
    }
    return NULL;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, run, malloc(1));
    run(NULL);
}
