// Data of which each thread has its own must not be read by the threads of a parallel loop.
#include <stdio.h>

static _Thread_local int scalar = 1, array[8], *pointer;
static _Thread_local struct {
    int field;
} whole;
static int first, second, plain = 2, out[8];
#pragma omp threadprivate(first, second)

int main(void) {
    array[3] = whole.field = first = second = 3;
    pointer = array;
    for (int i = 0; i < 8; i++)
        out[i] += scalar; // refused: 'scalar' is thread-local
    for (int i = 0; i < 8; i++)
        out[i] += array[i]; // refused: 'array' is thread-local
    for (int i = 0; i < 8; i++)
        out[i] += pointer[i]; // refused: 'pointer' is thread-local
    for (int i = 0; i < 8; i++)
        out[i] += whole.field; // refused: 'whole' is thread-local
    for (int i = 0; i < first; i++) // refused: 'first' is thread-local
        out[i]++;
    for (int i = 0; i < 8; i++)
        out[i] += second; // refused: 'second' is thread-local
    const int *mine = array;
    for (int i = 0; i < 8; i++) // parallel
        out[i] += mine[i] * plain;
    printf("%d %d\n", out[0], out[3]);
    return 0;
}
