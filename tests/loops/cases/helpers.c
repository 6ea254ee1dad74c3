// A function of the file needs no voucher if it only computes with its arguments.
#include <stdio.h>
#include <stdlib.h>

static int a[9];

static int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }
static int level(int value) { int both[2]; both[0] = abs(value), both[1] = 4; return clamp(both[0], 1, both[1]); }
static int ticket(void) { static int last; return ++last; }
static int relay(int value) { return value + ticket(); }
static int peek(int i) { return a[i]; }
static int bump(int cell[]) { return cell[0]++; }

int main(void) {
    int *cell = a;
    // script 17: reverse([0], 1);
    for (int i = 0; i < 9; i++) // parallel
        a[i] = level(i - 5);
    for (int i = 0; i < 9; i++)
        a[i] += relay(i); // refused: may have effects
    for (int i = 1; i < 9; i++)
        a[i] += peek(i - 1); // refused: may have effects
    for (int i = 1; i < 9; i++)
        a[i] += bump(cell); // refused: may have effects
    printf("%d %d\n", a[3], a[8]);
    return 0;
}
