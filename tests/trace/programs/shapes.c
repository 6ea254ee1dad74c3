// Constructs that a sensor must time without changing, however they are entered and left.
#include <setjmp.h>
#include <stdio.h>

static jmp_buf escape;

static int square(int n) {
    return n * n;
}

static int find(int wanted) {
    for (int i = 0;; i++)
        for (int j = 0; j < 3; j++) {
            if (j == 2)
                break;
            if (square(i) == wanted) // trace: call
                return i;
        }
}

static int copy(int count) {
    int sum = 0;
    switch (count % 2) {
        do {
        case 0:
            sum += 2;
        default:
            sum++;
        } while ((count -= 2) > 0);
    }
    if (sum < 0)
        goto inside;
    while (sum < 100) {
    inside:
        sum *= 2;
    }
    return sum;
}

static void leave(void) {
    while (1)
        longjmp(escape, 1);
}

static long grid(void) {
    long sum = 0;
#pragma omp parallel for collapse(2) reduction(+ : sum) default(none)
    for (int i = 0; i < square(2); i++)
        for (int j = 0; j < 5; j++)
            for (int k = 0; k < 2; k++)
                sum += square(i + j + k);
    return sum;
}

int main(void) {
    static const size_t size = sizeof square(1);
    if (!setjmp(escape))
        leave();
    printf("%d %d %ld %zu\n", find(16), copy(5), grid(), size);
    return 0;
}
