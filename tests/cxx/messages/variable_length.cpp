#include <cilk/cilk.h>

int f(int *);

void late(int n) {
    int early[n], constant[4];
    cilk_spawn f(early);
    int fixed[sizeof constant];
    f(fixed);
    int varies[n]; // error: an array of variable length must come before
    f(varies);
}

void fractions() {
    cilk_for (double x = 0; x < 2.5; x++) f(0); // error: a cilk_for counts with an integer
}
