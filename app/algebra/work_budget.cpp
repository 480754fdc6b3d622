#include "app/algebra/work_budget.hpp"

#include <flint/flint.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/base/cancelled.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

// FLINT keeps caches for each thread, which would be lost when a worker ends.
struct ThreadCaches {
    ~ThreadCaches() { flint_cleanup(); }
};

double limbs(double bits) { return std::ceil(bits / 64); }

}  // namespace

WorkBudget::WorkBudget(double seconds, std::stop_token stop) : limit_(seconds * 1e9), stop_(std::move(stop)) {
    thread_local const ThreadCaches caches;
}

void WorkBudget::spend(double nanoseconds) {
    if (stop_.stop_requested()) throw Cancelled();
    if (spent_ + nanoseconds > limit_) {
        throw InputError("the formula takes too much exact arithmetic: use fewer terms or shorter numbers");
    }
    spent_ += nanoseconds;
}

double product_cost(double bits, double other_bits) {
    constexpr double word_bits = 62;  // Up to here FLINT does without GMP.
    if (bits <= word_bits && other_bits <= word_bits) return 6;
    const double shorter = limbs(std::min(bits, other_bits));
    return 25 + 0.6 * limbs(std::max(bits, other_bits)) * std::min(shorter, 6 * std::sqrt(shorter));
}

double gcd_cost(double bits) { return 40 * limbs(bits) * std::sqrt(limbs(bits)); }

}  // namespace zeroset
