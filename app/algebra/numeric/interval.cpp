#include "app/algebra/numeric/interval.hpp"

#include <numbers>

namespace zeroset::numeric {

Interval power(const Interval& base, int exponent) {
    if (exponent == 1) return base;
    if (exponent % 2 == 1) return base * power(base, exponent - 1);
    const Magnitude nearest = std::max({base.low, -base.high, Magnitude{0}}), farthest = base.size();
    return power(Interval::widened(nearest * nearest, farthest * farthest), exponent / 2);
}

// Between two of its extrema, and beyond the last, a Chebyshev polynomial is monotone.
Interval chebyshev(const Interval& argument, int degree) {
    const Magnitude one = 1;
    const auto angle = [&](Magnitude x) { return degree * std::acos(std::clamp(static_cast<double>(x), -1.0, 1.0)); };
    const auto value = [&](Magnitude x) -> Magnitude {
        if (abs(x) <= one) return std::cos(angle(x));
        const Magnitude growth = power(abs(x) + sqrt((x - one) * (x + one)), degree);
        return (growth + one / growth) * (x < 0 && degree % 2 == 1 ? -0.5 : 0.5);
    };
    const Magnitude first = value(argument.low), last = value(argument.high);
    Interval range{std::min(first, last), std::max(first, last)};
    const double from = angle(argument.high) / std::numbers::pi, to = angle(argument.low) / std::numbers::pi;
    for (int turn = static_cast<int>(std::ceil(from - 1e-9)); from < to && turn <= to + 1e-9; ++turn) {
        range = turn % 2 == 0 ? Interval{range.low, std::max(range.high, one)}
                              : Interval{std::min(range.low, -one), range.high};
    }
    return range + Interval::around(0, 1e-11 * std::max(range.size(), one));
}

}  // namespace zeroset::numeric
