// flags: -Werror=cilk-argument
#include <cilk/cilk.h>

struct Big { long words[8]; };
struct Other { long words[8]; };

struct Tree {
    template <class F> void visit(F &&);
    void visit(int);
};
void solve(Big);
void solve(const Other &);
void solve(int);
void show(int);
void show(const Big &);
void keep(const Big &);
void keep(Big &&);
void longer(Big);
void longer(const Big &, int);

void calls(Tree &tree, Big big, Big *many, int n) {
    cilk_spawn tree.visit(big); // error: cannot tell whether this 'visit' takes 'big' by value
    cilk_spawn solve(many[n]);  // error: cannot tell whether this 'solve' takes .* spawn a block
    cilk_spawn { tree.visit(big); }
    cilk_spawn [big] { solve(big); }();
    cilk_spawn tree.visit(n + 1);
    cilk_spawn solve(Big(big));
    cilk_spawn solve(n);
    long low = 0, high = n;
    cilk_spawn solve(high);
    cilk_spawn show(big);
    cilk_spawn show(n);
    cilk_spawn keep(big);
    cilk_spawn longer(big);
}
