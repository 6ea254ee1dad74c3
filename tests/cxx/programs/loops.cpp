// flags: -std=c++11
#include <atomic>
#include <cilk/cilk.h>
#include <cmath>
#include <cstdio>
#include <deque>
#include <numeric>
#include <vector>

static void add(int &to, int more) { to += more; }

template <class T> struct Grid {
    std::vector<T> cells = std::vector<T>(100);
    void fill(T value) {
        cilk_for (typename std::vector<T>::iterator at = cells.begin(); at != cells.end(); ++at)
            *at = value;
    }
};

int main() {
    std::vector<int> v(1000);
    std::deque<int> d(300, 1);
    int array[10] = {0}, i;
    cilk_for (size_t k = 0, n = v.size(); k < n; k++)
        v[k] = (int)k;
#pragma cilk grainsize 3
    cilk_for (auto &x : v) {
        if (x % 2)
            continue;
        x = -x;
    }
    cilk_for (auto at = d.end() - 1; d.begin() < at; at -= 7)
        *at += 2;
    cilk_for (int &x : array) x = 4;
    cilk_for (i = 9; i >= 0; i = i - 4 + 1) array[i]++;
    cilk_for (int k = 0; k < std::sqrt(10.0); ++k) array[k] += 100;
    cilk_for (unsigned char k = 250; k != 2; k++) v[k] += 1000;
    cilk_for (int *p = array; p <= array + 9; p++) {
        int one = 0, other = 0;
        cilk_spawn add(one, 1);
        cilk_for (int k = 0; k < 1; k++) other = 2;
        cilk_sync;
        for (;;)
            break;
        *p += one + other;
    }
    cilk_for (int k = 5; k < 5; k++) v.clear();
    std::atomic<int> two(2);
    cilk_for (int k = 0; k < two; k++) array[k] += 1000;
    Grid<double> grid;
    grid.fill(0.5);
    printf("%d %d %d %d %g\n", std::accumulate(v.begin(), v.end(), 0), std::accumulate(d.begin(), d.end(), 0),
           std::accumulate(array, array + 10, 0), i, std::accumulate(grid.cells.begin(), grid.cells.end(), 0.0));
}
