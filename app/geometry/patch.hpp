#pragma once

#include <optional>

#include "app/algebra/numeric/chebyshev_series.hpp"
#include "app/geometry/newton.hpp"
#include "app/geometry/precise_surface.hpp"

namespace zeroset::geometry {

using numeric::Series;

// f on a box, in double: a Chebyshev series in the box's own coordinates, from -1 to 1. No term exceeds its
// coefficient there, so sums of absolute values bound the series, and far more tightly than in the power basis.
struct Patch {
    Box box;
    int level = 0;  // How often it was halved, along x, y and z in turn.
    const Support* support = nullptr;
    Series series;
    Magnitude unit = 1;  // f is this multiple of the series.

    // Bounds on the error, from rounding in the arithmetic and in the formula's constants.
    double value_error = 0;
    Vec3 slope_error{0};
    Vec3 bend_error{0};  // Of the second derivative in a and b: sqrt(bend_error[a] * bend_error[b]).

    double variation = 0;  // The sum of the absolute coefficients, but for the constant.
    bool may_hold_minimum = true;
    bool may_hold_maximum = true;

    // Computes the series anew in high precision, which restores the digits that halving has cancelled.
    void expand(const PreciseSurface& surface);
    bool needs_expanding() const;
    bool is_worn() const;  // Expanding would gain some digits.
    void halve(Patch& lower, Patch& upper) const;

    Jet<double> jet(const Vec3& point) const;  // Of the series, in the box's own coordinates.
    // Newton's method from `point`, which it moves. Gives the value at the critical point, if it finds one nearby.
    std::optional<double> descend(Vec3& point, const Directions& directions) const;
    Vec3 to_region(const Vec3& point) const { return box.center + box.half * point; }
};

}  // namespace zeroset::geometry
