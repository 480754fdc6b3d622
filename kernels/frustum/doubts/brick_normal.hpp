#pragma once

#include "kernels/frustum/doubts/brick_line.hpp"
#include "kernels/frustum/doubts/long_piece.hpp"

// In:  a brick's series along one ray, and a crossing on it.
// Out: the normal there, with its verdict.
namespace zeroset::ZS_TARGET {

// Returns whether it is right. `aspect` is the brick's width over its depth.
ZS_INLINE bool brick_normal(const BrickRayScratch& scratch, const LongPiece& piece, const LongPiece::Stop& stop,
                            const V3d& direction, double aspect, V3f& normal) {
    V3d across{0, 0, 0};
    V3d drift{0, 0, 0};
    ChebyshevWalk s(stop.at);
    ZS_BATCH_LOADS
    for (int c = 0; c < brick_side; ++c, s.next()) {
        across = across + scratch.terms[c] * s.value;
        drift = drift + scratch.terms[c] * s.slope;
    }
    const V3d gradient{across.x, across.y, drift.z * aspect - across.x * direction.x - across.y * direction.y};
    const double slant = 1 + abs(direction.x) + abs(direction.y);
    const auto outward = static_cast<float>(larger(abs(scratch.of_u[1].first), abs(scratch.of_v[1].first)));
    const float slope_error =
        static_cast<float>(piece.error()) * brick_side *
        sqrt(larger(squared_slope_growth(outward) * static_cast<float>(slant * slant),
                    squared_slope_growth(static_cast<float>(stop.at)) * static_cast<float>(aspect * aspect)));
    const double error = (abs(drift.x) + abs(drift.y)) * stop.uncertainty * slant + slope_error +
                         abs(piece.slope_at(stop.at + stop.uncertainty) - drift.z) * aspect;
    normal = unit(gradient.as<float>());
    return error <= normal_tolerance * dot(normal, gradient.as<float>());
}

}  // namespace zeroset::ZS_TARGET
