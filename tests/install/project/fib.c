#include <cilk/cilk.h>
#include <cilk/cilk_api.h>
#include <heddle.h>
#include <stdio.h>

#ifdef __HEDDLE_SERIAL__
#define BUILD "serial"
#else
#define BUILD "parallel"
#endif

static int fib(int n) {
    if (n < 2)
        return n;
    int x = cilk_spawn fib(n - 1);
    int y = fib(n - 2);
    cilk_sync;
    return x + y;
}

int main(void) {
    heddle_region_begin("fib");
    printf(BUILD " %d, %d workers\n", fib(10), (int)__cilkrts_get_nworkers());
    heddle_region_end("fib");
}
