// Waits on atomics of each size give order, and a timed one ends.
// flags: -std=c++20
#include <atomic>
#include <chrono>
#include <semaphore>
#include <thread>

int message, late;

template <class Flag> static void hand_over() {
    std::atomic<Flag> ready{0};
    std::thread reader([&] {
        ready.wait(0);
        message++;
    });
    std::this_thread::yield();
    message++;
    ready = 1;
    ready.notify_one();
    reader.join();
}

int main() {
    hand_over<bool>();
    hand_over<int>();
    hand_over<long>();
    std::binary_semaphore never(0);
    std::thread other([] { late = 1; }); // race late: write
    bool acquired = never.try_acquire_for(std::chrono::milliseconds(1));
    late = 2; // race late: write
    other.join();
    return acquired;
}
