#pragma once

#include "kernels/cells/products.hpp"

// A team restricts a brick's series to the ray at (u, v), in the brick's own coordinates.
namespace zeroset::ZS_TARGET {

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

struct BrickRayScratch {
    DoublePair lines[pair_count(max_brick_degree)];  // For each (b, c): the value at u, and the derivative by u.
    V3d terms[brick_side];                           // Series in depth: of the derivatives by u and by v, and of f.
};

// Clenshaw's recurrence for one line, with all its loads in flight at once.
template <int Most>
ZS_INLINE DoublePair line_at(const double* line, int degree, double u) {
    double terms[Most + 1];
    ZS_UNROLL
    for (int a = 0; a <= Most; ++a) terms[a] = a <= degree ? line[lines_before(a)] : 0;
    DoublePair next{0, 0};
    DoublePair after{0, 0};
    ZS_UNROLL
    for (int a = Most; a > 0; --a) {
        const DoublePair now{2 * u * next.first + (terms[a] - after.first),
                             2 * u * next.second + (2 * next.first - after.second)};
        after = next;
        next = now;
    }
    return {u * next.first + (terms[0] - after.first), u * next.second + (next.first - after.second)};
}

template <class Team>
ZS_INLINE void restrict_to_ray(const double* series, int degree, double u, double v, BrickRayScratch& scratch) {
    warm_cache<Team>(series, brick_pitch);
    const double scale = series[brick_scale_at];
    Team::sync();
    share<Team>(pair_count(degree), [&](int pair) {
        const int length = degree - order_at(pair);
        const int widest = degree - order_at(pair - Team::rank());
        scratch.lines[pair] = widest > 5   ? line_at<max_brick_degree>(series + pair, length, u)
                              : widest > 2 ? line_at<5>(series + pair, length, u)
                                           : line_at<2>(series + pair, length, u);
    });
    Team::sync();
    share<Team>(brick_side, [&](int c) {
        V3d sums{0, 0, 0};
        ChebyshevWalk down(v);
        const DoublePair* line = scratch.lines + pair_index(0, c);
        for (int order = c; order <= degree; line += ++order, down.next())
            sums = sums + V3d{line->second * down.value, line->first * down.slope, line->first * down.value};
        scratch.terms[c] = sums * scale;
    });
    Team::sync();
}

}  // namespace zeroset::ZS_TARGET
