// A static that is declared inside a construct has its own name, and no clause can name it.
#include <stdlib.h>

int main(void) {
    int drawn[8];
#pragma omp parallel for
    for (int i = 0; i < 8; i++) {
        static unsigned seed = 1;
        static int calls;
        drawn[i] = rand_r(&seed); // race seed: write; fix seed: Remove static
        calls++;                  // race calls: read write; fix calls: omp atomic
    }
    return drawn[0] < 0;
}
