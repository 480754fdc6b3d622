#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "app/geometry/singular/real.hpp"

namespace zeroset::singular {

// Encloses the exact result of every operation.
struct Interval {
    Magnitude low = 0;
    Magnitude high = 0;

    static Interval around(Magnitude middle, Magnitude radius) { return widened(middle - radius, middle + radius); }
    static Interval widened(Magnitude low, Magnitude high) {
        constexpr Magnitude rounding = 2 * std::numeric_limits<Magnitude>::epsilon();
        return {low - rounding * std::abs(low), high + rounding * std::abs(high)};
    }

    Magnitude size() const { return std::max(-low, high); }
    bool is_zero() const { return low == 0 && high == 0; }
    bool may_vanish() const { return !(low > 0 || high < 0); }

    Interval operator-() const { return {-high, -low}; }
    friend Interval operator+(const Interval& a, const Interval& b) { return widened(a.low + b.low, a.high + b.high); }
    friend Interval operator*(const Interval& a, const Interval& b) {
        if (a.is_zero() || b.is_zero()) return {};
        const auto [least, most] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
        return widened(least, most);
    }
};

inline Interval power(const Interval& base, int exponent) {
    if (exponent == 1) return base;
    if (exponent % 2 == 1) return base * power(base, exponent - 1);
    const Magnitude nearest = std::max({base.low, -base.high, Magnitude{0}});
    return power(Interval::widened(nearest * nearest, base.size() * base.size()), exponent / 2);
}

}  // namespace zeroset::singular
