// A cast that drops bits, or changes how values compare, makes a statement no reduction.
#include <stdio.h>

static int a[9] = {200, -3, 90, 7, 255, -40, 131, 18, 77};

int main(void) {
    int sum = 0, check = 0, rest = 0, most = 0, widest = 0;
    unsigned char small = 0;
    for (int i = 0; i < 9; i++) // parallel
        sum = (int)(sum + (long)a[i]);
    for (int i = 0; i < 9; i++) // parallel
        small = (unsigned char)(small + a[i]);
    for (int i = 0; i < 9; i++) // serial: check
        check = (unsigned char)(check + a[i]);
    for (int i = 0; i < 9; i++) // serial: rest
        rest = (unsigned char)rest + a[i];
    for (int i = 0; i < 9; i++) // parallel
        if ((long)a[i] > most)
            most = a[i];
    for (int i = 0; i < 9; i++) // serial: widest
        if ((unsigned)a[i] > (unsigned)widest)
            widest = a[i];
    int rounded = 1 << 24, truncated = 0;
    for (int i = 0; i < 9; i++) // serial: rounded
        rounded += (float)a[i];
    for (int i = 0; i < 9; i++) // parallel
        truncated += (int)(a[i] * 0.3);
    printf("%d %d %d %d %d %d\n", sum, small, check, rest, most, widest);
    printf("%d %d\n", rounded, truncated);
    return 0;
}
