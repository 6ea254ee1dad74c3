// A program may ask for 0 workers, which means all, as Cilk-5's --nproc 0 does.
#include <cilk/cilk.h>
#include <cilk/cilk_api.h>
#include <stdlib.h>

int squares[8];

int main(void) {
    if (__cilkrts_set_param("nworkers", "0") != 0 || __cilkrts_get_nworkers() < 2)
        abort();
    cilk_for (int i = 0; i < 8; i++)
        squares[i] = i * i;
    return 0;
}
