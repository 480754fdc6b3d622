#pragma once

#include "kernels/math/first_root.hpp"

// In:  a Piece and a range, as for first_root().
// Out: where f first crosses 0, with its uncertainty, and whether that is proved.
// Most pieces are close to a parabola, and it is cheaper to guess their root and prove the guess than to walk up to it.
namespace zeroset::ZS_TARGET {

template <class Real>
struct Crossing {
    Real at;
    Real uncertainty;
    Real sign;             // Of f before it.
    MaskOf<Real> stopped;  // Otherwise f has no root in the search's range.
    MaskOf<Real> proved;   // The first root is within `uncertainty` of `at`, and f changes sign there.
};

// The search ends once `precision`, or the piece's error, is what limits the uncertainty.
template <class Real, int Degree>
ZS_INLINE Crossing<Real> first_crossing(const Piece<Real, Degree>& piece, const Real& from, const Real& to,
                                        const Real& precision, const MaskOf<Real>& active, int max_steps) {
    const Real zero(0.F);
    const Real* c = piece.c;
    const auto in_range = [&](const Real& s) { return smaller(larger(s, from), to); };
    Real sign = sign_of((c[2] * from + c[1]) * from + c[0]);
    const Real twice = c[0] + c[0];
    Real at = in_range(twice / (sign * sqrt(larger(c[1] * c[1] - twice * (c[2] + c[2]), zero)) - c[1]));
    Real value;
    Real slope;
    piece.evaluate(at, value, slope);
    at = in_range(at - value / slope);
    piece.evaluate(at, value, slope);

    // The parabolas of first_root(), followed backwards from here.
    const Real bend = piece.bend();
    const Real curvature = abs(c[2]) + bend;
    const Real descent = -sign * slope;
    const Real offset = abs(value) + piece.error;
    const Real behind = at - from;
    const MaskOf<Real> descends = (descent > zero) & (((sign * c[2] - bend) * behind + descent) * behind > offset);
    const MaskOf<Real> clear = descends & (at == to) & (sign * value > piece.error);
    Real per_slope = Real(1.F) / slope;
    Real width = Real(overshoot) * offset * abs(per_slope);  // To either side.
    MaskOf<Real> stopped = active & !clear;
    MaskOf<Real> proved = descends & (width < smaller(behind, Real(1.F) - at)) &
                          (curvature * width <= Real(slope_loss) * descent) &
                          (curvature * width * width <= precision * descent + piece.error);

    if (const MaskOf<Real> open = stopped & !proved; any(open)) {
        const Root<Real> root = first_root(piece, from, to, precision, open, max_steps);
        at = select(open, root.clear_to, at);
        width = select(open, root.width, width);
        sign = select(open, root.sign, sign);
        stopped = (stopped & proved) | root.stopped;
        proved = proved | root.bracketed;
        piece.evaluate(at, value, slope);
        per_slope = Real(1.F) / slope;
    }
    return {at - value * per_slope, (curvature * width * width + piece.error) * abs(per_slope), sign, stopped,
            MaskOf<Real>(stopped & proved)};
}

}  // namespace zeroset::ZS_TARGET
