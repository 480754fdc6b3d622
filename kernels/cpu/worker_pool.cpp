#include "kernels/cpu/worker_pool.hpp"

#include <algorithm>

namespace zeroset {

WorkerPool::WorkerPool() {
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    for (int worker = 1; worker < cores; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
}

WorkerPool::~WorkerPool() {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    started_.notify_all();
}

void WorkerPool::run(int items, const Work& work) {
    std::unique_lock lock(mutex_);
    work_ = &work;
    items_ = items;
    next_ = 0;
    lock.unlock();
    if (items > 1) started_.notify_all();
    take_items(work, 0);
    lock.lock();
    work_ = nullptr;  // A thread that has not woken up yet is not waited for.
    finished_.wait(lock, [&] { return busy_ == 0; });
}

void WorkerPool::serve(int worker) {
    std::unique_lock lock(mutex_);
    while (true) {
        started_.wait(lock, [&] { return closing_ || (work_ != nullptr && next_ < items_); });
        if (closing_) return;
        const Work& work = *work_;
        ++busy_;
        lock.unlock();
        take_items(work, worker);
        lock.lock();
        if (--busy_ == 0) finished_.notify_one();
    }
}

void WorkerPool::take_items(const Work& work, int worker) {
    const int batch = std::max(1, items_ / (64 * size()));
    for (int first = next_.fetch_add(batch); first < items_; first = next_.fetch_add(batch)) {
        for (int item = first; item < std::min(first + batch, items_); ++item) work(item, worker);
    }
}

}  // namespace zeroset
