#pragma once

#include "app/geometry/curves/knots.hpp"

namespace zeroset::geometry::curves {

struct Drawing {
    std::vector<Path> lines;
    std::vector<Vec3> points;
    std::vector<Vec3> junctions;
    std::vector<Vec3> loose_ends;  // Of arcs. A real curve has no end, so they belong outside the region.
    bool complete = true;
};

// Joins arcs end to end, and through the knots by the shortest links. A knot that nothing joins is a point.
Drawing joined(std::vector<Path> arcs, const Knots& knots, const Grain& grain);

}  // namespace zeroset::geometry::curves
