// The notation among what only C++ has.
#include "check.h"

#include <array>

namespace math {
typedef double Real;
template <typename T, int Factor> T times(T x) { return Factor * x; }
__declspec(vector(uniform(by))) inline int shifted(int x, int by) { return x << by; }
}

struct Counter {
    int calls = 0, data[4] = {1, 2, 3, 4}, sum;
    Counter() : sum(__sec_reduce_add(data[:])) { data[:] *= 2; }
    int next() { return ++calls; }
    int plus(int x) const { return x + this->calls; }
};

template <typename T, int N> T norm(const T (&v)[N]) {
    return __sec_reduce_add(v[:] * v[:]) + __sec_reduce_max(v[0:N]);
}

static void tally(int &total, int x) { total += x; }

int main() {
    const int n = 4;
    Counter c, *none = nullptr;
    std::array<::math::Real, n> r;
    int a[n], totals[1] = {0};
    EXPECT(c.sum == 10 && c.data[3] == 8 && norm(c.data) == 128);
    a[:] = c.next() + __sec_implicit_index(0);    EACH(n, a[i] == 1 + i && c.calls == 1);
    a[:] = c.plus(a[:]);                          EACH(n, a[i] == 2 + i);
    r[0:n] = (math::Real)a[:] / 2 + double(a[:]); EACH(n, r[i] == 1.5 * (2 + i));
    a[:] = math::times<int, 2>(static_cast<int>(r[0:n])); EXPECT(a[1] == 8 && a[3] == 14);
    int &pivot = a[0];
    a[:] += pivot;                                EXPECT(a[0] == 12 && a[3] == 20);
    a[:] -= 6;
    a[:] /= a[0];                                 EXPECT(a[0] == 1 && a[3] == 2);
    tally(totals[0], a[:]);                       EXPECT(totals[0] == 6);
    __sec_reduce_mutating(totals[0], a[:], tally); EXPECT(totals[0] == 12);
    a[:] = none ? none->data[:] + none->sum : n < 5; EACH(n, a[i] == 1);
    for (int turn : {1, 2})
        if (c.data[:] > 4) a[:] = ::math::shifted(a[:], turn); else a[:] = 0;
    EACH(n, a[i] == (i < 2 ? 0 : 8));
    [&] { if (n) a[0:2] = -1; }();                EXPECT(__sec_reduce_min_ind(a[3:n:-1]) == 2);
    _Cilk_for (int half = 0; half < 2; half++) a[2 * half:2] = half;
    _Cilk_spawn r[0:n] = a[:] + 1;
    totals[0] = __sec_reduce_add(a[:]);
    _Cilk_sync;                                   EXPECT(totals[0] == 2 && r[3] == 2);
    EXPECT(__sec_reduce_add(c.data[:] > 2 and not (c.data[:] == 6)) == 2);
    __assume_aligned(a, 4);
#pragma simd
    for (std::size_t k = 0; k < r.size(); k++)
        r[k] = a[k];
    EACH(n, r[i] == a[i]);
}
