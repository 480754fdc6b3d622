#pragma once

#include <vector>

#include "app/geometry/extent/sketch.hpp"

namespace zeroset::geometry {

// The direction from the ball's centre to a camera that sees the most pieces, singular points and shape. It is `usual`
// unless another is clearly better, and never near `up`. The singular points are in the coordinates of the spots.
Vec3 find_viewpoint(const Sketch& sketch, const std::vector<Vec3>& singular_points, const Vec3& usual, const Vec3& up);

// The same for curves alone. It avoids looking along them, where they would seem to have cusps, or at a sliver.
// The lines are in the ball's radii, from its centre.
Vec3 find_viewpoint(const std::vector<std::vector<Vec3>>& lines, const Vec3& usual, const Vec3& up);

}  // namespace zeroset::geometry
