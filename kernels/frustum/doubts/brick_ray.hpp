#pragma once

#include "kernels/frustum/doubts/brick_line.hpp"
#include "kernels/math/first_root.hpp"

// In:  a brick's series along one ray, with its error.
// Out: the first place where f may be 0, whether a crossing is proved there, and the normal with its verdict.
namespace zeroset::ZS_TARGET {

// The brick's depth s runs over [-1, 1].
class BrickRay {
public:
    struct Stop {
        double at, uncertainty;
        float sign;  // Of f before it.
        bool stopped, proved;
    };

    ZS_INLINE BrickRay(const BrickRayScratch& scratch, double error) : scratch_(scratch) {
        ZS_UNROLL
        for (int c = 0; c < brick_side; ++c) whole_.c[c] = scratch.terms[c].z;
        chebyshev_to_powers(whole_.c, 1, max_brick_degree);
        double sum = 1;  // The scaled series' own magnitudes.
        ZS_UNROLL
        for (int c = 0; c < brick_side; ++c) sum += abs(whole_.c[c]);
        whole_.error = error + sum * 0x1p-46;
    }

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

    // Returns whether it is right. `aspect` is the brick's width over its depth.
    ZS_INLINE bool find_normal(const Stop& stop, const V3d& direction, double aspect, V3f& normal) const {
        V3d across{0, 0, 0};
        V3d drift{0, 0, 0};
        ChebyshevWalk s(stop.at);
        ZS_BATCH_LOADS
        for (int c = 0; c < brick_side; ++c, s.next()) {
            across = across + scratch_.terms[c] * s.value;
            drift = drift + scratch_.terms[c] * s.slope;
        }
        const V3d gradient{across.x, across.y, drift.z * aspect - across.x * direction.x - across.y * direction.y};
        const double slant = 1 + abs(direction.x) + abs(direction.y);
        const auto outward = static_cast<float>(larger(abs(scratch_.of_u[1].first), abs(scratch_.of_v[1].first)));
        const float slope_error =
            static_cast<float>(whole_.error) * brick_side *
            sqrt(larger(squared_slope_growth(outward) * static_cast<float>(slant * slant),
                        squared_slope_growth(static_cast<float>(stop.at)) * static_cast<float>(aspect * aspect)));
        const double error = (abs(drift.x) + abs(drift.y)) * stop.uncertainty * slant + slope_error +
                             abs(whole_.slope_at(stop.at + stop.uncertainty) - drift.z) * aspect;
        normal = unit(gradient.as<float>());
        return error <= normal_tolerance * dot(normal, gradient.as<float>());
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

    // The brick's scale keeps `error` above 2^-46, so there is no underflow to allow for.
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

    const BrickRayScratch& scratch_;
    Piece<double, max_brick_degree> whole_;
};

}  // namespace zeroset::ZS_TARGET
