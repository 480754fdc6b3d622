#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace zeroset {

// One thread for each core, the caller among them. They sleep between runs.
class WorkerPool {
public:
    using Work = std::function<void(int item, int worker)>;

    WorkerPool();
    ~WorkerPool();

    int size() const { return static_cast<int>(threads_.size()) + 1; }
    // Calls `work`, which must not throw, once for each item.
    void run(int items, const Work& work);

private:
    void serve(int worker);
    void take_items(const Work& work, int worker);

    std::mutex mutex_;
    std::condition_variable started_;
    std::condition_variable finished_;
    const Work* work_ = nullptr;  // Null between runs.
    int items_ = 0;
    std::atomic<int> next_ = 0;
    int busy_ = 0;
    bool closing_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace zeroset
