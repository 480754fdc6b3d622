#pragma once

#include <array>

#include "app/scene/scene.hpp"
#include "kernels/light/dye.hpp"

namespace zeroset {

// In sRGB, from the low end up. In OKLab, each step is as long as any other, and changes the lightness as much.
using MapColors = std::array<Color, dye_intervals + 1>;

// `automatic` is no map of its own; see color_scale.hpp.
const MapColors& colors_of(ColorMap map);

// For where a formula has no value. It is none of the map's colours.
Color neutral_color(ColorMap map);

}  // namespace zeroset
