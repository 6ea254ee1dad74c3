// Faults within the C++ library are shown at the user's lines.
#include <cilk/cilk.h>
#include <cilk/reducer_vector.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace shop {
template <class T> struct Shelf {
    std::vector<T> items = std::vector<T>(4);
    void fill(int count) {
        std::fill_n(items.begin(), count, 1); // heap-buffer-overflow: shop::Shelf::fill writes
    }
};
int stock[4];
} // namespace shop

static void refuse() {
    throw std::runtime_error("no");
}

int main(int count, char **) {
    shop::Shelf<int> shelf;
    cilk_spawn shelf.fill(5);
    cilk_sync;

    std::vector<int> keys(1);
    int &first = keys[0];
    keys.push_back(2);
    auto read = [&] {
        return first; // use-after-free: a lambda in main reads
    };
    cilk::reducer<cilk::op_vector<int>> all;
    cilk_for (int i = 0; i < 2; i++)
        all->push_back(read());

    try {
        cilk_spawn refuse();
    } catch (const std::exception &) {
    }
    int *row = new int[4];
    delete row; // invalid-free: not released in the way
    int *stock = shop::stock;
    stock[3 + count] = 1; // global-buffer-overflow: stock'
    new long(1); // leak: main allocates
}
