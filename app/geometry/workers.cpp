#include "app/geometry/workers.hpp"

#include <algorithm>
#include <exception>

#include "app/base/cancelled.hpp"

namespace zeroset::geometry {

void Workers::for_each(std::size_t count, std::size_t batch, const std::function<void(int)>& work) {
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    pool_.run(static_cast<int>((count + batch - 1) / batch), [&](int item, int /*worker*/) {
        if (failed) return;
        try {
            check();
            const std::size_t end = std::min(count, (item + 1) * batch);
            for (std::size_t index = item * batch; index < end; ++index) work(static_cast<int>(index));
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

void Workers::check() const {
    if (stop_.stop_requested()) throw Cancelled{};
}

}  // namespace zeroset::geometry
