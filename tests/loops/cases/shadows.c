// A new loop may not take the name of a variable that is declared within a statement.
#include <stdio.h>

static int a[9];

int main(void) {
    // script 9: fuse([0]);
#pragma scop
    for (int k = 0; k < 9; k++)
        a[k] = k;
    for (int i = 0; i < 9; i++)
        if (a[i] > 2) {
            int k = a[i] - 3;
            a[i] = k;
        }
#pragma endscop
    printf("%d %d\n", a[1], a[8]);
    return 0;
}
