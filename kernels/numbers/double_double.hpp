#pragma once

#include "kernels/lanes.hpp"
#include "kernels/program.hpp"

namespace zeroset::ZS_TARGET {

ZS_INLINE DoubleDouble renormalised(double large, double small) {
    const double high = large + small;
    return {high, small - (high - large)};
}

// The error is relative to |a| + |b|, not to the sum, which is all that Ball assumes.
ZS_INLINE DoubleDouble operator+(const DoubleDouble& a, const DoubleDouble& b) {
    const double sum = a.high + b.high;
    const double from_b = sum - a.high;
    const double lost = (a.high - (sum - from_b)) + (b.high - from_b);
    return renormalised(sum, lost + (a.low + b.low));
}

ZS_INLINE DoubleDouble operator*(const DoubleDouble& a, const DoubleDouble& b) {
    const double product = std::fma(a.high, b.high, 0.0);  // A plain product could be fused into the next sum.
    const double lost = std::fma(a.high, b.high, -product);
    return renormalised(product, std::fma(a.high, b.low, std::fma(a.low, b.high, lost)));
}

}  // namespace zeroset::ZS_TARGET
