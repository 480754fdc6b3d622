#pragma once

#include "app/scene/scene.hpp"

namespace zeroset {

// Carried round its target by `angle` radians about its `up`.
Camera turned(const Camera& camera, double angle);

}  // namespace zeroset
