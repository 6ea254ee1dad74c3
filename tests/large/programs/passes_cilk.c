// An endless time loop after a serial set-up. Pass 4 has a race, and pass 6 an overflow.
#include <cilk/cilk.h>
#include <heddle.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIZE = 20000
};

volatile long seed;
long shared;

__attribute__((noinline)) void set_up(void) {
    for (long i = 0; i < 1000000; i++)
        seed += i;
}

__attribute__((noinline)) void bump(void) {
    shared++;
}

int main(void) {
    long *cells = calloc(SIZE, sizeof *cells);
    cilk_spawn bump();
    bump();
    cilk_sync;
    set_up();
    for (int pass = 1;; pass++) {
        heddle_region_begin("step");
        cilk_for (int i = 0; i < SIZE; i++)
            cells[i] = cells[i] * 3 + i;
        heddle_region_end("step");
        if (pass == 4) {
            cilk_spawn set_up();
            seed = 0;
            cilk_sync;
        }
        if (pass == 6)
            seed = cells[SIZE];
        if (pass < 10)
            printf("pass %d\n", pass);
    }
}
