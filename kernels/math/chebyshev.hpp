#pragma once

#include "kernels/platform/lanes.hpp"

// Facts of the Chebyshev polynomials T_k on [-1, 1], where each stays within 1.
namespace zeroset::ZS_TARGET {

// Bounds how far interpolation at n Chebyshev nodes magnifies errors in the values: 1 + 2/pi ln n.
ZS_INLINE double lebesgue_constant(int n) { return n <= 5 ? 2.1 : n <= 9 ? 2.4 : n <= 17 ? 2.9 : n <= 33 ? 3.3 : 3.7; }

// T_k and its derivative at one point, for k = 0, 1, 2 and so on.
class ChebyshevWalk {
public:
    double value = 1;
    double slope = 0;

    ZS_INLINE explicit ChebyshevWalk(double x) : twice_(x + x), value_before_(x) {}

    ZS_INLINE void next() {
        const double next_slope = twice_ * slope + (2 * value - slope_before_);
        const double next_value = twice_ * value - value_before_;
        value_before_ = value;
        slope_before_ = slope;
        value = next_value;
        slope = next_slope;
    }

private:
    double twice_;
    double value_before_;  // T_(-1) is T_1.
    double slope_before_ = 1;
};

// The slope of a Chebyshev term that was left out is about its size times its degree, times the root of this.
template <class Real>
ZS_INLINE Real squared_slope_growth(const Real& x) {
    return Real(1.F) / larger(Real(1.F) - x * x, Real(1.F / 64));
}

// Turns the coefficients of T_0 ... T_degree into those of 1, s, ... s^degree, in place.
template <class Real>
ZS_INLINE void chebyshev_to_powers(Real* c, int stride, int degree) {
    if (degree < 2) return;
    float doubling = 1;
    ZS_UNROLL
    for (int k = 0; k <= degree - 2; ++k) {
        ZS_UNROLL
        for (int j = degree - 2; j >= k; --j) c[j * stride] -= c[(j + 2) * stride];
        c[(k + 1) * stride] *= Real(0.5F);
        c[k * stride] *= Real(doubling);
        doubling *= 2;
    }
    c[(degree - 1) * stride] *= Real(doubling);
    c[degree * stride] *= Real(doubling);
}

}  // namespace zeroset::ZS_TARGET
