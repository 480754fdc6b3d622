#pragma once

#include "kernels/platform/portable.hpp"

// Restricting a Chebyshev series to the part centre +- half of its interval is a product with a triangular matrix:
// entry [i][a] is coefficient a of T_i on that part.
namespace zeroset {

// By T_i = 2 x T_(i-1) - T_(i-2) with x = centre + half s, from the rows before row i.
template <class Real>
ZS_SHARED constexpr Real restriction_entry(const Real* matrix, int pitch, int i, int a, Real centre, Real half) {
    if (i == 0) return Real(a == 0 ? 1 : 0);
    const auto at = [&](int row, int column) {
        return column >= 0 && column <= row ? matrix[row * pitch + column] : Real(0);
    };
    const Real times_s = Real(0.5) * (Real(a == 1 ? 2 : 1) * at(i - 1, a - 1) + at(i - 1, a + 1));
    const Real times_x = centre * at(i - 1, a) + half * times_s;
    return i == 1 ? times_x : Real(2) * times_x - at(i - 2, a);
}

}  // namespace zeroset
