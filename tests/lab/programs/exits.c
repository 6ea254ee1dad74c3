// Each interval sleeps for 2 ms or more, and none is within another.
#include <cilk/cilk.h>
#include <heddle.h>
#include <stdlib.h>
#include <unistd.h>

static int by_return(void) {
    while (1) {
        usleep(2000);
        return 1;
    }
}

static void by_goto(void) {
    do {
        usleep(2000);
        goto out;
    } while (1);
out:;
}

static void recurse(int depth) {
    for (int i = 0; i < 2; i++)
        if (depth)
            recurse(depth - 1);
        else
            usleep(1000);
}

static void by_exit(void) {
    for (;;) {
        usleep(2000);
        exit(0);
    }
}

int main(void) {
    heddle_region_begin("set up");
    usleep(2000);
    heddle_region_end("set up");
    by_return();
    by_goto();
    recurse(2);
    cilk_for (int i = 0; i < 4; i++)
        usleep(2000);
    by_exit();
}
