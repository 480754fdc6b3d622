#pragma once

#include <chrono>
#include <stop_token>

#include "app/base/cancelled.hpp"

namespace zeroset::geometry {

struct OutOfTime : std::exception {};

struct Deadline {
    using Time = std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>>;
    Time end;
    std::stop_token stop;

    // For one of several jobs, so that a hard one leaves time for those after it.
    Deadline with_reserve() const { return {end - 0.3 * (end - std::chrono::steady_clock::now()), stop}; }

    void check() const {
        if (stop.stop_requested()) throw Cancelled{};
        if (std::chrono::steady_clock::now() >= end) throw OutOfTime{};
    }
};

}  // namespace zeroset::geometry
