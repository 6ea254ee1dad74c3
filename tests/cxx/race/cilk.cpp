// Races in Cilk, at the user's lines and with the user's names; and library code that has none.
#include <cilk/cilk.h>

#include <array>
#include <atomic>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

struct Base {
    long visits = 0;
};

struct Tree : Base {
    long sum(int depth) {
        visits++; // race tree.visits: read write; in tree.visits: Tree::sum
        if (!depth)
            return 1;
        long left = cilk_spawn sum(depth - 1);
        long right = sum(depth - 1);
        cilk_sync;
        return left + right;
    }
};

template <class T> T twice(T value) {
    return value + value;
}

template <class T> T early(T value) {
    T result = cilk_spawn twice(value); // race result: write; in result: early
    return result + 1;                  // race result: read; fix result: Add a cilk_sync
}

static void containers() {
    std::vector<int> counts(4), found;
    std::array<int, 2> pair{};
    std::map<int, int> table;
    std::string text;
    cilk_for (int i = 0; i < 8; i++) {
        counts[i % 4] += i;  // race counts[i]: read write; in counts[i]: containers
        found.push_back(i);  // race found: read write; fix found: op_vector
        pair[i % 2] = i;     // race pair[i]: write
        table[i] = i;        // race table: read write
        text += "and again"; // race text: read write; fix text: op_string
    }
}

static void lambdas() {
    int total = 0, last = 0;
    auto add = [&](int n) { total += n; }; // race total: read write; in total: a lambda in lambdas
    cilk_spawn add(1);
    cilk_spawn { last = 1; } // race last: write; in last: lambdas
    add(2);
    last = 2; // race last: write
}

static int uses;

static void use(std::shared_ptr<int> owner) {
    uses += *owner; // race uses: read write
}

// Copies of one pointer give no order, but the last owner may free it.
static void owners() {
    auto shared = std::make_shared<int>(1);
    cilk_spawn use(shared);
    use(std::move(shared));
}

static const std::vector<int> &primes() {
    static const std::vector<int> known = {2, 3, 5, 7};
    return known;
}

static size_t measure(std::string text, std::shared_ptr<int> extra) {
    return text.size() + *extra;
}

static void set(int &place) {
    place = 1; // race row[i]: write; race pair.second: write
}

static void own_locals() {
    int row[4] = {};
    std::pair<int, int> pair;
    cilk_spawn set(row[1]);
    row[1] = 2; // race row[i]: write
    row[2] = 2;
    cilk_spawn set(pair.second);
    pair.first = pair.second; // race pair.second: read
}

static void sound() {
    auto shared = std::make_shared<int>(1);
    std::vector<std::string> words(8);
    std::vector<int> guarded;
    std::mutex mutex;
    std::atomic<long> total{0};
    cilk_for (int i = 0; i < 8; i++)
        words[i] = std::to_string(primes()[i % 4]) + " is a prime number";
    cilk_for (const std::string &word : words) {
        std::cout << word << ' ' << word.size() << std::endl;
        std::lock_guard<std::mutex> hold(mutex);
        guarded.push_back(1);
    }
    cilk_for (int i = 0; i < 8; i++) {
        size_t size = cilk_spawn measure(words[i] + "!", shared);
        std::shared_ptr<int> copy = shared;
        cilk_sync;
        total += size + *copy;
    }
}

int main() {
    Tree tree;
    tree.sum(3);
    early(1);
    containers();
    lambdas();
    owners();
    own_locals();
    sound();
}
