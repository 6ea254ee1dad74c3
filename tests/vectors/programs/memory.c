#include <stdlib.h>

int main(void) {
    int *p = calloc(8, sizeof *p);
    p[0:8] = 1;
    int sum = __sec_reduce_add(p[0:8] +
                               p[1:8]); // found
    free(p);
    return sum < 0;
}
