// Each thread of one team runs an endless time loop. Pass 4 has a race, in which the first takes no
// part.
#include <omp.h>

enum {
    SIZE = 20000
};

long cells[SIZE], shared;

__attribute__((noinline)) void set_up(void) {
    for (volatile long i = 0; i < 200000; i++) {
    }
}

__attribute__((noinline)) void bump(void) {
    shared++;
}

int main(void) {
#pragma omp parallel num_threads(4)
    {
        set_up();
        for (int pass = 1;; pass++) {
            if (pass == 4 && omp_get_thread_num() > 1)
                bump();
#pragma omp for
            for (int i = 0; i < SIZE; i++)
                cells[i] = cells[i] * 3 + i;
        }
    }
}
