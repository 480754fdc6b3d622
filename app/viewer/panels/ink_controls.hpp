#pragma once

#include "app/scene/scene.hpp"

namespace zeroset::viewer {

void draw_ink_controls(Lighting& lighting);

}  // namespace zeroset::viewer
