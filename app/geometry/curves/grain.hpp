#pragma once

#include <vector>

#include "app/scene/scene.hpp"

// Everything in this folder is in the coordinates of a Region.
namespace zeroset::geometry::curves {

using Path = std::vector<Vec3>;

// The lengths that follow from how finely a curve is traced.
struct Grain {
    double leaf;  // The edge of the smallest boxes.

    double chord_error() const { return leaf / 25; }
    double spacing() const { return 1.5 * leaf; }  // Of the points that stand for the curve among the leaves.
    double link() const { return 5 * leaf; }       // The most that two such neighbours are apart.
    double hub() const { return 6 * leaf; }        // Branches run straight to a singular point from this far.
};

}  // namespace zeroset::geometry::curves
