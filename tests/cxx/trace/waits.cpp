// Each wait is at the user's line, though the library makes the call.
#include <cilk/cilk.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

static void nap() {
    std::this_thread::sleep_for(std::chrono::milliseconds(60));
}

struct Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::atomic<bool> has_begun{false};
    bool is_ready = false;

    void take() {
        has_begun = true;
        std::unique_lock<std::mutex> hold(mutex); // wait: Queue::take
        changed.wait(hold, [&] { return is_ready; }); // wait: Queue::take
        nap();
    }
};

int main() {
    Queue queue;
    std::vector<std::thread> threads;
    queue.mutex.lock();
    threads.emplace_back([&] { queue.take(); });
    while (!queue.has_begun)
        nap();
    nap();
    queue.mutex.unlock();
    cilk_spawn nap();
    cilk_sync;
    {
        std::lock_guard<std::mutex> hold(queue.mutex);
        queue.is_ready = true;
    }
    queue.changed.notify_one();
    threads[0].join(); // wait: main
}
