#pragma once

#include <vector>

#include "app/geometry/extent/subject.hpp"

namespace zeroset::geometry {

// A small piece of a sheet. Lengths are in radii of the sketch's ball, from its centre.
struct Spot {
    Vec3 position;
    Vec3 normal;  // Of length 1, towards f > 0.
    double area;
    // How much there is to see here, for each unit of area: Gauss's curvature, and a little for bending one way only.
    // It levels off where the bends are too tight for a picture of the whole ball to show.
    double shape;
    int surface;
    bool is_thin = false;  // The other side is within about a pixel of a thumbnail.
    int piece = 0;         // Spots that hang together within the ball have the same.
};

// The sheets in a ball, as the points where three bundles of parallel lines cross them. It can miss what is thinner
// than the lines' spacing, and it has no parts without area.
struct Sketch {
    Ball ball;
    double spacing = 0;
    std::vector<Spot> spots = {};
    int piece_count = 0;
};

// Each bundle has `lines` by `lines`. Plain doubles on one thread, so that no back end can change the result.
Sketch draw_sketch(const Subject& subject, const Ball& ball, int lines);

bool reaches_rim(const Sketch& sketch);

}  // namespace zeroset::geometry
