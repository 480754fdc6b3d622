#include "tests/exact/parallel.hpp"

#include <flint/flint.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace zeroset::exact {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    thread_local bool is_worker = false;
    if (is_worker || count < 2) {
        for (std::size_t index = 0; index < count; ++index) work(index);
        return;
    }

    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    std::vector<std::jthread> workers(std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, count));
    for (std::jthread& worker : workers) {
        worker = std::jthread{[&] {
            is_worker = true;
            try {
                for (std::size_t index = next++; index < count && !failed; index = next++) work(index);
            } catch (...) {
                if (!failed.exchange(true)) failure = std::current_exception();
            }
            flint_cleanup();  // Its caches belong to the thread.
        }};
    }
    workers.clear();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace zeroset::exact
