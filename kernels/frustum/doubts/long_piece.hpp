#pragma once

#include "kernels/frustum/grid.hpp"
#include "kernels/math/first_root.hpp"

// In:  f along a ray through a brick or a chart, as a Chebyshev series in s on [-1, 1] that is scaled to about 1.
// Out: the first place where f may be 0, and whether a crossing is proved there.
namespace zeroset::ZS_TARGET {

class LongPiece {
public:
    struct Stop {
        double at, uncertainty;
        float sign;  // Of f before it.
        bool stopped, proved;
    };

    template <class Coefficient>
    ZS_INLINE LongPiece(Coefficient coefficient, double error) {
        ZS_UNROLL
        for (int c = 0; c < brick_side; ++c) whole_.c[c] = coefficient(c);
        chebyshev_to_powers(whole_.c, 1, max_brick_degree);
        double sum = 1;  // The scaled series' own magnitudes.
        ZS_UNROLL
        for (int c = 0; c < brick_side; ++c) sum += abs(whole_.c[c]);
        whole_.error = error + sum * 0x1p-46;
    }

    ZS_INLINE double error() const { return whole_.error; }
    ZS_INLINE double slope_at(double s) const { return whole_.slope_at(s); }

    // The search runs in float, on parts that are short enough for float.
    ZS_INLINE Stop first_stop(double from, double to, double tolerance) const {
        constexpr int max_parts = 32;
        constexpr int max_steps = 5;
        double length = 1.01;
        bool tried_bracket = false;
        for (int parts = 0; parts < max_parts; ++parts) {
            const double end = smaller(from + length, to);
            const double half = (smaller(end + 0.01 * length, 1.0) - from) / 2;
            const float per_half = 1 / static_cast<float>(half);
            const Piece<float, max_brick_degree> part = in_float(whole_.part(from + half, half));
            const float allowed = static_cast<float>(tolerance) * per_half;
            const Root<float> root = first_root(part, -1.F, static_cast<float>(end - from) * per_half - 0.99999F,
                                                0.02F * allowed, true, max_steps);
            if (!root.stopped) {
                if (end == to) return {to, 0, root.sign, false, false};
                from = end;
                length *= 4;
                continue;
            }
            from += (root.clear_to + 1.0) * half;

            const float curvature = (abs(part.c[2]) + part.bend()) * per_half * per_half;
            if (root.bracketed && root.width <= allowed) return polish(from, root.width * half, curvature, root.sign);
            float value;
            float slope;
            part.evaluate(root.clear_to, value, slope);
            if (abs(value) > 4 * part.error) {
                length *= 0.3;  // It ran out of steps.
            } else if (part.error > 2 * static_cast<float>(whole_.error)) {
                length *= 0.1;  // Float is the limit.
            } else if (root.width > 0 && root.width <= allowed && !tried_bracket) {
                length = 3 * root.width * half;  // The bracket needs more room, or less bend.
                tried_bracket = true;
            } else {
                break;
            }
        }
        return {from, 0, 0, true, false};
    }

private:
    // Newton's method within a bracket. `curvature` bounds half the second derivative there.
    ZS_INLINE Stop polish(double from, double width, float curvature, float sign) const {
        double at = from;
        double value;
        double slope;
        ZS_NO_UNROLL
        for (int steps = 0;; ++steps) {
            whole_.evaluate(at, value, slope);
            if (steps == 2) break;
            at = smaller(larger(at - value * (1 / static_cast<float>(slope)), from), from + width);
        }
        const float steepness = abs(static_cast<float>(slope));
        const float narrow = overshoot * static_cast<float>(abs(value) + whole_.error) / steepness;
        return {at, curvature * narrow <= slope_loss * steepness ? smaller(double{narrow}, width) : width, sign, true,
                true};
    }

    // The series' scale keeps `error` above 2^-46, so there is no underflow to allow for.
    static ZS_INLINE Piece<float, max_brick_degree> in_float(const Piece<double, max_brick_degree>& piece) {
        Piece<float, max_brick_degree> result;
        result.error = static_cast<float>(piece.error) * 1.0001F;
        ZS_UNROLL
        for (int k = 0; k <= max_brick_degree; ++k) {
            result.c[k] = static_cast<float>(piece.c[k]);
            result.error += abs(result.c[k]) * (static_cast<float>(3 * k + 8) * 0x1p-24F);
        }
        return result;
    }

    Piece<double, max_brick_degree> whole_;
};

}  // namespace zeroset::ZS_TARGET
