// The reducers of cilk/reducers.h.
#include "../steal.h"

#include <cilk/reducers.h>
#include <string.h>

struct scratch { char text[100]; };

static cilk_sum(unsigned char) wrapping;
static cilk_holder(struct scratch) scratch;

int main(void) {
    cilk_sum(long) total = 5;
    cilk_product(double) product = 1;
    cilk_min(int) least = 1000;
    cilk_max(float) most = -1000;
    cilk_sum(size_t) digits = 0, buckets[3] = {0};
    cilk_list multiples = {0};
    cilk_for (int i = 1; i <= 200; i++) {
        if (i % 10 == 0)
            STEAL();
        total += i, wrapping += 3, buckets[i % 3]++;
        product *= i % 50 ? 1 : 2;
        least = (i - 77) * (i - 77) + 4 < least ? (i - 77) * (i - 77) + 4 : least;
        if (-i > most)
            most = -i;
        sprintf(scratch.text, "%d", i);
        digits += strlen(scratch.text);
        if (i % 17 == 0)
            *(int *)cilk_list_add(&multiples, sizeof(int)) = i;
    }
    SHOW(total), SHOW(wrapping), SHOW(product), SHOW(least), SHOW(most), SHOW(digits);
    SHOW(buckets[1]), SHOW(multiples.length);
    for (int *item = cilk_list_first(&multiples); item; item = cilk_list_next(item))
        SHOW(*item);
    if (cilk_list_add(&multiples, (size_t)-1))
        abort();
    cilk_list_clear(&multiples);
    SHOW(multiples.length);
}
