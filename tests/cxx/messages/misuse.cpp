// flags: -std=c++20
#include <cilk/cilk.h>

int f(int);
int &g();
struct Pair { int a, b; };
Pair pair();

template <class T> void fine(T x) requires requires { f(x); } {
    if (x) [[likely]] cilk_spawn f(x);
}

int misuse(int n) {
    int x = 1 + cilk_spawn f(n);  // error: a spawn must be a statement
    int &y = cilk_spawn g();      // error: cannot initialise a reference
    x = cilk_spawn f(1) + 1;      // error: only a call can be spawned
    auto [a, b] = cilk_spawn pair(); // error: cannot initialise a structured binding
    cilk_spawn { return 1; }      // error: 'return' cannot leave a spawned statement
    cilk_for (int i = 0; i < n; i++) {
        if (f(i))
            break;                // error: 'break' cannot leave a cilk_for
        i++;                      // error: cannot change its counter
    }
    cilk_for (int i = 1; i < n; i *= 2) f(i);        // error: the step of a cilk_for
    cilk_for (int i = 1; i < n && x; i++) f(i);      // error: the condition of a cilk_for
    return x + y;
}
