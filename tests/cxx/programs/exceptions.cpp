// The exception that is first in serial order wins, and no local goes before the children that use it.
#include <cilk/cilk.h>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <unistd.h>
#include <vector>

static int alive;
struct Fault {
    int number;
    Fault(int given) : number(given) { __atomic_add_fetch(&alive, 1, __ATOMIC_RELAXED); }
    Fault(const Fault &other) : Fault(other.number) {}
    ~Fault() { __atomic_sub_fetch(&alive, 1, __ATOMIC_RELAXED); }
};

static void fail(int number, int pause) {
    usleep(pause);
    if (number)
        throw Fault(number);
}

static void read_late(const std::vector<int> &values, int &sum) {
    usleep(2000);
    for (int value : values)
        sum += value;
}

static int children() {
    cilk_spawn fail(0, 300);
    cilk_spawn fail(1, 3000);
    cilk_spawn fail(2, 0);
    fail(3, 0);
    return 0;
}

static int at_return() {
    cilk_spawn fail(4, 1000);
    return 0;
}

static void continuation(int &sum) {
    std::vector<int> values(100, 1);
    cilk_spawn read_late(values, sum);
    fail(5, 0);
}

static int deep(int n) {
    if (n < 2)
        return n ? 1 : throw Fault(6);
    int x = cilk_spawn deep(n - 1);
    int y = deep(n - 2);
    cilk_sync;
    return x + y;
}

static int operand() { throw Fault(7); }

static long leaves(int n) {
    if (!n)
        return usleep(50), 1;
    long x = cilk_spawn leaves(n - 1);
    long y = leaves(n - 1);
    cilk_sync;
    return x + y;
}

// It is in a handler while its strand moves from thread to thread.
static void rethrow_after_work() {
    try {
        fail(9, 0);
    } catch (Fault &) {
        leaves(4);
        throw;
    }
}

static void rethrow_before_sync() {
    try {
        fail(13, 0);
    } catch (Fault &) {
        cilk_spawn fail(0, 500);
        throw;
    }
}

// Each vector would be freed under its child, if the jump or the exception did not wait.
static void early_exits(int &sum) {
    for (;;) cilk_scope {
        std::vector<int> values(100, 1);
        cilk_spawn read_late(values, sum);
        break;
    }
    cilk_for (int i = 0; i < 1; i++) {
        std::vector<int> values(100, 1);
        cilk_spawn read_late(values, sum);
        continue;
    }
    cilk_scope {
        std::vector<int> values(100, 1);
        cilk_spawn read_late(values, sum);
        goto last;
    }
last:
    for (std::vector<int> values = std::vector<int>(100, 1);;) {
        cilk_spawn read_late(values, sum);
        fail(14, 0);
    }
}

struct Busy {
    long &result;
    ~Busy() { result = leaves(4); }
};

template <class Work> static void expect(Work work) {
    try {
        cilk_spawn leaves(2);
        cilk_spawn work();
        cilk_sync;
        puts("nothing");
    } catch (const Fault &fault) {
        printf("%d\n", fault.number);
    }
}

int main() {
    for (int round = 0; round < 3; round++) {
        int sum = 0;
        long result = 0;
        expect(children);
        expect(at_return);
        expect([&] { continuation(sum); });
        expect([] { deep(12); });
        expect([] { cilk_spawn fail(operand(), 0); });
        expect([] { cilk_for (int i = 0; i < 200; i++) fail(i >= 80 ? i : 0, i < 81 ? 20 : 0); });
        expect(rethrow_after_work);
        expect(rethrow_before_sync);
        expect([&] { early_exits(sum); });
        expect([&] { Busy busy{result}; fail(10, 0); });
        expect([] {
            try {
                cilk_spawn fail(11, 500);
            } catch (Fault &) {
                cilk_spawn fail(12, 500);
            }
        });
        printf("%d %ld %d alive %d\n", sum, result, alive, (bool)std::current_exception());
    }
}
