// Spawns in members, constructors, templates and lambdas, and the results that they initialise.
#include <algorithm>
#include <cilk/cilk.h>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace shapes {
struct Tree {
    std::unique_ptr<Tree> left, right;
    long weight{1};
    explicit Tree(int depth) : weight{depth} {
        if (!depth)
            return;
        left = cilk_spawn make(depth - 1);
        right = make(depth - 1);
    }
    static std::unique_ptr<Tree> make(int depth) {
        auto made = cilk_spawn [](int d) { return std::unique_ptr<Tree>(new Tree(d)); }(depth);
        cilk_sync;
        return made;
    }
    virtual ~Tree() {
        cilk_spawn left.reset();
        right.reset();
    }
    virtual long sum() const;
    long operator()(int scale) const {
        long all = cilk_spawn this->sum(), own = cilk_spawn times(scale);
        cilk_sync;
        return all + own;
    }

  private:
    long times(int scale) const { return weight * scale; }
};

long Tree::sum() const {
    if (!left)
        return weight;
    const long a = cilk_spawn left->sum();
    long b = right->sum();
    cilk_sync;
    return a + b + weight;
}
} // namespace shapes

template <class Iterator, class Less = std::less<int>> void sort(Iterator first, Iterator last, Less less = Less()) {
    if (last - first < 2)
        return;
    auto pivot = first[(last - first) / 2];
    Iterator middle = std::partition(first, last, [&](int x) { return less(x, pivot); });
    Iterator rest = std::partition(middle, last, [&](int x) { return !less(pivot, x); });
    cilk_scope {
        cilk_spawn ::sort(first, middle, less);
        ::sort(rest, last, less);
    }
}

struct Fixed {
    const std::string name;
    Fixed(std::string given) : name(given) {}
};
static Fixed fixed(int n) { return Fixed(std::string(n, 'f')); }

static long fib(int n) {
    if (n < 2)
        return n;
    long x = cilk_spawn fib(n - 1);
    long y = fib(n - 2);
    cilk_sync;
    return x + y;
}

static auto global = [](int n) {
    long x = cilk_spawn fib(n);
    cilk_sync;
    return x;
};

template <class T> struct Box { T content; };
struct Boxed : Box<Box<long>> {
    Boxed() : Box<Box<long>>{{1}} { content.content = cilk_spawn fib(5); }
    template <int N, class = std::enable_if_t<N < 9>> long small() const {
        [[maybe_unused]] long x = cilk_spawn fib(N);
        cilk_sync;
        return x + content.content;
    }
};

static auto boxed = [](int n) -> Box<long> {
    Box<long> box;
    box.content = cilk_spawn fib(n);
    cilk_sync;
    return box;
};

static int jumps(int which) {
    int a = 0, b = 0;
    std::string kept = "kept";
    switch (which) {
    case 0:
        cilk_spawn { a = (int)kept.size(); }
        break;
    default:
        if (which > 1)
            goto done;
        cilk_spawn a++;
    }
    for (int i = 0; i < 3; i++) cilk_scope {
        cilk_spawn { b += i; }
        if (i == 1)
            break;
    }
done:
    cilk_sync;
    return 10 * a + b;
}

int main() {
    shapes::Tree tree(6);
    long (shapes::Tree::*member)() const = &shapes::Tree::sum;
    long a = cilk_spawn tree(2), b = cilk_spawn (tree.*member)();
    Fixed c = cilk_spawn fixed(30);
    std::vector<int> values(2000);
    for (size_t i = 0; i < values.size(); i++)
        values[i] = (int)(i * 7919 % 1009);
    ::sort(values.begin(), values.end());
    struct Local {
        long run() {
            long x = cilk_spawn fib(10);
            cilk_sync;
            return x;
        }
    };
    cilk_sync;
    printf("%ld %ld %s %d %ld %ld\n", a, b, c.name.c_str(), std::is_sorted(values.begin(), values.end()), global(18), Local().run());
    printf("%d %d %d %ld %ld\n", jumps(0), jumps(1), jumps(2), Boxed().small<8>(), boxed(7).content);
}
