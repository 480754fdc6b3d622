#pragma once

#include "kernels/math/terms.hpp"
#include "kernels/platform/team.hpp"

// Whether f keeps one sign on a box. The terms of its Chebyshev series that are at most cubic along each axis lie
// between their 4 x 4 x 4 Bernstein coefficients, and the others are bounded by their magnitudes. That is nearly sharp
// even where f grows steeply, as it does around most surfaces of high degree.
namespace zeroset::ZS_TARGET {

ZS_SHARED constexpr bool is_in_hull(int a, int b, int c) { return a < hull_side && b < hull_side && c < hull_side; }

// Times the sum of the terms' magnitudes and the type's epsilon, this bounds the rounding of the coefficients.
inline constexpr float hull_roundings = 2048;

template <class Lanes>
struct Range {
    Lanes low, high;
};

template <class Real, class Lanes>
ZS_INLINE void cubic_to_bernstein(Lanes* c, int stride) {
    const Lanes outer_even = c[0] + c[2 * stride];
    const Lanes outer_odd = c[stride] + c[3 * stride];
    const Lanes inner_even = c[0] - c[2 * stride] * (Real(5) / 3);
    const Lanes inner_odd = c[stride] * (Real(1) / 3) - c[3 * stride] * Real(5);
    c[0] = outer_even - outer_odd;
    c[stride] = inner_even - inner_odd;
    c[2 * stride] = inner_even + inner_odd;
    c[3 * stride] = outer_even + outer_odd;
}

// For one box, whose terms [a][b][c] are in scratch memory. It spoils them.
template <class Team>
ZS_INLINE bool keeps_sign(double* terms, double slack) {
    constexpr int lines = hull_side * hull_side;
    Team::sync();
    share<Team>(lines, [&](int line) { cubic_to_bernstein<double>(terms + line, lines); });
    Team::sync();
    share<Team>(lines, [&](int line) {
        cubic_to_bernstein<double>(terms + line / hull_side * lines + line % hull_side, hull_side);
    });
    Team::sync();
    bool may_be_low = false;
    bool may_be_high = false;
    share<Team>(lines, [&](int line) {
        double* net = terms + line * hull_side;
        cubic_to_bernstein<double>(net, 1);
        ZS_UNROLL
        for (int i = 0; i < hull_side; ++i) {
            may_be_low |= !(net[i] > slack);
            may_be_high |= !(net[i] < -slack);
        }
    });
    Team::sync();
    return !(Team::any(may_be_low) && Team::any(may_be_high));
}

// For a box in each lane: widens `range` to one of the four planes of coefficients. term(a, b, c) is asked up to the
// total degree Degree.
template <int Degree, class Lanes, class Term>
ZS_INLINE void widen_to_plane(Range<Lanes>& range, int plane, Term term) {
    const bool inner = plane == 1 || plane == 2;
    const float side = plane < 2 ? -1 : 1;
    const float weights[hull_side]{1, inner ? side * (1.F / 3) : side, inner ? -5.F / 3 : 1, inner ? -5 * side : side};
    Lanes net[hull_side * hull_side];
    ZS_UNROLL
    for (int i = 0; i < hull_side * hull_side; ++i) {
        const int b = i / hull_side;
        const int c = i % hull_side;
        net[i] = b + c <= Degree ? term(0, b, c) : Lanes(0.F);
        ZS_UNROLL
        for (int a = 1; a < hull_side; ++a) {
            if (a + b + c <= Degree) net[i] += term(a, b, c) * weights[a];
        }
    }
    ZS_UNROLL
    for (int b = 0; b < hull_side; ++b) cubic_to_bernstein<float>(net + b * hull_side, 1);
    ZS_UNROLL
    for (int c = 0; c < hull_side; ++c) cubic_to_bernstein<float>(net + c, hull_side);
    ZS_UNROLL
    for (int i = 0; i < hull_side * hull_side; ++i) range = {smaller(range.low, net[i]), larger(range.high, net[i])};
}

}  // namespace zeroset::ZS_TARGET
