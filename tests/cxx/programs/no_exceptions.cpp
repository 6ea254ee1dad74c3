// flags: -fno-exceptions -std=c++20
// The reserved keywords need no header.
#include <cstdio>
#include <span>
#include <vector>

static void fill(std::span<int> all, int value) {
    _Cilk_for (int &x : all)
        x = value;
}

struct Finder {
    const int *start(std::span<const int> all) { return all.data(); }
};

// The lambdas of a task must have the instructions of its function.
#ifdef __x86_64__
#ifndef __clang__
#pragma GCC target("popcnt")
#endif
static int same(int x) { return x; }

__attribute__((target("sse4.2"))) static int checksum(int x) {
    int seed = _Cilk_spawn same(same(1));
    _Cilk_sync;
    _Cilk_for (int i = 0; i < 1; i++) x = (int)__builtin_ia32_crc32si(seed, x);
    return x;
}

static int twice(int x) {
    int once = _Cilk_spawn checksum(same(x));
    _Cilk_sync;
    return checksum(once);
}
#else
static int twice(int x) { return x; }
#endif

int main() {
    std::vector<::size_t> sizes(1, 50);
    std::vector<int> values(sizes[0]);
    _Cilk_spawn fill(values, 3);
    const int *start = _Cilk_spawn Finder().start(values);
    _Cilk_sync;
    printf("%d %d %d\n", values[49], start == values.data(), twice(3));
}
