#pragma once

#include <glm/vec2.hpp>

#include "app/render/stamp.hpp"
#include "app/scene/scene.hpp"

namespace zeroset {

// A disc with a rim of the halo's colour.
struct DotStyle {
    double diameter = 0;  // In pixels.
    Color color{0};
    Color halo{1};
    bool hollow = false;
    double opacity = 1;
};

double dot_reach(const DotStyle& style);  // From its middle to the edge of its halo.

// Its middle is at `middle`, in pixels from the picture's top left corner.
Stamp dot_stamp(const DotStyle& style, glm::dvec2 middle);

}  // namespace zeroset
