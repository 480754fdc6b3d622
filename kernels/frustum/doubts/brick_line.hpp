#pragma once

#include "kernels/frustum/grid.hpp"
#include "kernels/math/chebyshev.hpp"
#include "kernels/math/products.hpp"

// A team restricts a brick's series to one ray, in double.
// In:  the series, and the ray's place (u, v) in the brick's own coordinates.
// Out: BrickRayScratch::terms, the Chebyshev series in depth of f and of its derivatives across, scaled to about 1.
namespace zeroset::ZS_TARGET {

struct BrickRayScratch {
    DoublePair of_u[brick_side], of_v[brick_side];   // The Chebyshev polynomials and their derivatives.
    DoublePair lines[pair_count(max_brick_degree)];  // For each (b, c): the value at u, and the derivative by u.
    V3d terms[brick_side];                           // Series in depth: of the derivatives by u and by v, and of f.
};

// Once for each ray. coordinate(0) is u, and coordinate(1) is v.
template <class Team, class Coordinate>
ZS_INLINE void place_ray(Coordinate coordinate, BrickRayScratch& scratch) {
    Team::sync();
    share<Team>(2, [&](int axis) {
        DoublePair* table = axis == 0 ? scratch.of_u : scratch.of_v;
        ChebyshevWalk walk(coordinate(axis));
        ZS_UNROLL
        for (int k = 0; k < brick_side; ++k, walk.next()) table[k] = {walk.value, walk.slope};
    });
}

// With all the line's loads in flight at once.
template <int Most>
ZS_INLINE DoublePair line_at(const double* line, int degree, const DoublePair* of_u) {
    double terms[Most + 1];
    ZS_UNROLL
    for (int a = 0; a <= Most; ++a) terms[a] = a <= degree ? line[lines_before(a)] : 0;
    DoublePair sums{terms[0], 0};
    ZS_UNROLL
    for (int a = 1; a <= Most; ++a)
        sums = {sums.first + terms[a] * of_u[a].first, sums.second + terms[a] * of_u[a].second};
    return sums;
}

template <class Team>
ZS_INLINE void restrict_to_ray(const double* series, int degree, BrickRayScratch& scratch) {
    warm_cache<Team>(series, brick_pitch);
    const double scale = series[brick_scale_at];
    Team::sync();
    share<Team>(pair_count(degree), [&](int pair) {
        const int length = degree - order_at(pair);
        const int widest = degree - order_at(pair - Team::rank());
        scratch.lines[pair] = widest > 5   ? line_at<max_brick_degree>(series + pair, length, scratch.of_u)
                              : widest > 2 ? line_at<5>(series + pair, length, scratch.of_u)
                                           : line_at<2>(series + pair, length, scratch.of_u);
    });
    Team::sync();
    share<Team>(brick_side, [&](int c) {
        V3d sums{0, 0, 0};
        const DoublePair* line = scratch.lines + pair_index(0, c);
        for (int order = c; order <= degree; line += ++order) {
            const DoublePair& down = scratch.of_v[order - c];
            sums = sums + V3d{line->second * down.first, line->first * down.second, line->first * down.first};
        }
        scratch.terms[c] = sums * scale;
    });
    Team::sync();
}

}  // namespace zeroset::ZS_TARGET
