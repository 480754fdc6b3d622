#pragma once

#include <vector>

#include "app/algebra/polynomial.hpp"
#include "app/scene/scene.hpp"

namespace zeroset::geometry {

struct NaturalCenter {
    Vec3 point{0};
    std::vector<Vec3> rulings;  // Orthonormal directions along which the polynomial does not change.
};

// The point about which the terms just below the highest are least. It moves with the surface, and is the centre of
// any surface that has one.
NaturalCenter find_natural_center(const Polynomial& f);

}  // namespace zeroset::geometry
