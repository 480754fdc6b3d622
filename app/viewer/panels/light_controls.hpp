#pragma once

#include "app/scene/scene.hpp"

namespace zeroset::viewer {

// The Look panel's section on shading, lamps, sky and floor.
void draw_light_controls(Scene& scene);

}  // namespace zeroset::viewer
