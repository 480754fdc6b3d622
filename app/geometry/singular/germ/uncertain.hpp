#pragma once

#include <algorithm>
#include <array>

#include "app/geometry/numbers.hpp"

namespace zeroset::geometry::singular {

// A number that follows from f at a point which is known only roughly. It is computed five times over:
//
//     trial 0      at the point
//     trials 1-3   with the point moved by its uncertainty, along x, y or z
//     trial 4      for f's twin, whose rounded constants are moved by theirs
//
// If the trials differ by as much as the number itself, it may be 0 at the true point.
class Uncertain {
public:
    static constexpr int trial_count = 5;
    static constexpr int first_move = 1;
    static constexpr int twin = 4;
    using Trials = std::array<Real, trial_count>;

    Uncertain() = default;
    explicit Uncertain(const Trials& trials) : trials_(trials), rounding_(roundoff * size()) {}
    explicit Uncertain(const Real& value) : Uncertain(Trials{value, value, value, value, value}) {}

    const Real& value() const { return trials_[0]; }
    Real change(int trial) const { return trials_[trial] - trials_[0]; }
    Magnitude size() const { return magnitude(trials_[0]); }
    bool is_positive() const { return static_cast<Magnitude>(trials_[0]) > 0; }
    Magnitude spread() const {
        Magnitude largest = 0;
        for (int trial = 1; trial < trial_count; ++trial) largest = std::max(largest, magnitude(change(trial)));
        return largest + rounding_;
    }
    bool may_be_zero() const { return size() <= 2 * spread(); }
    bool is_rounding_error() const { return size() <= rounding_; }

    Uncertain operator-() const {
        Uncertain negated = *this;
        for (Real& trial : negated.trials_) trial = -trial;
        return negated;
    }
    Uncertain& operator+=(const Uncertain& other) {
        for (int trial = 0; trial < trial_count; ++trial) trials_[trial] += other.trials_[trial];
        rounding_ += other.rounding_;
        return *this;
    }
    friend void add_product(Uncertain& sum, const Uncertain& a, const Uncertain& b) {
        for (int trial = 0; trial < trial_count; ++trial) {
            add_product(sum.trials_[trial], a.trials_[trial], b.trials_[trial]);
        }
        sum.rounding_ += a.rounding_ * (b.size() + b.rounding_) + b.rounding_ * a.size();
    }
    friend Uncertain operator+(Uncertain a, const Uncertain& b) { return a += b; }
    friend Uncertain operator-(Uncertain a, const Uncertain& b) { return a += -b; }
    friend Uncertain operator*(const Uncertain& a, const Uncertain& b) {
        Uncertain product;
        add_product(product, a, b);
        return product;
    }
    Uncertain inverse() const {  // Of a number that cannot be 0.
        Uncertain result;
        for (int trial = 0; trial < trial_count; ++trial) result.trials_[trial] = Real{1} / trials_[trial];
        result.rounding_ = rounding_ * result.size() * result.size();
        return result;
    }

private:
    // Every number starts with this relative error, which is large enough to stand for that of the operations too.
    static constexpr double roundoff = 0x1p-368;
    static_assert(Real::bits == 384);

    Trials trials_;
    Magnitude rounding_ = 0;  // Of trial 0.
};

}  // namespace zeroset::geometry::singular
