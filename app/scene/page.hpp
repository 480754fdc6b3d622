#pragma once

#include "app/base/size.hpp"
#include "app/scene/scene.hpp"

// Lengths on the page. They are given in thousandths of the picture's shorter side, so that a preview predicts the
// print.
namespace zeroset {

double pixels_per_page_unit(Size size);

// Whether the widths of painted curves, axes and parts without area are in page units too, and not in pixels. Unless
// the scene says, they are if it has anything else that is.
bool scales_lines(const Scene& scene);

}  // namespace zeroset
