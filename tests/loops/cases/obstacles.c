// What has no model is named, with what would help.
// flags: --pure twice
#include <stdio.h>

static int a[50], index_of[50];
static volatile int ticks;

static int twice(int x) { return 2 * x + index_of[49]; }
static int next(void) { return ++a[49]; }

int main(void) {
    for (int i = 0; i < 9; i++) // parallel
        a[i] = twice(i);
    for (int i = 0; i < 9; i++)
        index_of[i] = 2 * i;
    for (int i = 0; i < 9; i++)
        a[i] = next(); // refused: the call 'next\(\)' may have effects.*--pure next
    for (int i = 0; i < 9; i++)
        a[index_of[i]]++; // refused: depends on 'index_of\[i\]'
    for (int i = 0; i < 7; i++)
        a[i * i] = 1; // refused: depends on 'i \* i'
    for (int i = 0; i < 9; i++) // serial: 'a\[index_of\[i\]\]'
        a[i] = a[index_of[i]];
    for (int i = 0; i < 9; i++)
        if (a[i] > 3)
            break; // refused: a jump
    while (a[0] < 9) // refused: 'while \(a\[0\] < 9\)' runs is not known beforehand
        for (int i = 0; i < 9; i++) // parallel
            a[i]++;
    for (int i = 0; i < a[1]; i++) // refused: 'a\[1\]' is not affine
        a[i + 2] = 0;
    for (int i = 0; i < 9; i++)
        ticks++; // refused: volatile
    for (int i = 0; i < 9; i++)
        i += a[i] > 0; // refused: the counter 'i' is changed
    for (int i = 0; i < 9; i++) {
        int pair[2] = {i, 1}; // refused: has an initializer; assign its elements
        a[i] += pair[i % 2];
    }
    printf("%d %d\n", a[0], a[20]);
    return 0;
}
