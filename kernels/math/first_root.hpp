#pragma once

#include "kernels/math/chebyshev.hpp"

// In:  a Piece, which is a polynomial of low degree with a bound on how far f is from it, and a range to search.
// Out: how far f is free of roots, and a bracket in which it changes sign.
// No root is ever passed. Where the error hides the answer, the search stops without a bracket.
namespace zeroset::ZS_TARGET {

// The proof of a crossing. f is within some offset of 0 and falls at some rate, so a straight line would be past 0
// after offset / rate. The bracket is `overshoot` times that long, and f may curve only so much that its mean rate over
// the bracket loses the part `slope_loss`.
inline constexpr float overshoot = 1.25F;
inline constexpr float slope_loss = 0.19F;
static_assert(overshoot * (1 - slope_loss) > 1.01F, "f must have changed sign by the bracket's end, despite rounding");

// A stand-in for f along a stretch of a ray. Invariant: on [-1, 1], f is within `error` of the sum of c[k] s^k.
template <class Real, int Degree>
struct Piece {
    Real c[Degree + 1];
    Real error;

    ZS_INLINE void evaluate(const Real& s, Real& value, Real& slope) const {
        slope = c[Degree];
        value = slope * s + c[Degree - 1];
        ZS_UNROLL
        for (int k = Degree - 2; k >= 0; --k) {
            slope = slope * s + value;
            value = value * s + c[k];
        }
    }

    ZS_INLINE Real slope_at(const Real& s) const {
        Real slope = c[Degree] * static_cast<float>(Degree);
        ZS_UNROLL
        for (int k = Degree - 1; k >= 1; --k) slope = slope * s + c[k] * static_cast<float>(k);
        return slope;
    }

    // The part centre +- half. `error` must have room for the rounding of this step.
    ZS_INLINE Piece part(const Real& centre, const Real& half) const {
        Piece result = *this;
        ZS_UNROLL
        for (int k = 0; k < Degree; ++k) {
            ZS_UNROLL
            for (int j = Degree - 1; j >= k; --j) result.c[j] += centre * result.c[j + 1];
        }
        Real power = half;
        ZS_UNROLL
        for (int k = 1; k <= Degree; ++k, power *= half) result.c[k] *= power;
        return result;
    }

    // Half the second derivative is within this of c[2].
    ZS_INLINE Real bend() const {
        Real sum(0.F);
        ZS_UNROLL
        for (int k = 3; k <= Degree; ++k) sum += abs(c[k]) * Real(static_cast<float>(k * (k - 1)) / 2);
        return sum;
    }

    // By a parabola that stays nearer to 0 than the piece. False means "undecided", which is also what NaN gives.
    ZS_INLINE MaskOf<Real> excludes_root() const {
        Real lift = select(c[0] < Real(0.F), -c[2], c[2]);
        ZS_UNROLL
        for (int k = 3; k <= Degree; ++k) lift -= abs(c[k]);
        const Real nearest = saturated(abs(c[1]) / larger(lift + lift, Real(1e-30F)));
        return (lift * nearest - abs(c[1])) * nearest + abs(c[0]) > error;
    }
};

// From where the search began up to `clear_to`, f has no root and has the sign `sign`.
template <class Real>
struct Root {
    Real clear_to;
    Real width;
    Real steady_for;  // Over this length the slope changes by about its own size, at most.
    Real sign;
    MaskOf<Real> stopped;    // Before the end of the search.
    MaskOf<Real> bracketed;  // f is proved to change sign within `width` after `clear_to`.
};

// The root finder of both the tiles and the single rays. A bound on the second derivative traps the piece between
// two parabolas. Each step goes to where the lower one first reaches the error band, so it cannot pass a root, and
// converges quadratically. The upper one then proves the crossing. The search ends once `precision`, or the error,
// is what limits the bracket.
template <class Real, int Degree>
ZS_INLINE Root<Real> first_root(const Piece<Real, Degree>& piece, const Real& from, const Real& to,
                                const Real& precision, MaskOf<Real> active, int max_steps) {
    const Real zero(0.F);
    const Real bend = piece.bend();

    Real value;
    Real slope;
    piece.evaluate(from, value, slope);
    const Real sign = sign_of(value);
    const Real low = sign * piece.c[2] - bend;
    const Real high = sign * piece.c[2] + bend;

    Real at = from;
    Real slack = zero;    // How far above the error band the piece may be at `at`.
    Real descent = zero;  // It falls at least this fast there.
    MaskOf<Real> stopped = active;
    ZS_NO_UNROLL
    for (int steps = 0;;) {
        const Real gap = sign * value - piece.error;
        const Real rise = sign * slope;
        const Real discriminant = rise * rise - Real(4.F) * low * gap;
        const Real sum = sqrt(larger(discriminant, zero)) + abs(rise);
        const Real numerator = select(rise > zero, sum, gap + gap);
        const Real denominator = select(rise > zero, Real(-2.F) * low, sum);
        active = active & (gap > zero);
        const MaskOf<Real> clear = active & ((discriminant < zero) | (numerator >= (to - at) * denominator));
        stopped = stopped & !clear;
        active = active & !clear;
        if (!any(active)) break;

        const Real step = numerator / denominator;
        at = select(active, at + step, at);
        slack = select(active, Real(2.F) * bend * step * step, slack);
        descent = select(active, -(rise + Real(2.F) * high * step), descent);
        active = active & (slack > larger(piece.error, precision * descent));
        if (!any(active) || ++steps == max_steps) break;
        piece.evaluate(at, value, slope);
    }
    const Real width = Real(overshoot) * (piece.error + piece.error + slack) / descent;
    const MaskOf<Real> crosses =
        (descent > zero) & (high * width <= Real(slope_loss) * descent) & (at + width <= Real(1.F));
    return {at, width, descent / (abs(piece.c[2]) + bend), sign, stopped, MaskOf<Real>(stopped & crosses)};
}

}  // namespace zeroset::ZS_TARGET
