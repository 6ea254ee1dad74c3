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
