// Reducers as variables, parameters, members and elements, and in templates.
#include <algorithm>
#include <cilk/cilk.h>
#include <cilk/opadd_reducer.h>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

template <class T> void make(void *view) { new (view) T(); }
template <class T> void join(void *left, void *right) {
    T &to = *static_cast<T *>(left), *from = static_cast<T *>(right);
    to.insert(to.end(), from->begin(), from->end());
    from->~T();
}
template <class T> using ordered = T cilk_reducer(make<T>, join<T>);
typedef ordered<std::string> text_reducer;

template <class T> class Log {
  public:
    void add(T item) { items.push_back(item); }
    size_t size() const { return this->items.size(); }
    std::vector<T> cilk_reducer(make<std::vector<T>>, join<std::vector<T>>) items;
};

struct Range { int least, most; };
static void no_range(void *view) { *static_cast<Range *>(view) = {1 << 30, -1}; }
static void widen(void *left, void *right) {
    Range *a = static_cast<Range *>(left), *b = static_cast<Range *>(right);
    *a = {std::min(a->least, b->least), std::max(a->most, b->most)};
}

cilk::opadd_reducer<long> calls;

static void count(int n, cilk::opadd_reducer<int> &total) {
    ++calls;
    if (n < 2) {
        total += n;
        return;
    }
    cilk_spawn count(n - 1, total);
    count(n - 2, total);
}

static void append(text_reducer *text, char c) { text->push_back(c); (*text).push_back('.'); }
static long plain(const long &x) { return x; }

template <class T> T sum_to(int n) {
    cilk::opadd_reducer<T> total = 0, unused = 0;
    cilk_for (int i = 0; i <= n; i++)
        total = total + i;
    return total + unused;
}

int main() {
    cilk::opadd_reducer<int> total = 0;
    count(15, total);
    text_reducer text("start:");
    Log<int> log;
    Range cilk_reducer(no_range, widen) range = {1 << 30, -1};
    cilk::opadd_reducer<double> bins[3] = {};
    cilk_for (int i = 0; i < 26; i++) {
        append(&text, (char)('a' + i));
        log.add((int)sum_to<long>(i));
        range.least = std::min(range.least, i + 3);
        range.most = std::max(range.most, i);
        bins[i % 3] += 0.5;
    }
    printf("%d %ld %s %zu %d %d %g\n", total, plain(calls), text.c_str(), log.size(), range.least, range.most, bins[1]);
    for (int item : log.items)
        std::cout << item << ' ';
    std::cout << text << ' ' << std::max(total, 5) << std::endl;
}
