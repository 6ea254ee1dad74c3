// Every reduction, in every place where a value can stand.
#include "check.h"

#include <limits.h>
#include <math.h>

int v[] = {3, -7, 12, 0, 12, -7, 5, 6}, grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
struct range { int low, high; };

static long append(long digits, int digit) { return 10 * digits + digit; }
static void widen(struct range *r, int x) { r->low -= x < 0; r->high += x > 0; }
static int total(int n, const int *p) { return __sec_reduce_add(p[0:n]); }

static void each_kind(void) {
    struct range range = {0, 0}, *pointer = &range;
    EXPECT(__sec_reduce_add(v[:]) == 24 && __sec_reduce_mul(v[0:3]) == -252);
    EXPECT(__sec_reduce_max(v[:]) == 12 && __sec_reduce_min(v[:]) == -7);
    EXPECT(__sec_reduce_max_ind(v[:]) == 2 && __sec_reduce_min_ind(v[:]) == 1);
    EXPECT(__sec_reduce_max_ind(v[7:4:-1]) == 3);
    EXPECT(__sec_reduce_and(v[6:2]) == 4 && __sec_reduce_or(v[6:2]) == 7);
    EXPECT(__sec_reduce_xor(v[6:2]) == 3 && __sec_reduce_add((_Bool)v[:]) == 7);
    EXPECT(__sec_reduce_all_zero(v[3:1]) && !__sec_reduce_all_zero(v[:]));
    EXPECT(__sec_reduce_all_nonzero(v[0:3]) && !__sec_reduce_all_nonzero(v[:]));
    EXPECT(__sec_reduce_any_zero(v[:]) && !__sec_reduce_any_zero(v[0:3] * 0.01));
    EXPECT(__sec_reduce_any_nonzero(v[:]) == 1 && !__sec_reduce_any_nonzero(v[3:1]));
    EXPECT(__sec_reduce(9, grid[:][:], append) == 9123456);
    __sec_reduce_mutating(range, v[:], widen);   EXPECT(range.low == -2 && range.high == 5);
    __sec_reduce_mutating(&range, v[:], widen);  EXPECT(range.high == 10);
    __sec_reduce_mutating(pointer, v[:], widen); EXPECT(range.high == 15);
}

static void types(int none) {
    const unsigned char bytes[2] = {200, 100};
    const long longs[2] = {LONG_MIN, LONG_MIN};
    float reals[2] = {-INFINITY, -INFINITY};
    struct { unsigned bits : 2; } fields[2] = {{3}, {3}};
    EXPECT(__sec_reduce_add(bytes[:]) == 44 && __sec_reduce_add(+bytes[:]) == 300);
    EXPECT(__sec_reduce_add(fields[:].bits) == 6);
    EXPECT(__sec_reduce_max(longs[:]) == LONG_MIN && __sec_reduce_max(reals[:]) == -INFINITY);
    EXPECT(__sec_reduce_add(v[0:none]) == 0 && __sec_reduce_mul(v[0:none]) == 1);
    EXPECT(__sec_reduce_max(v[0:none]) == INT_MIN && __sec_reduce_min(longs[0:none]) == LONG_MAX);
    EXPECT(__sec_reduce_max(bytes[0:none]) == 0 && __sec_reduce_min(bytes[0:none]) == UCHAR_MAX);
    EXPECT(__sec_reduce_min(reals[0:none]) == INFINITY && __sec_reduce_max_ind(v[0:none]) == -1);
    EXPECT(__sec_reduce_all_zero(v[0:none]) && !__sec_reduce_any_zero(v[0:none]));
}

static void places(const int *none) {
    int first = __sec_reduce_add(grid[:][:]), second = first + __sec_reduce_max(grid[0][:]);
    int work[3] = {__sec_reduce_min(v[:]), 1, 2}, turns = 0;
    EXPECT(first == 21 && second == 24 && work[0] == -7 && total(3, v) == 8);
    while (__sec_reduce_any_nonzero(work[:] < 0))
        work[:]++, turns++;
    EXPECT(turns == 7);
    for (turns = 0; turns < __sec_reduce_max(work[:]); turns += __sec_reduce_min(grid[0][:])) {}
    EXPECT(turns == 9 && !(none && __sec_reduce_add(none[0:3])));
    work[:] -= __sec_reduce_max(work[:]);   EXPECT(work[0] == -9 && work[2] == 0);
    EXPECT(__sec_reduce_add(v[:] == __sec_reduce_max(v[:])) == 2);
    EXPECT(__sec_reduce_add(v[0:__sec_reduce_min_ind(v[:]) + 1]) == -4);
    EXPECT(__sec_reduce_add(grid[1][:] * __sec_implicit_index(0)) == 17);
    if (work[:] < __sec_reduce_max(work[:]))
        work[:] = __sec_reduce_add(work[:]);
    EXPECT(work[0] == -10 && work[1] == -10 && work[2] == 0);
}

int main(void) {
    each_kind();
    types(0);
    places(NULL);
    return 0;
}
