#pragma once

#include <cmath>

#include "kernels/math/numbers.hpp"
#include "kernels/platform/portable.hpp"

// Sums and products in about 106 bits, each within 2^-103 of the sizes that go in.
namespace zeroset {

ZS_SHARED DoubleDouble renormalised(double large, double small) {
    const double high = large + small;
    return {high, small - (high - large)};
}

// The error is relative to |a| + |b|, not to the sum, which is all that Ball assumes.
ZS_SHARED DoubleDouble operator+(const DoubleDouble& a, const DoubleDouble& b) {
    const double sum = a.high + b.high;
    const double from_b = sum - a.high;
    const double lost = (a.high - (sum - from_b)) + (b.high - from_b);
    return renormalised(sum, lost + (a.low + b.low));
}

ZS_SHARED DoubleDouble operator-(const DoubleDouble& a) { return {-a.high, -a.low}; }
ZS_SHARED DoubleDouble operator-(const DoubleDouble& a, const DoubleDouble& b) { return a + -b; }

ZS_SHARED DoubleDouble operator*(const DoubleDouble& a, const DoubleDouble& b) {
    const double product = std::fma(a.high, b.high, 0.0);  // A plain product could be fused into the next sum.
    const double lost = std::fma(a.high, b.high, -product);
    return renormalised(product, std::fma(a.high, b.low, std::fma(a.low, b.high, lost)));
}

}  // namespace zeroset
