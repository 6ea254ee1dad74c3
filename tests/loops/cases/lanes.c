// A subscript on what is neither an array nor a pointer has no model, nor one on a cast.
#include <stdio.h>

#define BYTE(i) ((char *)a)[i]

typedef int Lanes __attribute__((vector_size(16)));

static int a[9];

int main(int count, char **words) {
    Lanes held = {1, 2, 3, 4};
    for (int i = 0; i < 9; i++) {
        held[0] = i; // refused: is unknown
        a[i] = held[0] + held[1];
    }
    for (int i = 0; i < 9; i++)
        a[i] += *(count + a); // refused: is unknown
    for (int i = 0; i < 9; i++)
        a[i] += BYTE(i); // refused: is unknown
    printf("%d %d\n", a[8], !words);
    return 0;
}
