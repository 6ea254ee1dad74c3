// What the library costs is charged to the user's lines.
#include <cilk/cilk.h>
#include <cilk/reducer_opadd.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>
#include <vector>

struct Tree {
    std::vector<int> keys;
    __attribute__((noinline)) long sum(size_t low, size_t high) const {
        if (high - low < 2000)
            return std::count_if(&keys[low], &keys[high - 1], [](int key) { return key % 3; });
        long left = cilk_spawn sum(low, (low + high) / 2); // site: spawn Tree::sum in Tree::sum
        long right = sum((low + high) / 2, high);          // site: call Tree::sum in Tree::sum
        cilk_sync;
        return left + right;
    }
};

static void refuse(int i) {
    if (i == 2)
        throw std::runtime_error("no");
}

int main() {
    Tree tree;
    for (unsigned i = 0; i < 100000; i++)
        tree.keys.push_back(i * 2654435761u >> 8);
    try {
        cilk_spawn refuse(2);
        cilk_for (int i = 0; i < 4; i++)
            refuse(i);
    } catch (const std::exception &) {
    }
    std::sort(tree.keys.begin(), tree.keys.end()); // hottest

    std::mutex mutex;
    std::map<int, long> sums;
    cilk::reducer<cilk::op_add<long>> total;
    cilk_for (int i = 0; i < 8; i++) { // site: loop cilk_for in main
        *total += tree.sum(0, tree.keys.size());
        std::lock_guard<std::mutex> hold(mutex); // lock
        sums[i] = i;
    }
    return !total.get_value();
}
