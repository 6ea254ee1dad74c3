// A test and then a write of one element is told from a dependence between iterations.
#include <cilk/cilk.h>

int seen[10], chain[100];

int main(void) {
    cilk_for (int i = 0; i < 100; i++)
        if (!seen[i % 10]) {  // race seen[i]: read; fix seen[i]: compare-and-swap
            seen[i % 10] = 1; // race seen[i]: write
        }
    cilk_for (int i = 1; i < 100; i++)
        if (!chain[i - 1]) // race chain[i]: read; fix chain[i]: depend on their order
            chain[i] = 1;  // race chain[i]: write
}
