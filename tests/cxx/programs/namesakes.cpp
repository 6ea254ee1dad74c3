// flags: -Werror=cilk-argument
// Functions that share a name, and take their arguments in different ways.
#include <cilk/cilk.h>
#include <cstdio>
#include <unistd.h>
#include <vector>

typedef std::vector<int> Items;
struct Sum {
    long n = 0;
    void operator()(int x) { n += x; }
};

struct Tree {
    template <class F> void visit(F &&f) { f(1); }
    template <class T> void update(T &&x) { x += 1; }
    void both(Sum &sum);
};
struct Printer {
    void visit(int) {}
    void update(int) {}
};
struct Copier {
    template <class T> void update(T x) { x += 1; }
};
void Tree::both(Sum &sum) {
    cilk_spawn visit(sum);
    cilk_sync;
    cilk_spawn this->visit(sum);
}

struct Solver {
    size_t solve(Items items) { usleep(500); return items.size(); }
};
struct Heir : Solver {};
struct Checker {
    const Items *solve(const Items &items) const { return &items; }
};
template <class S, class R> void solve_with(S *solver, Items &items, R &result) {
    result = cilk_spawn solver->solve(items);
}

namespace copying { size_t measure(Items items) { usleep(500); return items.size(); } }
namespace sharing { size_t measure(const Items &items) { return items.size(); } }

void touch(Sum &sum) { sum.n += 100; }
void touch(const Sum &) {}

template <class T> void raise_one(T x) { x += 1; }
template <class A, class B> void store(A out, B items) { usleep(500); out = items.size(); }
template <class T> const Items *address(T items) { return &items; }

int main() {
    Tree tree, trees[1];
    Copier copier;
    Sum sum, other, third;
    int updated = 0, kept = 0, raised = 0;
    cilk_spawn tree.visit(sum);
    cilk_spawn trees[0].visit(other);
    cilk_spawn touch(third);
    cilk_spawn tree.update(updated);
    cilk_spawn copier.update(kept);
    cilk_spawn raise_one<int &>(raised);
    cilk_sync;
    tree.both(sum);
    printf("%ld %ld %ld %d %d %d\n", sum.n, other.n, third.n, updated, kept, raised);

    Solver solver;
    Heir heir;
    Items items;
    size_t sizes[4][5];
    for (auto &row : sizes) {
        items.push_back(0);
        row[0] = cilk_spawn solver.solve(items);
        row[1] = cilk_spawn heir.solve(items);
        row[2] = cilk_spawn copying::measure(items);
        cilk_spawn store<size_t &, Items>(row[3], items);
        cilk_spawn [&solver, &row, items] { row[4] = solver.solve(items); }();
    }
    cilk_sync;
    for (auto &row : sizes)
        printf("%zu %zu %zu %zu %zu\n", row[0], row[1], row[2], row[3], row[4]);

    const Checker checker;
    const Items *checked, *given = cilk_spawn address<const Items &>(items);
    solve_with(&checker, items, checked);
    cilk_sync;
    printf("%d %d\n", checked == &items, given == &items);
}
