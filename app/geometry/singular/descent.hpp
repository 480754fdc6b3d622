#pragma once

#include "app/geometry/newton.hpp"
#include "app/geometry/precise_surface.hpp"

namespace zeroset::geometry::singular {

struct Descent {
    Directions directions = {};
    double reach = 1;       // About how far away the critical point may be.
    bool thorough = false;  // Go on while anything improves, as a degenerate point needs.
};

// Newton's method for a critical point along the directions. Gives the best point met: singular if any was.
Sample descend(const PreciseSurface& surface, const Vec3& start, const Descent& descent);

}  // namespace zeroset::geometry::singular
