// flags: -std=c++20
// The C++ library's threads and waits give order, and OpenMP's constructs have C++ names.
#include <condition_variable>
#include <future>
#include <latch>
#include <mutex>
#include <thread>
#include <vector>

namespace bank {
struct Account {
    long balance = 0;
    void deposit(long amount) {
        balance += amount; // race account.balance: read write; in account.balance: bank::Account::deposit
    }
    void audit() {
#pragma omp parallel
        checks++; // race account.checks: read write; in account.checks: bank::Account::audit
    }
    int checks = 0;
};
} // namespace bank

static void racy() {
    bank::Account account;
    int hits = 0;
    std::vector<std::thread> threads;
    for (int i = 0; i < 2; i++)
        threads.emplace_back([&] {
            account.deposit(1);
            hits++; // race hits: read write; in hits: a lambda in racy; fix hits: std::atomic
        });
    for (std::thread &thread : threads)
        thread.join();
    account.audit();
}

static int hand_over() {
    std::mutex mutex;
    std::condition_variable changed;
    std::latch done(1);
    bool is_ready = false;
    int message = 0, answer = 0;
    std::thread reader([&] {
        std::unique_lock<std::mutex> hold(mutex);
        changed.wait(hold, [&] { return is_ready; });
        hold.unlock();
        answer = message;
        done.count_down();
    });
    message = 1;
    {
        std::lock_guard<std::mutex> hold(mutex);
        is_ready = true;
    }
    changed.notify_one();
    done.wait();
    int seen = answer;
    reader.join();
    return seen;
}

static int futures() {
    int given = 0;
    std::promise<void> go;
    std::future<void> start = go.get_future();
    auto later = std::async(std::launch::async, [&] {
        start.wait();
        return given++;
    });
    given = 1;
    go.set_value();
    int result = later.get();
    return result + given;
}

static void opposed() {
    std::mutex first, second;
    std::thread other([&] {
        std::lock_guard<std::mutex> one(first);
        std::lock_guard<std::mutex> two(second); // deadlock
    });
    {
        std::lock_guard<std::mutex> two(second);
        std::lock_guard<std::mutex> one(first); // deadlock
    }
    other.join();
}

int main() {
    racy();
    if (hand_over() + futures() != 4)
        return 2;
    opposed();
}
