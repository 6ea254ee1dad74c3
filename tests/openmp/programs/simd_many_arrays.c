// However many arrays a simd loop uses, its lanes share them all.
#define EIGHT(each, x)                                                                             \
    each(x##0) each(x##1) each(x##2) each(x##3) each(x##4) each(x##5) each(x##6) each(x##7)
#define FORTY(each) EIGHT(each, a) EIGHT(each, b) EIGHT(each, c) EIGHT(each, d) EIGHT(each, e)
#define DECLARE(name) int name[8] = {0};
#define ADD(name) +name[i]

int main(void) {
    FORTY(DECLARE)
    int sums[9] = {0};
#pragma omp simd
    for (int i = 0; i < 8; i++) {
        int sum = 0 FORTY(ADD);
        sums[i + 1] = sums[i] + sum; // race sums[i]: read write
    }
    return sums[8];
}
