#pragma once

#include <string>
#include <vector>

#include "app/render/color_scale.hpp"
#include "app/render/stamp.hpp"
#include "app/render/type/typesetter.hpp"

namespace zeroset {

// Stamps about a top left corner at (0, 0).
struct LegendPicture {
    std::vector<Stamp> stamps;
    int width = 0, height = 0;
};

// A colour bar with its title and numbers. An end is pointed if the values go beyond it. `length` is the bar's, in
// pixels, and `style` must have a halo.
LegendPicture draw_legend(const std::string& title, const ColorScale& scale, const TypeStyle& style, bool upright,
                          int length);

// A colouring's formula as markup: K, H, or such as "√(x^2 + y^2)".
std::string legend_title(const std::string& formula);

}  // namespace zeroset
