#pragma once

#include "kernels/field/probe.hpp"
#include "kernels/math/first_root.hpp"

// In:  a program and a stretch of a ray.
// Out: Pieces for the root finder, on any part of that stretch, whose errors cover rounding and truncation.
namespace zeroset::ZS_TARGET {

inline constexpr int ray_piece_degree = 7;

struct RayPiece {
    Piece<double, ray_piece_degree> piece;
    bool truncated;  // Most of its error would go if it were shorter.
};

// f along a stretch of a ray as a Chebyshev series, held in the team's scratch memory.
class Window {
public:
    double start = 0;
    double end = 0;
    double noise = 0;        // |f - series| is at most this.
    double least_noise = 0;  // What would be left of it in a very short window.
    double headroom = 0;     // The least |f| over the largest rounding error, at the nodes.

    ZS_INLINE Window(const Code& code, const RayScratch& scratch) : code_(code), scratch_(scratch) {}

    // A short window takes few values whatever the degree, and bounds what it misses by f's size on a disc around
    // it. That suits programs that screen, in double precision.
    ZS_INLINE void sample(const Program& program, const Ray<double>& line, double from, double to, Precision precision,
                          bool is_short) {
        const int n = is_short ? short_window_nodes : program.degree + 1;
        start = from;
        end = to;
        Probe probe{line, from, code_.chebyshev.nodes(n), 0, n, to - from, line.direction};
        if (is_short) {
            probe.offsets = code_.stencil(Stencil::short_window);
            probe.radii = code_.stencil(Stencil::short_window_radii);
            probe.count += short_window_discs;
        }
        evaluate_points(code_, program, probe, precision, scratch_);
        transform(n, scratch_.series);

        double most_radius = 0;
        double least_radius = INFINITY;
        double most_value = 0;
        double least_value = INFINITY;
        ZS_BATCH_LOADS
        for (int i = 0; i < n; ++i) {
            most_radius = larger(most_radius, scratch_.radii[i]);
            least_radius = smaller(least_radius, scratch_.radii[i]);
            most_value = larger(most_value, abs(scratch_.values[i]));
            least_value = smaller(least_value, abs(scratch_.values[i]));
        }
        // The second term is for the rounding of the nodes, and of the transforms here and in piece().
        noise = lebesgue_constant(n) * (most_radius + 8 * n * 0x1p-53 * most_value);
        if (is_short) noise += interpolation_error();
        least_noise = lebesgue_constant(n) * least_radius;
        headroom = least_value / most_radius;

        double dropped = 0;
        for (terms_ = n; terms_ > ray_piece_degree + 1 && dropped + abs(scratch_.series[terms_ - 1]) < noise;
             --terms_) {
            dropped += abs(scratch_.series[terms_ - 1]);
        }
        noise += dropped;
    }

    // The part [from, to] at the low degree that the root finder takes.
    ZS_INLINE RayPiece piece(double from, double to) const {
        ScratchRow series = scratch_.series;
        if (from != start || to != end) {
            resample(from, to);
            transform(terms_, scratch_.radii);
            series = scratch_.radii;
        }
        double rest = 0;
        for (int k = ray_piece_degree + 1; k < terms_; ++k) rest += abs(series[k]);
        RayPiece result{{}, rest > noise};
        double size = rest + noise;
        ZS_UNROLL
        for (int k = 0; k <= ray_piece_degree; ++k) {
            result.piece.c[k] = k < terms_ ? series[k] : 0;
            size += abs(result.piece.c[k]);
        }
        const double scale = 1 / size;  // The root finder squares these.
        ZS_UNROLL
        for (int k = 0; k <= ray_piece_degree; ++k) result.piece.c[k] *= scale;
        chebyshev_to_powers(result.piece.c, 1, ray_piece_degree);
        double sum = 0;
        ZS_UNROLL
        for (int k = 0; k <= ray_piece_degree; ++k) sum += abs(result.piece.c[k]);
        result.piece.error = (rest + noise) * scale + sum * 0x1p-49;
        return result;
    }

private:
    // If |f - c| <= M inside the Bernstein ellipse rho, n nodes miss at most 4 M rho^-n / (1 - 1/rho).
    ZS_INLINE double interpolation_error() const {
        double least = 1e200;
        ZS_UNROLL
        for (int disc = 0; disc < short_window_discs; ++disc) {
            const double rho = 2 * disc_radius(disc) - 1 / disc_radius(disc);  // An ellipse that fits in the disc.
            double factor = 4 / (1 - 1 / rho);
            ZS_UNROLL
            for (int i = 0; i < short_window_nodes; ++i) factor /= rho;
            least = smaller(factor * scratch_.radii[short_window_nodes + disc], least);
        }
        return least;
    }

    // From the values at n nodes to Chebyshev coefficients.
    ZS_INLINE void transform(int n, const ScratchRow& series) const {
        const double* weights = code_.chebyshev.weights(n);
        const int pitch = code_.chebyshev.pitch;
        share<RayTeam, double_lanes>(n, [&](int k) {
            Doubles sum(0.0);
            ZS_BATCH_LOADS
            for (int i = 0; i < n; ++i) sum += load_lanes<Doubles>(weights + i * pitch + k) * scratch_.values[i];
            store_lanes(&series[k], sum);
        });
        RayTeam::sync();
    }

    // The series' values at the nodes of [from, to], by Clenshaw's recurrence.
    ZS_INLINE void resample(double from, double to) const {
        const double scale = 2 / (end - start);
        RayTeam::sync();
        share<RayTeam, double_lanes>(terms_, [&](int i) {
            const Doubles x =
                (load_lanes<Doubles>(code_.chebyshev.nodes(terms_) + i) * (to - from) + (from - start)) * scale - 1.0;
            const Doubles twice = x + x;
            Doubles next(0.0);
            Doubles after(0.0);
            ZS_BATCH_LOADS
            for (int k = terms_ - 1; k > 0; --k) {
                const Doubles now = twice * next + (scratch_.series[k] - after);
                after = next;
                next = now;
            }
            store_lanes(&scratch_.values[i], x * next + (scratch_.series[0] - after));
        });
        RayTeam::sync();
    }

    const Code& code_;
    RayScratch scratch_;
    int terms_ = 0;
};

}  // namespace zeroset::ZS_TARGET
