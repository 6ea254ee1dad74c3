// `#pragma simd`, vector functions and __assume_aligned.
#include "check.h"

#define WIDTH 4
enum { N = 50 };
_Alignas(32) int a[2 * N], b[2 * N];

__attribute__((vector)) int plain(int x);
int plain(int x) { return x + 1; }
__declspec(vector(uniform(p), linear(i:1), vectorlength(WIDTH), nomask))
int at(const int *p, int i) { return p[i]; }
static int both(int x, int y)
    __attribute__((noinline, vector(mask, processor(core_2nd_gen_avx)), vector(uniform(y))));
static int both(int x, int y) { return x * y; }

static void loops(int *const p, int n) {
    int sum = 0, most = 0, last = 0, j = 0, k = 0, t = 2, m;
    __assume_aligned(p, 32);
#pragma simd
    for (int i = 0; i < n; i++)
        p[i] = plain(i);
    EACH(n, a[i] == i + 1);
#pragma simd reduction(+:sum) reduction(max:most), lastprivate(last) assert
    for (int i = 0; i != n; ++i) {
        sum += last = at(a, i);
        most = most > a[i] ? most : a[i];
    }
    EXPECT(sum == 1275 && most == n && last == n);
#pragma simd linear(j:2, k) private(m) vectorlengthfor(int)
    for (int i = 0; i < n; i = i + 1) {
        m = both(k++, 3);
        b[j] = m;
        j += 2;
    }
    EACH(n, b[2 * i] == 3 * i && j == 2 * n);
#pragma simd vectorlength(WIDTH)
    for (int i = WIDTH; i < n; i++)
        a[i] = a[i - WIDTH];
    EACH(n, a[i] == i % WIDTH + 1);
    _Pragma("simd firstprivate(t)") for (int i = 0; i < n; i++) a[i] = t;
#pragma simd
    for (j = 0, k = 1; j < n; j++, k += 2)
        b[j] = k + a[j];
    EACH(n, b[j = i] == 2 * i + 3);
#pragma simd
    for (int i = 0; i < n; i++)
        a[2 * i:2] = both(b[0:2], i);
    EACH(n, a[2 * i + 1] == 5 * i);
}

int main(void) {
    loops(a, N);
    return 0;
}
