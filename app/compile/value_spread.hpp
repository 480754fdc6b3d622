#pragma once

#include <optional>
#include <span>
#include <stop_token>

#include "app/compile/surface_points.hpp"
#include "kernels/field/formula.hpp"

namespace zeroset {

// The values that a formula takes on a surface.
struct ValueSpread {
    double least, most;  // Of those that were seen.
    double median;
    double low, high;    // The range without a long tail. They are equal if the formula is constant there.
    double noise;        // Values this close count as equal.
    double float_error;  // Of all but a few.
    // A ball that holds the points, in clip radii from the clip region's centre.
    V3d center;
    double radius;
};

// Nothing if it has a value at none of the points. Throws Cancelled.
std::optional<ValueSpread> measure_spread(const Field& field, std::span<const FormulaStep> steps,
                                          std::span<const SurfacePoint> points, const std::stop_token& stop = {});

}  // namespace zeroset
