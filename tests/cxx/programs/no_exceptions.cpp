// flags: -fno-exceptions -std=c++20
// The reserved keywords need no header.
#include <cstdio>
#include <span>
#include <vector>

static void fill(std::span<int> all, int value) {
    _Cilk_for (int &x : all)
        x = value;
}

int main() {
    std::vector<::size_t> sizes(1, 50);
    std::vector<int> values(sizes[0]);
    _Cilk_spawn fill(values, 3);
    _Cilk_sync;
    printf("%d\n", values[49]);
}
