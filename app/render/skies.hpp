#pragma once

#include <vector>

#include "app/scene/scene.hpp"

namespace zeroset {

// An environment in linear light: a sky that shades from the horizon to the zenith, a ground, and glowing panels.
struct SkyDesign {
    struct Panel {
        double azimuth, elevation;  // Degrees, to the right and up from behind the camera.
        double width, height;       // Degrees.
        Color color;
    };
    Color zenith, horizon, ground;
    std::vector<Panel> panels = {};
};

SkyDesign design_of(const Sky& sky);

}  // namespace zeroset
