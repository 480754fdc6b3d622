#pragma once

#include "app/geometry/curves/sweep.hpp"

namespace zeroset::geometry::curves {

// What there is of a curve in the leaves, where branches cross, touch, end or shrink to a point.
struct Knots {
    std::vector<Vec3> hubs;       // Singular points.
    std::vector<Vec3> beads;      // Other points of the curve, spaced along it.
    std::vector<Vec3> unsettled;  // Leaves that were neither found to hold a point nor proved empty.
};

// Throws OutOfTime or Cancelled, and `knots` then has what was found so far.
void find_knots(const PreciseSystem& system, const Sweep& sweep, const Grain& grain, Knots& knots);

}  // namespace zeroset::geometry::curves
