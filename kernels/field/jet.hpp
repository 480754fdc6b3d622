#pragma once

#include "kernels/field/probe.hpp"

// In:  a program and a point of a ray.
// Out: its value and its gradient, with the gradient's rounding and truncation both bounded.
//
// The gradient is a central difference over a step h. Its middle point is evaluated as a complex disc of radius R,
// which gives an M with |f - f(middle)| <= M there. By Cauchy's estimate, f's term of degree k along an axis is then at
// most M (h/R)^k. So each difference is within 2 M (h/R)^3 / (1 - (h/R)^2) of 2 h times the derivative. A second,
// narrower disc gives another such bound, and the better one counts.
namespace zeroset::ZS_TARGET {

inline constexpr double gradient_tolerance = 1e-3;  // As a part of the sum of its components' sizes.

// Up to a common positive factor.
struct Jet {
    double value;
    V3d gradient;  // In view space.
    bool settled;  // False if 384 bits cannot give the gradient's direction, as at a singular point.
};

// `step` is the longest to try. Each further round mends the larger error: rounding by more precision, and truncation
// by a narrower disc or a shorter step.
ZS_OUTLINE Jet evaluate_jet(const Field& field, const Program& program, const Ray<double>& ray, double at, double step,
                            const RayScratch& scratch) {
    constexpr int max_rounds = 32;
    constexpr double most_ratio = inner_disc / 16;  // Of h/R.
    constexpr double tails = 6.03;
    static_assert(tails * (1 - 1.0 / (16 * 16)) > 3 * 2, "three differences, each with its geometric series");
    // On a wider disc, the powers of a high degree make M useless.
    const double widest_disc = 2.F / static_cast<float>(program.degree * program.degree + 1);
    const Affine& map = field.to_program;
    Probe probe{{map(ray.origin), map.linear(ray.direction)},
                at,
                field.code.stencil(Stencil::x),
                stencil_pitch,
                8,
                step,
                {1, 1, 1},
                field.code.stencil(Stencil::middle_discs),
                false,
                widest_disc};
    Precision precision = Precision::in_double;
    for (int round = 1;; ++round) {
        probe.length = smaller(probe.length, most_ratio * probe.radius_unit);
        evaluate_points(field.code, program, probe, precision, scratch);
        const ScratchRow& f = scratch.values;
        const V3d rise{f[1] - f[2], f[3] - f[4], f[5] - f[6]};
        const double size = abs(rise.x) + abs(rise.y) + abs(rise.z);
        const double allowed = gradient_tolerance * size;
        double rounding = 0;
        // Values of any precision arrive as doubles.
        for (int i = 1; i < 7; ++i) rounding += scratch.radii[i] + abs(f[i]) * 0x1p-52;
        // A wide disc is better where f's terms cancel, and a narrow one where f is steep around a flat place.
        const double by_outer = scratch.radii[0];
        const double by_inner = scratch.radii[7] * (1 / (inner_disc * inner_disc * inner_disc));
        const bool is_steep = !(by_outer < by_inner);
        const double ratio = probe.length / probe.radius_unit;
        const double truncation = tails * ratio * ratio * ratio * (is_steep ? by_inner : by_outer);

        const bool settled = rounding + truncation < allowed;
        const bool wants_precision = !(truncation > rounding);  // Also after an overflow.
        const bool is_last = precision == Precision::in_wide;
        const bool is_hopeless = is_last && (wants_precision || (!is_steep && 4 * rounding > allowed));
        if (settled || is_hopeless || round == max_rounds) {
            const double scale = size > 0 ? 1 / size : 1;
            return {f[0] * scale * 2 * probe.length, map.transposed(rise * scale), settled};
        }
        if (wants_precision) {
            precision = raised(precision);
        } else if (is_steep) {
            probe.radius_unit *= inner_disc;
        } else {
            const auto excess = static_cast<float>(0.25 * larger(allowed, rounding) / truncation);
            const double shrink = smaller(sqrt(larger(excess, 0x1p-40F)), 0.5F);
            // With no precision left to raise, a step that drowns in rounding would lose even an unproved direction.
            probe.length *= is_last ? larger(shrink, 2 * rounding / allowed) : shrink;
        }
    }
}

}  // namespace zeroset::ZS_TARGET
