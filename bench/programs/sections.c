// Small kernels on data that fits the cache, with sections or as the loops written out. KERNEL
// names the one to time.
#include "harness.h"

enum {
    SIZE = 2048,
    TURNS = 20000
};

#define APART __attribute__((noinline))

float x[SIZE], y[SIZE], expected[SIZE];

// clang-format off
#ifdef USE_SECTIONS
APART void axpy(long n, float *restrict out, const float *restrict in) {
    out[0:n] += 3 * in[0:n];
}

APART void stencil(long n, float *restrict out, const float *restrict in) {
    out[1:n - 2] = in[0:n - 2] - 2 * in[1:n - 2] + in[2:n - 2];
}

APART void mask(long n, float *restrict out, const float *restrict in) {
    if (in[0:n] > 2) out[0:n] = in[0:n]; else out[0:n] = 1;
}

APART void dot(long n, float *restrict out, const float *restrict in) {
    *out = __sec_reduce_add(in[0:n] * in[0:n]);
}
// clang-format on
#define WRITTEN_OUT(name) name##_written_out
#else
#define WRITTEN_OUT(name) name
#endif

APART void WRITTEN_OUT(axpy)(long n, float *restrict out, const float *restrict in) {
    for (long i = 0; i < n; i++)
        out[i] += 3 * in[i];
}

APART void WRITTEN_OUT(stencil)(long n, float *restrict out, const float *restrict in) {
    for (long i = 1; i < n - 1; i++)
        out[i] = in[i - 1] - 2 * in[i] + in[i + 1];
}

APART void WRITTEN_OUT(mask)(long n, float *restrict out, const float *restrict in) {
    for (long i = 0; i < n; i++)
        out[i] = in[i] > 2 ? in[i] : 1;
}

APART void WRITTEN_OUT(dot)(long n, float *restrict out, const float *restrict in) {
    float sum = 0;
    for (long i = 0; i < n; i++)
        sum += in[i] * in[i];
    *out = sum;
}

// Small whole numbers, whose sums are exact in any order.
void prepare(void) {
    for (int i = 0; i < SIZE; i++) {
        x[i] = (float)(i * i % 7);
        y[i] = expected[i] = 0;
    }
}

void compute(void) {
    for (int turn = 0; turn < TURNS; turn++)
        KERNEL(opaque(SIZE), y, x);
}

#define REFERENCE(name) WRITTEN_OUT(name)

bool is_right(void) {
    for (int turn = 0; turn < TURNS; turn++)
        REFERENCE(KERNEL)(SIZE, expected, x);
    for (int i = 0; i < SIZE; i++)
        if (y[i] != expected[i])
            return false;
    return true;
}
