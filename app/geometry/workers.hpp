#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

#include "kernels/cpu/worker_pool.hpp"

namespace zeroset::geometry {

// All cores, for work that can fail or be cancelled.
class Workers {
public:
    explicit Workers(std::stop_token stop) : stop_(std::move(stop)) {}

    // Calls `work` for each index, handing out `batch` at a time. Throws Cancelled, or the first exception of `work`.
    void for_each(std::size_t count, std::size_t batch, const std::function<void(int index)>& work);
    void check() const;  // Throws Cancelled.
    const std::stop_token& stop() const { return stop_; }

private:
    std::stop_token stop_;
    WorkerPool pool_;
};

}  // namespace zeroset::geometry
