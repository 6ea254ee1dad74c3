#include <cilk/cilk.h>

int shared[65], own[8][8];

int main(void) {
    cilk_for (int r = 0; r < 8; r++) {
        own[r][:] = r;
        shared[8 * r:9] = own[r][0]; // found
    }
    return 0;
}
