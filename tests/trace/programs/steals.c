// A spawn and a loop that must be stolen from, within a named region, and then a serial phase.
#include <cilk/cilk.h>
#include <heddle.h>
#include <unistd.h>

static void nap(unsigned milliseconds) {
    usleep(1000 * milliseconds);
}

static void both(void) {
    cilk_spawn nap(300); // trace: spawn
    nap(50);
    cilk_sync; // trace: sync
    nap(1);
}

int main(void) {
    heddle_region_begin("all");
    both();
    cilk_for (int i = 0; i < 2; i++) // trace: loop
        nap(100);
    nap(200);
    heddle_region_end("all");
    return 0;
}
