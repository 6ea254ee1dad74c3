// An inlined function that waits for its own tasks is as long as they make it.
#include "../burn.h"

#include <cilk/cilk.h>

#define INLINED static inline __attribute__((always_inline))

static volatile int rounds = 3;

INLINED void two_phases(void) {
    cilk_spawn burn(4);
    burn(1);
    cilk_sync;
    burn(2);
}

INLINED void beside(void) {
    cilk_spawn burn(3);
    BURN(3);
    cilk_sync;
    cilk_spawn burn(2);
    cilk_spawn burn(1);
}

int main(void) {
    two_phases(); // call: count=1 work=7u span=6u on_span=6u
    beside();     // call: count=1 work=9u span=5u on_span=5u
    for (int i = 0; i < rounds; i++) // serial-loop: work=21u span=18u on_span=18u
        two_phases(); // call: count=3 work=21u span=18u on_span=18u
    cilk_for (int i = 0; i < 4; i++)
        two_phases(); // call: count=4 work=28u span=24u on_span=6u
}
