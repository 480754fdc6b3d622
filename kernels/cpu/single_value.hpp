#pragma once

#include "kernels/field/field.hpp"
#include "kernels/field/formula.hpp"

// The kernels' code for curvatures and formulas, at single points of view space. All pointers must be to host memory.
namespace zeroset {

// Where Newton's method leads from `point`, which need not be a zero of the sheet.
V3d descend_on_host(const Field& field, int sheet, V3d point);

// The part of a clip radius, or of a curvature, that counts as nothing. It is more than float's rounding.
inline constexpr double negligible_change = 1e-6;

struct HostReading {
    double value;        // NaN if the formula has none, or the point is singular.
    double wobble;       // How much it changes when the point or a curvature changes negligibly.
    double float_error;  // How far off it is when worked out in float.
};
HostReading read_on_host(const Field& field, const Formula& formula, int sheet, const V3d& point);

}  // namespace zeroset
