#pragma once

#include <algorithm>

#include "app/algebra/numeric/magnitude.hpp"

namespace zeroset::numeric {

// Encloses the exact result of every operation.
struct Interval {
    Magnitude low;
    Magnitude high;

    static Interval around(Magnitude middle, Magnitude radius) { return widened(middle - radius, middle + radius); }
    static Interval widened(Magnitude low, Magnitude high) {
        constexpr double rounding = 2 * Magnitude::epsilon;
        return {low.nudged(-rounding), high.nudged(rounding)};
    }

    Magnitude size() const { return std::max(-low, high); }
    bool is_zero() const { return low == 0 && high == 0; }
    bool may_vanish() const { return !(low > 0 || high < 0); }

    Interval operator-() const { return {-high, -low}; }
    friend Interval operator+(const Interval& a, const Interval& b) {
        if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
        return widened(a.low + b.low, a.high + b.high);
    }
    friend Interval operator*(const Interval& a, const Interval& b) {
        if (a.is_zero() || b.is_zero()) return {};
        if (a.low > 0) return b.times_positive(a);
        if (a.high < 0) return -b.times_positive(-a);
        if (b.low > 0) return a.times_positive(b);
        if (b.high < 0) return -a.times_positive(-b);
        return widened(std::min(a.low * b.high, a.high * b.low), std::max(a.low * b.low, a.high * b.high));
    }

private:
    Interval times_positive(const Interval& factor) const {
        return widened(low * (low < 0 ? factor.high : factor.low), high * (high < 0 ? factor.low : factor.high));
    }
};

Interval power(const Interval& base, int exponent);        // For exponent >= 1.
Interval chebyshev(const Interval& argument, int degree);  // T_degree.

}  // namespace zeroset::numeric
